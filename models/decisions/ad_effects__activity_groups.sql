{{ config(enabled=ad_effects.enabled('creative', python=true), materialized='view') }}

select
    campaign_id,
    user_id,
    10 * case when visits < 3 then visits when visits < 5 then 3 when visits < 10 then 4 else 5 end
    + case when impressions = 0 then 0 when impressions < 4 then 1 when impressions < 16 then 2 else 3 end
        as activity_group
from {{ ref('ad_effects__campaign_users') }}
