{{ config(enabled=ad_effects.enabled('targeting')) }}

-- Each side of an interval adds the cells' own reaches in quadrature (Zou's MOVER). On ordinary cells
-- that is exactly the Wald interval; a sparse cell brings its lopsided Wilson interval instead.
with summed as (
    select
        comparison_id,
        outcome,
        scale,
        term,
        max(comparison_users) as users,
        max(status_rank) as status_rank,
        count(estimate) = count(*) as is_finite,
        coalesce(min(case when estimate is null then weight end) > 0, false) as has_zero_numerator,
        sum(weight * estimate) as estimate,
        sum(weight * weight * variance) as variance,
        sum(weight * weight * safe_variance) as safe_variance,
        sum(weight * center) as center,
        sqrt(sum(power(weight * case when weight > 0 then reach_down else reach_up end, 2))) as reach_down,
        sqrt(sum(power(weight * case when weight > 0 then reach_up else reach_down end, 2))) as reach_up,
        case when scale = 'identity' then sum(least(weight, 0)) end as lowest,
        case when scale = 'identity' then sum(greatest(weight, 0)) end as highest
    from {{ ref('ad_effects__term_cells') }}
    group by comparison_id, outcome, scale, term
),

scored as (
    select
        *,
        status_rank < {{ ad_effects.status_rank('empty_cell') }} as is_answered,
        {{ ad_effects.always_valid_z('users') }} / {{ ad_effects.z95() }} as widening,
        case
            when center = 0 then 0
            else {{ ad_effects.z95() }} * center / nullif(case when center > 0 then reach_down else reach_up end, 0)
        end as z
    from summed
)

select
    comparison_id,
    outcome,
    scale,
    term,
    users,
    status_rank,
    case when is_answered and is_finite then estimate end as estimate,
    case when is_answered and is_finite then sqrt(variance) end as std_error,
    case when is_answered then safe_variance end as safe_variance,
    {% for name, widening in [('ci', 1), ('always_valid', 'widening')] %}
        case when is_answered then greatest(center - {{ widening }} * reach_down, lowest) end as {{ name }}_low,
        case when is_answered then least(center + {{ widening }} * reach_up, highest) end as {{ name }}_high,
    {% endfor %}
    case when is_answered then {{ ad_effects.two_sided_p('z') }} end as p_value,
    is_answered and has_zero_numerator as has_zero_numerator
from scored
