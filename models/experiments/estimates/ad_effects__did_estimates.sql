{{ config(enabled=ad_effects.enabled('targeting')) }}

select
    comparisons.experiment_id,
    comparisons.ad_arm,
    comparisons.target_segment,
    contrasts.outcome,
    contrasts.scale as link,
    contrasts.term,
    contrasts.estimate,
    contrasts.std_error,
    contrasts.ci_low,
    contrasts.ci_high,
    contrasts.p_value,
    contrasts.always_valid_low,
    contrasts.always_valid_high,
    {{ ad_effects.status_name('contrasts.status_rank') }} as status
from {{ ref('ad_effects__contrasts') }} as contrasts
inner join {{ ref('ad_effects__comparisons') }} as comparisons on contrasts.comparison_id = comparisons.comparison_id
where
    contrasts.scale in ('identity', 'log', 'logit')
    and contrasts.term in (
        'baseline', 'effect_untargeted', 'selection_bias', 'targeting_effect', 'effect_targeted', 'naive'
    )
