{{ config(enabled=ad_effects.groups_users()) }}

with weeks as (
    select
        weeks.campaign_id,
        weeks.user_id,
        weeks.creative_id,
        weeks.impressions,
        campaigns.as_of_week_index - weeks.week_index as age
    from {{ ref('ad_effects__user_creative_weeks') }} as weeks
    inner join {{ ref('ad_effects__decision_campaigns') }} as campaigns on weeks.campaign_id = campaigns.campaign_id
),

by_creative as (
    select
        campaign_id,
        user_id,
        creative_id,
        cast(sum(impressions) as bigint) as seen,
        min(age) as gap
    from weeks
    group by campaign_id, user_id, creative_id
)

select * from by_creative

union all

select
    campaign_id,
    user_id,
    null as creative_id,
    cast(sum(seen) as bigint) as seen,
    min(gap) as gap
from by_creative
group by campaign_id, user_id
