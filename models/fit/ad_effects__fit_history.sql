{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    fitted_at,
    format_version,
    verdict,
    users_fitted,
    parameter,
    label,
    mean,
    sd,
    q025,
    q50,
    q975
from {{ ad_effects.stored_fits('history') }} as stored
