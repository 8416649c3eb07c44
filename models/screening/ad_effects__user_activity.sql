{{ config(enabled=ad_effects.enabled('creative')) }}

with counts as (
    {% for input in ad_effects.event_logs() %}
        select
            user_id,
            {{ 'count(*)' if input == 'impressions' else '0' }} as impressions,
            {{ 'count(*)' if input == 'visits' else '0' }} as visits,
            {{ 'count(*)' if input == 'conversions' else '0' }} as conversions
        from {{ ref('ad_effects__stg_' ~ input) }}
        where set_aside is null
        group by user_id
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select
    user_id,
    cast(sum(impressions) as bigint) as impressions,
    cast(sum(visits) as bigint) as visits,
    cast(sum(conversions) as bigint) as conversions
from counts
group by user_id
