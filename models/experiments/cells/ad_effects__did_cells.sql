{{ config(enabled=ad_effects.enabled('targeting')) }}

select
    comparisons.experiment_id,
    comparisons.ad_arm,
    comparisons.target_segment,
    cells.outcome,
    cells.saw_ad,
    cells.is_targeted,
    cast(cells.users as bigint) as users,
    cast(cells.responders as bigint) as responders,
    cells.rate,
    case when cells.saw_ad then cells.impressions / nullif(cells.users, 0) end as impressions_per_user,
    case when cells.has_values then cells.amount_sum / nullif(cells.users, 0) end as value_per_user,
    {{ ad_effects.status_name('cells.status_rank') }} as status
from {{ ref('ad_effects__comparison_cells') }} as cells
inner join {{ ref('ad_effects__comparisons') }} as comparisons on cells.comparison_id = comparisons.comparison_id
