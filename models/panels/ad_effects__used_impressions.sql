{{ config(enabled=ad_effects.enabled('creative'), materialized='view') }}

{{ ad_effects.after_gate() }}

with used_days as (
    select
        screened_rows.campaign_id,
        screened_rows.event_day,
        windows.first_week_day,
        {{ ad_effects.week_index('screened_rows.event_day - windows.first_week_day') }} as week_index
    from {{ ref('ad_effects__screened_rows') }} as screened_rows
    inner join {{ ref('ad_effects__windows') }} as windows on screened_rows.campaign_id = windows.campaign_id
    where screened_rows.input = 'impressions' and screened_rows.set_aside is null
)

select
    impressions.campaign_id,
    impressions.user_id,
    impressions.creative_id,
    {{ ad_effects.days_since('used_days.first_week_day', 'impressions.event_at') }} as event_day,
    impressions.is_date,
    used_days.week_index,
    impressions.cost
from {{ ref('ad_effects__stg_impressions') }} as impressions
inner join used_days
    on
        impressions.campaign_id = used_days.campaign_id
        and {{ ad_effects.day_number('impressions.event_at') }} = used_days.event_day
-- For `not exists`, DuckDB would first copy the whole log.
left join {{ ref('ad_effects__excluded_users') }} as excluded_users on impressions.user_id = excluded_users.user_id
where impressions.set_aside is null and excluded_users.user_id is null
