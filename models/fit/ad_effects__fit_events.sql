{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

with fit_users as (
    select * from {{ ref('ad_effects__fit_users') }}
)

select
    impressions.campaign_id,
    impressions.user_id,
    impressions.event_day,
    impressions.is_date,
    impressions.creative_id,
    impressions.cost,
    false as converted,
    {{ ad_effects.as_double('null') }} as value
from {{ ref('ad_effects__campaign_impressions') }} as impressions
inner join fit_users on impressions.campaign_id = fit_users.campaign_id and impressions.user_id = fit_users.user_id

union all

select
    visits.campaign_id,
    visits.user_id,
    visits.event_day,
    visits.is_date,
    null as creative_id,
    null as cost,
    visits.converted,
    visits.value
from {{ ref('ad_effects__campaign_visits') }} as visits
inner join fit_users on visits.campaign_id = fit_users.campaign_id and visits.user_id = fit_users.user_id
