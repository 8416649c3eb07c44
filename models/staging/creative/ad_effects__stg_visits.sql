{{ config(enabled=ad_effects.enabled('creative')) }}

with visits as (
    {{ ad_effects.read_site_log('visits') }}
)

select
    person_id as user_id,
    visit_id,
    campaign_id,
    {{ ad_effects.to_local('event_at') }} as event_at,
    {{ ad_effects.epoch_seconds('event_at') }} as utc_seconds,
    event_at_is_date as is_date,
    unreadable,
    {% if ad_effects.preset('visits').repeats_rows %}
        coalesce({{ ad_effects.event_set_aside() }}, case
            when {{ ad_effects.is_repeat('user_id, event_at, is_selected', 'visit_id') }} then 'same_visit'
        end) as set_aside
    {% else %}
        {{ ad_effects.event_set_aside() }} as set_aside
    {% endif %}
from visits
