{{ config(enabled=ad_effects.enabled('targeting')) }}

with contrasts as (
    select * from {{ ref('ad_effects__contrasts') }}
),

log_lifts as (
    {{ ad_effects.text_rows(['measure', 'term'], [
        ['naive_lift', 'naive_gap'],
        ['selection_lift', 'selection_bias'],
        ['lift_targeted', 'effect_targeted'],
        ['lift_untargeted', 'effect_untargeted'],
        ['quotient_of_quotients', 'targeting_effect'],
    ]) }}
),

measures as (
    select
        comparison_id,
        outcome,
        term as measure,
        'rate' as unit,
        estimate,
        std_error,
        ci_low,
        ci_high,
        status_rank
    from contrasts
    where
        scale = 'identity'
        and term in (
            'naive', 'naive_gap', 'selection_bias', 'targeting_effect',
            'effect_targeted', 'effect_untargeted', 'effect_everyone'
        )

    union all

    select
        contrasts.comparison_id,
        contrasts.outcome,
        log_lifts.measure,
        'ratio' as unit,
        case when contrasts.has_zero_numerator then -1 else exp(contrasts.estimate) - 1 end as estimate,
        exp(contrasts.estimate) * contrasts.std_error as std_error,
        case when contrasts.has_zero_numerator then -1 else exp(contrasts.ci_low) - 1 end as ci_low,
        exp(contrasts.ci_high) - 1 as ci_high,
        contrasts.status_rank
    from contrasts
    inner join log_lifts on contrasts.term = log_lifts.term
    where contrasts.scale = 'log'

    union all

    select
        comparison_id,
        outcome,
        ratio as measure,
        'ratio' as unit,
        estimate,
        std_error,
        ci_low,
        ci_high,
        status_rank
    from {{ ref('ad_effects__ratios') }}
    where scale = 'identity' and ratio in ('did_lift', 'selection_bias_share', 'lift_everyone')
)

select
    comparisons.experiment_id,
    comparisons.ad_arm,
    comparisons.target_segment,
    measures.outcome,
    measures.measure,
    measures.unit,
    measures.estimate,
    measures.std_error,
    measures.ci_low,
    measures.ci_high,
    case
        when measures.ci_low is null and measures.status_rank < {{ ad_effects.status_rank('empty_cell') }}
            then 'unbounded'
        else {{ ad_effects.status_name('measures.status_rank') }}
    end as status
from measures
inner join {{ ref('ad_effects__comparisons') }} as comparisons on measures.comparison_id = comparisons.comparison_id
