{{ config(enabled=ad_effects.enabled('targeting')) }}

with given as (
    {{ ad_effects.read_input('exposures') }}
)

select
    experiment_id,
    user_id,
    arm,
    event_at,
    clicked,
    impressions,
    unreadable,
    case
        when experiment_id is null or user_id is null or arm is null then 'missing_id'
        {% for placeholder in ad_effects.placeholder_users() %}
            when lower(user_id) = {{ ad_effects.literal(placeholder | lower) }} then 'placeholder_user'
        {% endfor %}
        {{ ad_effects.when_experiment_is_unlisted('experiment_id') }}
        {{ ad_effects.when_time_is_unusable('event_at') }}
    end as set_aside
from given
