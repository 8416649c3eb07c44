select
    week_start,
    count(*) as users_reached,
    sum(impressions) as impressions
from {{ ref('ad_effects__user_weeks') }}
where impressions > 0
group by week_start
