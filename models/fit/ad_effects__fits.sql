{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    stored.campaign_id,
    stored.fit_id,
    stored.verdict,
    campaigns.users,
    stored.users_fitted,
    stored.timing,
    stored.method,
    stored.calibrated_to,
    stored.chains,
    stored.draws,
    stored.nodes,
    stored.gradients,
    stored.cpu_seconds,
    stored.fitted_at
from {{ ad_effects.stored_fits('fit') }} as stored
inner join {{ ref('ad_effects__campaigns') }} as campaigns on stored.campaign_id = campaigns.campaign_id
