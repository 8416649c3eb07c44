{{ config(enabled=ad_effects.enabled('creative')) }}

{{ ad_effects.after_gate() }}

with windows as (
    select * from {{ ref('ad_effects__windows') }}
),

events as (
    select
        impressions.campaign_id,
        impressions.user_id,
        case
            when
                impressions.event_day >= windows.first_day - windows.first_week_day
                and impressions.event_day < windows.end_day - windows.first_week_day
                then 1
        end as impression,
        cast(null as integer) as visit
    from {{ ref('ad_effects__campaign_impressions') }} as impressions
    inner join windows on impressions.campaign_id = windows.campaign_id

    union all

    select
        visits.campaign_id,
        visits.user_id,
        null as impression,
        case
            when {{ ad_effects.day_number('visits.event_at') }} between windows.first_day and windows.end_day - 1 then 1
        end as visit
    from {{ ref('ad_effects__all_visits') }} as visits
    inner join windows on visits.campaign_id = windows.campaign_id

    union all

    select
        windows.campaign_id,
        audience.user_id,
        null as impression,
        null as visit
    from {{ ref('ad_effects__stg_users') }} as audience
    cross join windows
    left join {{ ref('ad_effects__excluded_users') }} as excluded_users on audience.user_id = excluded_users.user_id
    where
        audience.set_aside is null
        and excluded_users.user_id is null
        and {{ ad_effects.counts_for('audience.campaign_id', 'windows.campaign_id') }}
)

select
    campaign_id,
    user_id,
    count(impression) as impressions,
    count(visit) as visits
from events
group by campaign_id, user_id
