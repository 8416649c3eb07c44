{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    choices.campaign_id,
    choices.fit_id,
    choices.creative_id,
    creatives.name as creative_name,
    choices.user_id,
    suppressions.user_id is not null as is_suppressed,
    choices.as_of
from {{ ref('ad_effects__next_creative') }} as choices
inner join {{ ref('ad_effects__decision_creatives') }} as creatives
    on choices.campaign_id = creatives.campaign_id and choices.creative_id = creatives.creative_id
left join {{ ref('ad_effects__suppressions') }} as suppressions
    on choices.campaign_id = suppressions.campaign_id and choices.user_id = suppressions.user_id
