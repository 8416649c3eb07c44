{{ config(enabled=ad_effects.enabled('creative')) }}

with conversions as (
    select
        *,
        {{ ad_effects.event_set_aside() }} as set_aside
    from ({{ ad_effects.read_site_log('conversions') }}) as given
)

select
    row_number() over (order by person_id, event_at) as conversion_number,
    person_id as user_id,
    visit_id,
    campaign_id,
    {{ ad_effects.to_local('event_at') }} as event_at,
    {{ ad_effects.epoch_seconds('event_at') }} as utc_seconds,
    event_at_is_date as is_date,
    value,
    unreadable,
    coalesce(set_aside, case
        when conversion_id is not null and {{ ad_effects.is_repeat(
            'conversion_id, set_aside', 'value is null, visit_id is null, event_at, person_id, visit_id, value'
        ) }} then 'repeated_id'
    end) as set_aside
from conversions
