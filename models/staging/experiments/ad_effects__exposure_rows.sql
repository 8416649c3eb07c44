{{ config(enabled=ad_effects.enabled('targeting'), materialized='ephemeral') }}

select set_aside
from {{ ref('ad_effects__stg_exposures') }}
where set_aside is not null

union all

select assignments.set_aside
from {{ ref('ad_effects__stg_exposures') }} as exposures
inner join {{ ref('ad_effects__assignments') }} as assignments
    on exposures.experiment_id = assignments.experiment_id and exposures.user_id = assignments.user_id
where exposures.set_aside is null
