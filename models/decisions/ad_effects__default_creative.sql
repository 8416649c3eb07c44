{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    scored.campaign_id,
    scored.fit_id,
    scored.creative_id,
    scored.expected_effect,
    scored.prob_best,
    scored.runner_up_id,
    scored.is_close_call,
    scored.limited_by,
    campaigns.as_of
from {{ ref('ad_effects__scored_users') }} as scored
inner join {{ ref('ad_effects__decision_campaigns') }} as campaigns on scored.campaign_id = campaigns.campaign_id
where scored.user_id is null
