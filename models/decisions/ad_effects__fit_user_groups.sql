{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select activity.*
from {{ ref('ad_effects__activity_groups') }} as activity
inner join {{ ref('ad_effects__fit_users') }} as fit_users
    on activity.campaign_id = fit_users.campaign_id and activity.user_id = fit_users.user_id
