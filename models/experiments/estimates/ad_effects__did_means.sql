{{ config(enabled=ad_effects.enabled('targeting')) }}

{% set columns = ['estimate', 'std_error', 'ci_low', 'ci_high', 'p_value'] %}

with contrasts as (
    select * from {{ ref('ad_effects__contrasts') }}
    where term in ('effect_targeted', 'effect_untargeted', 'effect_everyone', 'targeting_effect')
),

plain as (
    select
        comparisons.experiment_id,
        comparisons.ad_arm,
        comparisons.target_segment,
        contrasts.*
    from contrasts
    inner join {{ ref('ad_effects__comparisons') }} as comparisons
        on contrasts.comparison_id = comparisons.comparison_id
    inner join {{ ref('ad_effects__experiment_outcomes') }} as outcomes
        on comparisons.experiment_id = outcomes.experiment_id and contrasts.outcome = outcomes.outcome
    where
        contrasts.scale = case when outcomes.has_values then 'value' else 'identity' end
        and not outcomes.is_counted
        and not {{ ad_effects.is_click('contrasts.outcome') }}
)

select
    plain.experiment_id,
    plain.ad_arm,
    plain.target_segment,
    plain.outcome,
    case when plain.scale = 'value' then 'value' else 'responders' end as metric,
    plain.term,
    {% for column in columns + ['always_valid_low', 'always_valid_high'] %}
        plain.{{ column }},
    {% endfor %}
    {% for column in columns %}
        coalesce(adjusted.{{ column }}, plain.{{ column }}) as adjusted_{{ column }},
    {% endfor %}
    coalesce(1 - power(adjusted.std_error / nullif(plain.std_error, 0), 2), 0) as variance_reduction,
    {{ ad_effects.status_name('plain.status_rank') }} as status
from plain
left join contrasts as adjusted
    on
        plain.comparison_id = adjusted.comparison_id
        and plain.outcome = adjusted.outcome
        and plain.term = adjusted.term
        and adjusted.scale = 'adjusted'
