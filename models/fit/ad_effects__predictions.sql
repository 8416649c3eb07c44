{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    outcome,
    scope as grouped_by,
    step,
    observed,
    mean,
    q025,
    q50,
    q975
from {{ ad_effects.stored_fits('predictions') }} as stored
