{{ config(enabled=ad_effects.enabled('targeting')) }}

with given as (
    {{ ad_effects.read_input('segments') }}
)

select
    user_id,
    segment,
    valid_from,
    valid_to,
    unreadable,
    case
        when user_id is null or segment is null then 'missing_id'
        when valid_to <= valid_from then 'never_valid'
    end as set_aside
from given
