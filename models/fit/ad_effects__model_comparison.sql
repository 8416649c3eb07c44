{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    model,
    message as description,
    is_preferred,
    log_evidence,
    log_score,
    log_score_se,
    log_score_gain,
    log_score_gain_se
from {{ ad_effects.stored_fits('comparison') }} as stored
