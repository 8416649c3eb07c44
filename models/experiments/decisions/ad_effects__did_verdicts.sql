{{ config(enabled=ad_effects.enabled('targeting')) }}

with balance_tests as (
    select * from {{ ref('ad_effects__balance_tests') }}
),

failed as (
    select comparison_id from balance_tests
    where fails_comparison

    union distinct

    select comparisons.comparison_id
    from {{ ref('ad_effects__comparisons') }} as comparisons
    inner join balance_tests on comparisons.experiment_id = balance_tests.experiment_id
    where balance_tests.fails_experiment
),

joined as (
    select
        tests.*,
        gains.ci_low as gain_low,
        gains.ci_high as gain_high,
        gains.always_valid_low as gain_always_low,
        gains.always_valid_high as gain_always_high,
        naive.estimate / tests.frequency_ratio as naive_break_even_premium,
        case
            when tests.comparison_id in (select failed.comparison_id from failed) then 'failed_checks'
            when tests.status_rank >= {{ ad_effects.status_rank('empty_cell') }}
                then {{ ad_effects.status_name('tests.status_rank') }}
            when tests.frequency_ratio is null then 'no_impressions'
            when tests.premium is null then 'no_price'
        end as obstacle
    from {{ ref('ad_effects__premium_tests') }} as tests
    inner join {{ ref('ad_effects__contrasts') }} as gains
        on
            tests.comparison_id = gains.comparison_id and tests.outcome = gains.outcome and tests.scale = gains.scale
            and gains.term
            = case when {{ ad_effects.is_click('tests.outcome') }} then 'targeting_effect' else 'effect_targeted' end
    inner join {{ ref('ad_effects__ratios') }} as naive
        on
            tests.comparison_id = naive.comparison_id and tests.outcome = naive.outcome and tests.scale = naive.scale
            and naive.ratio = 'naive_break_even'
),

judged as (
    select
        *,
        {% for name, z, gain in [
            ('verdict', ad_effects.z95(), 'gain'), ('always_valid_verdict', 'always_valid_z', 'gain_always')
        ] %}
            case
                when obstacle is not null then null
                when advantage_z > {{ z }} and {{ gain }}_low > 0 then 'worth it'
                when advantage_z < -{{ z }} or {{ gain }}_high < 0 then 'not worth it'
                else 'cannot tell yet'
            end as {{ name }},
        {% endfor %}
        'The segment costs ' || {{ ad_effects.rounded_text('premium', 2) }} || 'x' as asked,
        case
            when break_even_high is not null
                then
                    'between ' || {{ ad_effects.rounded_text('greatest(break_even_low, 0)', 2) }} || 'x and '
                    || {{ ad_effects.rounded_text('greatest(break_even_high, 0)', 2) }} || 'x'
            else 'at ' || {{ ad_effects.rounded_text('break_even_low', 2) }} || 'x or more'
        end as breaks_even
    from joined
)

select
    experiment_id,
    ad_arm,
    target_segment,
    outcome,
    case when scale = 'value' then 'value' else 'responders' end as metric,
    verdict,
    always_valid_verdict,
    case
        when obstacle = 'failed_checks' then 'The experiment failed a balance check: see ad_effects__checks.'
        when obstacle = 'empty_cell' then 'A cell has no users: see ad_effects__checks.'
        when obstacle = 'no_placebo' then 'Nobody clicked in the control arm, and judging clicks needs a placebo ad.'
        when obstacle = 'no_impressions' then 'The ad arm has no impressions, so it has no cost: check that column.'
        when obstacle = 'no_price'
            then
                coalesce('The segment breaks even ' || breaks_even || '. ', '')
                || 'Give cpm and targeted_cpm in experiments for a verdict.'
        when gain_low <= 0 and {{ ad_effects.is_click('outcome') }}
            then asked || ', and shows no clear taste for this ad beyond its habit of clicking.'
        when gain_high < 0 then asked || ', and the ad does worse there than the control.'
        when verdict = 'cannot tell yet' and gain_low <= 0
            then asked || ', and the ad has no clear effect there so far.'
        else asked || coalesce(
            ' and breaks even ' || breaks_even || '.',
            case
                when verdict = 'worth it' then ', and the ad helps there but not in the audience as a whole.'
                when verdict = 'not worth it' then ', and the same money does more without targeting.'
                else ', and the data puts no bounds on the break-even premium yet.'
            end
        )
    end as reason,
    premium,
    break_even_premium,
    break_even_low,
    break_even_high,
    naive_break_even_premium,
    numerator as gain_targeted,
    denominator as gain_everyone,
    case when numerator > 1e-9 * sqrt(numerator_variance) then targeted_cost / numerator end as cost_per_gain_targeted,
    case when estimate is not null and denominator > 0 then everyone_cost / denominator end as cost_per_gain_everyone,
    segment_share,
    cast(users as bigint) as users,
    coalesce(obstacle, {{ ad_effects.status_name('status_rank') }}) as status
from judged
