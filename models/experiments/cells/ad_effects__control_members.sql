{{ config(enabled=ad_effects.enabled('targeting')) }}

with control_segments as (
    select distinct
        experiment_id,
        control_segment
    from {{ ref('ad_effects__comparisons') }}
    where control_segment is not null
)

select
    users.experiment_id,
    users.user_id,
    users.arm,
    users.window_start,
    users.impressions,
    control_segments.control_segment
from {{ ref('ad_effects__experiment_users') }} as users
{{ ad_effects.join_segments('users') }}
inner join control_segments
    on users.experiment_id = control_segments.experiment_id and spells.segment = control_segments.control_segment
