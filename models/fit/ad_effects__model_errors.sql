{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    model,
    scope as sample,
    label as subgroup,
    outcome,
    value as mape
from {{ ref('ad_effects__stored_fits') }}
where section = 'model_errors'
