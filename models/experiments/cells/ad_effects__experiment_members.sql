{{ config(enabled=ad_effects.enabled('targeting')) }}

with users as (
    select * from {{ ref('ad_effects__experiment_users') }}
),

segments as (
    select * from {{ ref('ad_effects__stg_segments') }}
    where set_aside is null
)

select distinct
    users.experiment_id,
    users.user_id,
    users.arm,
    users.impressions,
    segments.segment
from users
inner join segments on users.user_id = segments.user_id
where
    coalesce(segments.valid_from <= users.window_start, true)
    and coalesce(users.window_start < segments.valid_to, true)
