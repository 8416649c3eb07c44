{{ config(enabled=ad_effects.enabled('creative')) }}

{{ ad_effects.after_gate() }}

with windows as (
    select * from {{ ref('ad_effects__windows') }}
),

known_users as (
    select
        campaign_id,
        count(*) as users
    from {{ ref('ad_effects__campaign_users') }}
    group by campaign_id
),

with_audience as (
    select distinct windows.campaign_id
    from windows
    cross join {{ ref('ad_effects__screened_rows') }} as screened_rows
    where
        screened_rows.input = 'users'
        and screened_rows.set_aside is null
        and {{ ad_effects.counts_for('screened_rows.campaign_id', 'windows.campaign_id') }}
),

with_conversions as (
    select distinct campaign_id
    from {{ ref('ad_effects__campaign_visits') }}
    where converted
)

select
    windows.campaign_id,
    {{ ad_effects.day_to_date('windows.first_week_day') }} as first_week_start,
    windows.weeks,
    {{ ad_effects.as_double('windows.first_day - windows.first_week_day') }} as observed_from,
    {{ ad_effects.as_double('windows.end_day - windows.first_week_day') }} as observed_to,
    {{ ad_effects.day_to_date('windows.as_of_day') }} as as_of,
    {{ ad_effects.week_index('windows.as_of_day - windows.first_week_day') }} as as_of_week_index,
    with_audience.campaign_id is not null as has_audience,
    with_conversions.campaign_id is not null as has_conversions,
    known_users.users
from windows
inner join known_users on windows.campaign_id = known_users.campaign_id
left join with_audience on windows.campaign_id = with_audience.campaign_id
left join with_conversions on windows.campaign_id = with_conversions.campaign_id
