{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

{#- Each scope, with its creative and its week. -#}
{% set text, whole = ad_effects.as_text('null'), 'cast(null as integer)' %}
{% set scopes = [
    ('total', text, whole), ('with_returns', text, whole), ('creative', 'creative_id', whole), ('week', text, 'week_index')
] %}

with facts as (
    select
        campaign_id,
        outcome,
        week_index,
        creative_id,
        observed,
        case when creative_id is not null then observed else 0 end as last_touch,
        0 as cost
    from {{ ref('ad_effects__touched_outcomes') }}

    {% for outcome in ['visits', 'conversions', 'value'] %}
        union all
        select
            campaign_id,
            '{{ outcome }}' as outcome,
            week_index,
            creative_id,
            0 as observed,
            0 as last_touch,
            cost
        from {{ ref('ad_effects__weekly_spend') }}
    {% endfor %}
),

sums as (
    {% for scope, creative, week in scopes %}
        select
            campaign_id,
            outcome,
            '{{ scope }}' as scope,
            {{ creative }} as creative_id,
            {{ week }} as week_index,
            sum(observed) as observed,
            sum(last_touch) as last_touch,
            case when count(cost) = count(*) then sum(cost) end as cost
        from facts
        group by campaign_id, outcome{{ {'creative': ', creative_id', 'week': ', week_index'}.get(scope, '') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    shares.campaign_id,
    shares.fit_id,
    shares.outcome,
    shares.scope,
    shares.label as creative_id,
    cast(shares.step as integer) as week_index,
    case when shares.scope = 'week' then coalesce(sums.observed, 0) else totals.observed end as observed,
    {% for column in ['mean', 'q025', 'q50', 'q975'] %}
        shares.{{ column }} * totals.observed as {{ column }},
    {% endfor %}
    coalesce(sums.last_touch, 0) as last_touch,
    sums.cost
from {{ ref('ad_effects__posterior_insights') }} as shares
inner join sums as totals
    on shares.campaign_id = totals.campaign_id and shares.outcome = totals.outcome and totals.scope = 'total'
left join sums
    on
        shares.campaign_id = sums.campaign_id
        and shares.outcome = sums.outcome
        and shares.scope = sums.scope
        and coalesce(shares.label, '') = coalesce(sums.creative_id, '')
        and coalesce(shares.step, 0) = coalesce(sums.week_index, 0)
where shares.section = 'incrementality'
