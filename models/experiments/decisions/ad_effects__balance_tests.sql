{{ config(enabled=ad_effects.enabled('targeting')) }}

-- Likelihood-ratio tests, which stay accurate at p = 0.001 on small counts, where chi-square does not.
with marked as (
    select
        *,
        bool_or(is_missing) over (partition by comparison_id, outcome) as lacks_a_count
    from {{ ref('ad_effects__comparison_cells') }}
),

cells as (
    select
        *,
        min(outcome) over (partition by comparison_id) as first_outcome,
        sum(users) over (partition by comparison_id, outcome, saw_ad) as arm_users,
        sum(prior_responders) over (partition by comparison_id, outcome, is_targeted) as audience_prior,
        sum(prior_responders) over (partition by comparison_id, outcome) as comparison_prior
    from marked
    where comparison_users > 0 and not lacks_a_count
),

comparisons as (
    select * from {{ ref('ad_effects__comparisons') }}
),

counts as (
    select
        cells.comparison_id,
        'sample_ratio' as check_name,
        '' as outcome,
        cells.arm_users as observed,
        cells.comparison_users
        * case when cells.saw_ad then comparisons.ad_share else 1 - comparisons.ad_share end as expected
    from cells
    inner join comparisons on cells.comparison_id = comparisons.comparison_id
    where cells.outcome = cells.first_outcome and cells.is_targeted and comparisons.ad_share is not null

    union all

    select
        comparison_id,
        'arm_shares' as check_name,
        '' as outcome,
        users as observed,
        arm_users * audience_share as expected
    from cells
    where outcome = first_outcome

    {% for observed, total in [
        ('prior_responders', 'audience_prior'), ('users - prior_responders', 'audience_users - audience_prior')
    ] %}
        union all

        select
            comparison_id,
            'pre_exposure_placebo' as check_name,
            outcome,
            {{ observed }} as observed,
            ({{ total }}) * users / nullif(audience_users, 0) as expected
        from cells
        where comparison_prior > 0
    {% endfor %}
),

deviances as (
    select
        comparison_id,
        check_name,
        outcome,
        sqrt(abs(sum(case when observed > 0 then 2 * observed * ln(observed / expected) else 0 end))) as z
    from counts
    group by comparison_id, check_name, outcome
),

tested as (
    select
        deviances.comparison_id,
        comparisons.experiment_id,
        deviances.check_name,
        deviances.outcome,
        case
            -- The placebo compares the arms in the segment and in the rest: two degrees of freedom.
            when deviances.check_name = 'pre_exposure_placebo' then exp(-power(least(deviances.z, 37), 2) / 2)
            else {{ ad_effects.two_sided_p('deviances.z') }}
        end as p_value,
        count(*) over (partition by comparisons.experiment_id, deviances.check_name) as tests
    from deviances
    inner join comparisons on deviances.comparison_id = comparisons.comparison_id
)

select
    comparison_id,
    experiment_id,
    check_name,
    outcome,
    p_value,
    p_value < 0.001 as fails_comparison,
    -- One of 200 segments fails by chance too often to condemn the other 199.
    p_value * tests < 0.001 as fails_experiment
from tested
