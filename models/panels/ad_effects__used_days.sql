{{ config(enabled=ad_effects.enabled('creative')) }}

{{ ad_effects.after_gate() }}

select
    screened_rows.campaign_id,
    screened_rows.event_day,
    cast({{ ad_effects.day_to_date('screened_rows.event_day') }} as timestamp) as starts_at,
    windows.first_week_day,
    {{ ad_effects.week_index('screened_rows.event_day - windows.first_week_day') }} as week_index
from {{ ref('ad_effects__screened_rows') }} as screened_rows
inner join {{ ref('ad_effects__windows') }} as windows on screened_rows.campaign_id = windows.campaign_id
where screened_rows.input = 'impressions' and screened_rows.set_aside is null
