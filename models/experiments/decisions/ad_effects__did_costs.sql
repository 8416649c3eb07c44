{{ config(enabled=ad_effects.enabled('targeting')) }}

with definitions as (
    {{ ad_effects.text_rows(['measure', 'audience', 'term', 'applies_to'], [
        ['cost_per_outcome', 'targeted', 'ad_rate_targeted', 'all'],
        ['cost_per_outcome', 'everyone', 'ad_rate_everyone', 'all'],
        ['cost_per_incremental_outcome', 'targeted', 'effect_targeted', 'others'],
        ['cost_per_incremental_outcome', 'everyone', 'effect_everyone', 'others'],
        ['cost_per_bias_free_click', 'targeted', 'targeting_effect', 'clicks'],
    ]) }}
),

bought as (
    select
        prices.experiment_id,
        prices.ad_arm,
        prices.target_segment,
        definitions.measure,
        definitions.audience,
        contrasts.*,
        case when definitions.audience = 'targeted' then prices.targeted_cost else prices.everyone_cost end as cost
    from {{ ref('ad_effects__contrasts') }} as contrasts
    inner join definitions on contrasts.term = definitions.term
    inner join {{ ref('ad_effects__comparison_prices') }} as prices
        on contrasts.comparison_id = prices.comparison_id and contrasts.outcome = prices.outcome
    where
        contrasts.scale in ('identity', 'value')
        and definitions.applies_to in (
            'all', case when {{ ad_effects.is_click('contrasts.outcome') }} then 'clicks' else 'others' end
        )
)

select
    experiment_id,
    ad_arm,
    target_segment,
    outcome,
    case when scale = 'value' then 'value' else 'responders' end as metric,
    measure,
    audience,
    cost as cost_per_user,
    case when estimate > 1e-9 * std_error then cost / estimate end as estimate,
    case when ci_high > 0 then cost / ci_high end as ci_low,
    case when ci_low > 0 then cost / ci_low end as ci_high,
    case
        when status_rank >= {{ ad_effects.status_rank('empty_cell') }} then {{ ad_effects.status_name('status_rank') }}
        when cost is null then 'no_price'
        when estimate <= 1e-9 * std_error then 'no_gain'
        when ci_low <= 0 then 'unbounded'
        else {{ ad_effects.status_name('status_rank') }}
    end as status
from bought
