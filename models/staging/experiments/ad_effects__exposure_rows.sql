{{ config(enabled=ad_effects.enabled('targeting'), materialized='ephemeral') }}

select
    set_aside,
    1 as row_count
from {{ ref('ad_effects__stg_exposures') }}
where set_aside is not null

union all

select
    set_aside,
    row_count
from {{ ref('ad_effects__assignments') }}
