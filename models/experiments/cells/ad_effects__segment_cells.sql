{{ config(enabled=ad_effects.enabled('targeting')) }}

{% set sums = ['users', 'impressions'] + ad_effects.response_sums() | list %}

with comparisons as (
    select * from {{ ref('ad_effects__comparisons') }}
),

totals as (
    select * from {{ ref('ad_effects__segment_totals') }}
),

cell_counts as (
    select * from {{ ref('ad_effects__stg_cell_counts') }}
    where set_aside is null
),

audiences as (
    select distinct
        audience_id,
        experiment_id,
        ad_arm,
        control_arm,
        coalesce(control_segment, '') as control_segment
    from comparisons
),

segments as (
    {% for source in ['comparisons', 'cell_counts', 'totals'] %}
        {% set column = 'totals.segment' if source == 'totals' else 'target_segment' %}
        select
            experiment_id,
            {{ column }} as segment
        from {{ source }}
        where {{ column }} != ''
        {% if not loop.last %}union distinct{% endif %}
    {% endfor %}
),

counted_outcomes as (
    select distinct
        experiment_id,
        target_segment,
        outcome
    from cell_counts
),

flags as (
    select true as flag
    union all
    select false as flag
),

grid as (
    select
        audiences.audience_id,
        audiences.experiment_id,
        audiences.control_segment,
        segments.segment,
        outcomes.outcome,
        outcomes.has_values,
        outcomes.is_counted,
        arms.flag as saw_ad,
        sides.flag as is_targeted,
        case when arms.flag then audiences.ad_arm else audiences.control_arm end as arm
    from audiences
    inner join segments
        on audiences.experiment_id = segments.experiment_id and audiences.control_segment != segments.segment
    inner join {{ ref('ad_effects__experiment_outcomes') }} as outcomes
        on audiences.experiment_id = outcomes.experiment_id
    cross join flags as arms
    cross join flags as sides
    left join counted_outcomes
        on
            segments.experiment_id = counted_outcomes.experiment_id
            and segments.segment = counted_outcomes.target_segment
    -- A segment that has counts has only the outcomes counted for it.
    where coalesce(counted_outcomes.outcome = outcomes.outcome, true)
),

-- A cell is a signed sum of totals: the rest is everyone less the segment, and each of those is all
-- its members less the ones in the control segment. Head counts sit under the blank outcome.
parts as (
    select
        grid.*,
        case when whole.flag then '' else grid.segment end as total_segment,
        case when left_out.flag then grid.control_segment else '' end as total_control_segment,
        case when heads.flag then '' else grid.outcome end as total_outcome,
        case when whole.flag or grid.is_targeted then 1 else -1 end
        * case when left_out.flag then -1 else 1 end as part_sign
    from grid
    cross join flags as whole
    cross join flags as left_out
    cross join flags as heads
    where not (whole.flag and grid.is_targeted) and not (left_out.flag and grid.control_segment = '')
),

from_rows as (
    select
        parts.audience_id,
        parts.experiment_id,
        parts.arm,
        parts.segment,
        parts.outcome,
        parts.has_values,
        parts.is_counted,
        parts.saw_ad,
        {% for name in sums %}
            {{ ad_effects.as_double('coalesce(sum(parts.part_sign * totals.' ~ name ~ '), 0)') }} as {{ name }},
        {% endfor %}
        parts.is_targeted
    from parts
    left join totals
        on
            parts.experiment_id = totals.experiment_id
            and parts.arm = totals.arm
            and parts.total_segment = totals.segment
            and parts.total_control_segment = totals.control_segment
            and parts.total_outcome = totals.outcome
    group by
        parts.audience_id, parts.experiment_id, parts.arm, parts.segment,
        parts.outcome, parts.has_values, parts.is_counted, parts.saw_ad, parts.is_targeted
),

cells as (
    select
        from_rows.audience_id,
        from_rows.segment,
        from_rows.outcome,
        from_rows.has_values,
        from_rows.is_counted and cell_counts.users is null as is_missing,
        from_rows.saw_ad,
        from_rows.is_targeted,
        {% for name in sums if name not in ['users', 'responders', 'impressions'] %}
            from_rows.{{ name }},
        {% endfor %}
        coalesce(cell_counts.users, from_rows.users) as users,
        coalesce(cell_counts.responders, from_rows.responders) as responders,
        coalesce(cell_counts.impressions, cell_counts.users, from_rows.impressions) as impressions
    from from_rows
    left join cell_counts
        on
            from_rows.experiment_id = cell_counts.experiment_id
            and from_rows.arm = cell_counts.arm
            and from_rows.segment = cell_counts.target_segment
            and from_rows.outcome = cell_counts.outcome
            and from_rows.is_targeted = cell_counts.is_targeted
)

select
    *,
    {{ ad_effects.is_click('outcome') }} as is_click,
    {{ ad_effects.is_sparse('responders', 'users') }} as is_sparse,
    {{ ad_effects.safe_variance('responders', 'users') }} as safe_rate_variance
from cells
