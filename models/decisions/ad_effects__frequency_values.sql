{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    period,
    creative_id,
    cast(frequency as integer) as frequency,
    impressions,
    cost,
    visits,
    visits_q025,
    visits_q50,
    visits_q975,
    conversions,
    conversions_q025,
    conversions_q50,
    conversions_q975,
    value,
    value_q025,
    value_q50,
    value_q975,
    prob_pays,
    case when visits > 0 then cost / visits end as cost_per_visit
from {{ ref('ad_effects__decision_results') }}
where section = 'frequency_values'
