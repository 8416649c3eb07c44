{{ config(enabled=ad_effects.enabled('targeting')) }}

{{ ad_effects.after_gate() }}

select
    cast(row_number() over (order by experiment_id, ad_arm, target_segment) as bigint) as comparison_id,
    -- Comparisons that differ only in their segment split the same people.
    cast(
        dense_rank() over (order by experiment_id, ad_arm, control_arm, coalesce(control_segment, '')) as bigint
    ) as audience_id,
    experiment_id,
    ad_arm,
    target_segment,
    control_arm,
    control_segment,
    design,
    ad_share,
    window_minutes,
    cpm,
    targeted_cpm,
    brand_outcome,
    category_outcome
from {{ ref('ad_effects__stg_experiments') }}
where set_aside is null
