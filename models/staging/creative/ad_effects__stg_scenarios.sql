{{ config(enabled=ad_effects.enabled('creative')) }}

with scenarios as (
    {{ ad_effects.read_input('scenarios') }}
)

select
    coalesce(scenario_id, history) as scenario_id,
    campaign_id,
    coalesce(history, '') as history,
    unreadable,
    case when coalesce(scenario_id, history) is null then 'blank' end as set_aside
from scenarios
