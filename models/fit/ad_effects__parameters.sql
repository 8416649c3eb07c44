{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    parameter,
    label,
    mean,
    sd,
    q025,
    q50,
    q975,
    r_hat,
    ess_bulk
from {{ ad_effects.stored_fits('parameters') }} as stored
