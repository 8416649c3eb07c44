{{ config(enabled=ad_effects.enabled('targeting'), materialized='view') }}

with repeated as (
    select distinct pair_hash from {{ ref('ad_effects__repeated_spells') }}
)

select
    segments.user_id,
    segments.segment,
    segments.valid_from,
    segments.valid_to,
    true as is_first,
    -- A flag, not a filter: the planner would expect few rows to pass, and hold them all in memory.
    segments.set_aside is null and repeated.pair_hash is null as is_used
from {{ ref('ad_effects__stg_segments') }} as segments
left join repeated on {{ ad_effects.checksum(['segments.user_id', 'segments.segment']) }} = repeated.pair_hash

union all

select
    user_id,
    segment,
    valid_from,
    valid_to,
    is_first,
    true as is_used
from {{ ref('ad_effects__repeated_spells') }}
