{{ config(enabled=ad_effects.enabled('creative')) }}

select
    campaign_id,
    user_id,
    count(*) as visits,
    count(case when converted then 1 end) as conversions
from {{ ref('ad_effects__campaign_visits') }}
group by campaign_id, user_id
