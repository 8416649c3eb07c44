{{ config(enabled=ad_effects.enabled('targeting'), materialized='view') }}

{{ ad_effects.after_gate() }}

select
    experiment_id,
    user_id,
    arm,
    window_start,
    window_end,
    clicked,
    impressions
from {{ ref('ad_effects__assignments') }}
where set_aside is null
