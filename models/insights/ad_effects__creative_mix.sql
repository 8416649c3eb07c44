{{ config(enabled=ad_effects.enabled('creative')) }}

with grouped as (
    {% for outcome in ['visits', 'conversions'] %}
        select
            campaign_id,
            '{{ outcome }}' as outcome,
            {{ outcome }} as outcomes_per_user,
            creative_id,
            cast(sum(impressions) as bigint) as impressions
        from {{ ref('ad_effects__creative_exposure') }}
        group by campaign_id, {{ outcome }}, creative_id
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    *,
    {{ ad_effects.as_double('impressions') }}
    / sum(impressions) over (partition by campaign_id, outcome, outcomes_per_user) as share
from grouped
