{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

with logged as (
    select
        campaign_id,
        creative_id,
        sum(cast(cost as decimal(38, 12))) as spend,
        count(*) as impressions
    from {{ ref('ad_effects__campaign_impressions') }}
    where cost is not null
    group by campaign_id, creative_id
)

select
    creatives.campaign_id,
    creatives.creative_id,
    creatives.name,
    creatives.is_active,
    creatives.max_share,
    creatives.cpm,
    coalesce(
        1000 * {{ ad_effects.as_double('logged.spend') }} / logged.impressions,
        {{ ad_effects.number_setting('cpm') }},
        1000 * {{ ad_effects.as_double('sum(logged.spend) over (partition by creatives.campaign_id)') }}
        / sum(logged.impressions) over (partition by creatives.campaign_id),
        avg(creatives.cpm) over (partition by creatives.campaign_id)
    ) as usual_cpm
from {{ ref('ad_effects__campaign_creatives') }} as creatives
left join logged on creatives.campaign_id = logged.campaign_id and creatives.creative_id = logged.creative_id
