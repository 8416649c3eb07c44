{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    model,
    scope as sample,
    label as subgroup,
    outcome,
    value as mape
from {{ ad_effects.stored_fits('model_errors') }} as stored
