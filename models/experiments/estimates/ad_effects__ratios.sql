{{ config(enabled=ad_effects.enabled('targeting')) }}

{% set z = ad_effects.z95() %}

with definitions as (
    {{ ad_effects.text_rows(['ratio', 'numerator_term', 'denominator_term'], [
        ['did_lift', 'targeting_effect', 'ad_rate_untargeted'],
        ['selection_bias_share', 'selection_bias', 'naive_gap'],
        ['lift_everyone', 'effect_everyone', 'control_rate_everyone'],
        ['break_even', 'effect_targeted', 'effect_everyone'],
        ['click_break_even', 'targeting_effect', 'ad_rate_everyone'],
        ['naive_break_even', 'ad_rate_targeted', 'ad_rate_everyone'],
    ]) }}
),

weights as (
    select
        cells.comparison_id,
        cells.outcome,
        cells.scale,
        definitions.ratio,
        max(cells.status_rank) as status_rank,
        max(cells.estimate) as estimate,
        max(cells.variance) as variance,
        max(cells.safe_variance) as safe_variance,
        sum(case when cells.term = definitions.numerator_term then cells.weight else 0 end) as above,
        sum(case when cells.term = definitions.denominator_term then cells.weight else 0 end) as below
    from {{ ref('ad_effects__term_cells') }} as cells
    inner join definitions on cells.term in (definitions.numerator_term, definitions.denominator_term)
    where cells.scale in ('identity', 'value')
    group by cells.comparison_id, cells.outcome, cells.scale, definitions.ratio, cells.saw_ad, cells.is_targeted
),

moments as (
    select
        comparison_id,
        outcome,
        scale,
        ratio,
        {% for name, summand in {
            'numerator': 'above * estimate',
            'denominator': 'below * estimate',
            'numerator_variance': 'above * above * safe_variance',
            'denominator_variance': 'below * below * safe_variance',
            'covariance': 'above * below * safe_variance',
        }.items() %}
            case
                when max(status_rank) < {{ ad_effects.status_rank('empty_cell') }} then sum({{ summand }})
            end as {{ name }},
        {% endfor %}
        max(status_rank) as status_rank
    from weights
    group by comparison_id, outcome, scale, ratio
),

-- Fieller's interval: every r for which numerator - r * denominator is not told apart from zero,
-- that is, where a r² - 2 b r + c <= 0.
quadratics as (
    select
        *,
        -- Rates that cancel exactly leave rounding dust, which must not be divided by.
        case when abs(denominator) > 1e-9 * sqrt(denominator_variance) then numerator / denominator end as estimate,
        denominator * denominator - {{ z }} * {{ z }} * denominator_variance as a,
        numerator * denominator - {{ z }} * {{ z }} * covariance as b,
        numerator * numerator - {{ z }} * {{ z }} * numerator_variance as c
    from moments
)

select
    comparison_id,
    outcome,
    scale,
    ratio,
    status_rank,
    numerator,
    denominator,
    numerator_variance,
    denominator_variance,
    covariance,
    estimate,
    sqrt(abs(numerator_variance - 2 * estimate * covariance + estimate * estimate * denominator_variance))
    / abs(denominator) as std_error,
    case when a > 0 then (b - sqrt(abs(b * b - a * c))) / a end as ci_low,
    case when a > 0 then (b + sqrt(abs(b * b - a * c))) / a end as ci_high,
    -- A clearly positive numerator over a denominator that may be zero: among positive ratios, the
    -- interval starts here and has no end.
    case when a <= 0 and c > 0 and numerator > 0 then c / nullif(b + sqrt(b * b - a * c), 0) end as at_least
from quadratics
