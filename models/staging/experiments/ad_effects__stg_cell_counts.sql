{{ config(enabled=ad_effects.enabled('targeting')) }}

with given as (
    {{ ad_effects.read_input('cell_counts') }}
)

select
    experiment_id,
    arm,
    target_segment,
    is_targeted,
    outcome,
    users,
    responders,
    impressions,
    unreadable,
    case
        when experiment_id is null or arm is null or target_segment is null or is_targeted is null or outcome is null
            then 'missing_id'
        {{ ad_effects.when_experiment_is_unlisted('experiment_id') }}
        -- Clean rooms blank out small counts, and a hidden count is not a zero.
        when users is null or responders is null then 'missing_count'
    end as set_aside
from given
