{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    scope as curve,
    label as level,
    step,
    q025,
    q50,
    q975
from {{ ref('ad_effects__posterior_insights') }}
where section = 'curves'
