{{ config(enabled=ad_effects.enabled('creative')) }}

select
    weeks.campaign_id,
    weeks.creative_id,
    cast(least(coalesce(visitors.visits, 0), 6) as integer) as visits,
    cast(least(coalesce(visitors.conversions, 0), 6) as integer) as conversions,
    cast(sum(weeks.impressions) as bigint) as impressions,
    count(case when weeks.prior_impressions = 0 then 1 end) as users
from {{ ref('ad_effects__user_creative_weeks') }} as weeks
left join {{ ref('ad_effects__visitor_counts') }} as visitors
    on weeks.campaign_id = visitors.campaign_id and weeks.user_id = visitors.user_id
group by
    weeks.campaign_id,
    weeks.creative_id,
    least(coalesce(visitors.visits, 0), 6),
    least(coalesce(visitors.conversions, 0), 6)
