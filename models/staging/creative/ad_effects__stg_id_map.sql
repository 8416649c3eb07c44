{{ config(enabled=ad_effects.enabled('creative')) }}

with id_map as (
    {{ ad_effects.read_input('id_map') }}
)

select
    site_user_id,
    user_id,
    unreadable,
    case
        when site_user_id is null or user_id is null then 'missing_user'
        when min(user_id) over (partition by site_user_id) != max(user_id) over (partition by site_user_id)
            then 'several_user_ids'
        when row_number() over (partition by site_user_id, user_id order by user_id) > 1 then 'repeated_id'
    end as set_aside
from id_map
