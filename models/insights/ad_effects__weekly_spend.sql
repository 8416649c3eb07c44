{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

with logged as (
    select
        campaign_id,
        creative_id,
        week_index,
        count(*) - count(cost) as unpriced,
        {{ ad_effects.as_double('coalesce(sum(cast(cost as decimal(38, 12))), 0)') }} as cost
    from {{ ref('ad_effects__campaign_impressions') }}
    group by campaign_id, creative_id, week_index
)

select
    logged.campaign_id,
    logged.creative_id,
    logged.week_index,
    logged.cost + case
        when logged.unpriced = 0 then 0 else logged.unpriced * coalesce(creatives.cpm, creatives.usual_cpm) / 1000
    end as cost
from logged
inner join {{ ref('ad_effects__campaigns') }} as campaigns on logged.campaign_id = campaigns.campaign_id
inner join {{ ref('ad_effects__decision_creatives') }} as creatives
    on logged.campaign_id = creatives.campaign_id and logged.creative_id = creatives.creative_id
where logged.week_index between 1 and campaigns.weeks
