{{ config(enabled=ad_effects.enabled('targeting')) }}

with given as (
    {{ ad_effects.read_input('outcomes') }}
)

select
    user_id,
    outcome,
    event_at,
    event_at_is_date,
    experiment_id,
    value,
    unreadable,
    case
        when user_id is null or outcome is null then 'missing_id'
        {{ ad_effects.when_experiment_is_unlisted('experiment_id') }}
        {{ ad_effects.when_time_is_unusable('event_at') }}
    end as set_aside
from given
