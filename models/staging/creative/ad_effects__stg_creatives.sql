{{ config(enabled=ad_effects.enabled('creative')) }}

with creatives as (
    {{ ad_effects.read_input('creatives') }}
)

select
    creative_id,
    campaign_id,
    name,
    is_active,
    cpm,
    max_share,
    unreadable,
    case
        when unreadable is not null then 'unreadable'
        when creative_id is null then 'missing_creative'
        when rank() over (partition by creative_id, campaign_id order by updated_at desc nulls last) > 1
            then 'superseded'
    end as set_aside
from creatives
