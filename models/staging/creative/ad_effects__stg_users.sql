{{ config(enabled=ad_effects.enabled('creative')) }}

with audience as (
    {{ ad_effects.read_input('users') }}
)

select
    user_id,
    campaign_id,
    unreadable,
    case when user_id is null then 'missing_user' end as set_aside
from audience
