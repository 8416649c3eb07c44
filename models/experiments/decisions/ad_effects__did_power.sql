{{ config(enabled=ad_effects.enabled('targeting')) }}

{#- The normal quantiles of a two-sided 5% test and of 80% power. -#}
{% set z_sum = '(' ~ ad_effects.z95() ~ ' + 8.416212335729143e-1)' %}

with contrasts as (
    select * from {{ ref('ad_effects__contrasts') }}
    where scale in ('identity', 'value')
),

terms as (
    {{ ad_effects.text_rows(['term', 'base_term'], [
        ['effect_targeted', 'control_rate_targeted'],
        ['effect_everyone', 'control_rate_everyone'],
        ['targeting_effect', 'control_rate_targeted'],
    ]) }}
),

detectable as (
    select
        effects.*,
        {{ z_sum }} * sqrt(effects.safe_variance) as detectable_effect,
        case when bases.estimate > 0 then bases.estimate end as base
    from contrasts as effects
    inner join terms on effects.term = terms.term
    inner join contrasts as bases
        on
            effects.comparison_id = bases.comparison_id and effects.outcome = bases.outcome
            and effects.scale = bases.scale and terms.base_term = bases.term
)

select
    comparisons.experiment_id,
    comparisons.ad_arm,
    comparisons.target_segment,
    detectable.outcome,
    case when detectable.scale = 'value' then 'value' else 'responders' end as metric,
    detectable.term,
    cast(detectable.users as bigint) as users,
    detectable.detectable_effect as minimum_detectable_effect,
    detectable.detectable_effect / detectable.base as minimum_detectable_lift,
    {{ ad_effects.as_double(ad_effects.setting('planned_lift')) }} as planned_lift,
    ceil(
        detectable.users
        * power(detectable.detectable_effect / (detectable.base * {{ ad_effects.setting('planned_lift') }}), 2)
    ) as users_needed,
    {{ ad_effects.status_name('detectable.status_rank') }} as status
from detectable
inner join {{ ref('ad_effects__comparisons') }} as comparisons on detectable.comparison_id = comparisons.comparison_id
