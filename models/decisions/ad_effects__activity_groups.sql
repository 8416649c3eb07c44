{{ config(enabled=ad_effects.enabled('creative', python=true), materialized='view') }}

with converters as (
    select distinct
        campaign_id,
        user_id
    from {{ ref('ad_effects__campaign_visits') }}
    where converted
)

select
    users.campaign_id,
    users.user_id,
    case when converters.user_id is null then 0 else 100 end
    + 10 * case
        when users.visits < 3 then users.visits when users.visits < 5 then 3 when users.visits < 10 then 4 else 5
    end
    + case
        when users.impressions = 0 then 0 when users.impressions < 4 then 1 when users.impressions < 16 then 2 else 3
    end as activity_group
from {{ ref('ad_effects__campaign_users') }} as users
left join converters on users.campaign_id = converters.campaign_id and users.user_id = converters.user_id
