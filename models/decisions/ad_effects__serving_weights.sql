{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    creative_id,
    weight,
    prob_best,
    floor as floor_weight,
    limited_by
from {{ ref('ad_effects__decision_results') }}
where section = 'serving_weights'
