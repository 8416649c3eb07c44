{{ config(enabled=ad_effects.enabled('creative')) }}

select
    creatives.campaign_id,
    creatives.creative_id,
    creatives.name,
    creatives.is_active,
    creatives.impressions,
    cast(coalesce(sum(exposure.users), 0) as bigint) as reach,
    {{ ad_effects.as_double('creatives.impressions') }} / sum(exposure.users) as frequency
from {{ ref('ad_effects__campaign_creatives') }} as creatives
left join {{ ref('ad_effects__creative_exposure') }} as exposure
    on creatives.campaign_id = exposure.campaign_id and creatives.creative_id = exposure.creative_id
group by creatives.campaign_id, creatives.creative_id, creatives.name, creatives.is_active, creatives.impressions
