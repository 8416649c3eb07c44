{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    {{ ad_effects.as_text('null') }} as experiment_id,
    check_name,
    subject,
    status,
    value,
    message
from {{ ad_effects.stored_fits('checks') }} as stored
