{{ config(enabled=ad_effects.enabled('targeting')) }}

{% set placeholders = ["''"] %}
{% for placeholder in ad_effects.placeholder_users() %}
    {% do placeholders.append(ad_effects.literal(placeholder | lower)) %}
{% endfor %}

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
        when lower(user_id) in ({{ placeholders | join(', ') }}) then 'placeholder_user'
        {{ ad_effects.when_experiment_is_unlisted('experiment_id') }}
        {{ ad_effects.when_time_is_unusable('event_at') }}
    end as set_aside
from given
