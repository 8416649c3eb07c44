{{ config(enabled=ad_effects.enabled('creative')) }}

{{ ad_effects.after_gate() }}

{% set day = ad_effects.day_number('visits.event_at') %}

select
    visits.campaign_id,
    visits.user_id,
    {{ ad_effects.days_since('windows.first_week_day', 'visits.event_at') }} as event_day,
    visits.is_date,
    {{ ad_effects.week_index(day ~ ' - windows.first_week_day') }} as week_index,
    visits.converted,
    visits.value
from {{ ref('ad_effects__all_visits') }} as visits
inner join {{ ref('ad_effects__windows') }} as windows on visits.campaign_id = windows.campaign_id
where {{ day }} >= windows.first_day and {{ day }} < windows.end_day
