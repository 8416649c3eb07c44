{{ config(enabled=ad_effects.enabled('targeting')) }}

with comparisons as (
    select
        *,
        ad_arm || ' / ' || target_segment as label
    from {{ ref('ad_effects__comparisons') }}
),

cells as (
    select * from {{ ref('ad_effects__comparison_cells') }}
),

balance_wording as (
    {{ ad_effects.text_rows(['check_name', 'when_passed', 'when_failed'], [
        ['sample_ratio', 'The arms have the planned sizes.',
            'The arms do not have the planned sizes, so there is no verdict. ad_share in experiments is the ad arm\'s '
            ~ 'share of the two arms compared: check it, then look for users whom one arm failed to log.'],
        ['arm_shares', 'The ad arm has the same share inside and outside the segment.',
            'The ad arm has different shares inside and outside the segment, so there is no verdict. Check that '
            ~ 'exposures were randomised alike for everyone, and that segments were recorded before the ad.'],
        ['pre_exposure_placebo', 'The arms responded alike before exposure.',
            'The arms already differed before exposure, so there is no verdict. Check the randomisation, and that '
            ~ 'event_at in exposures means the same in both arms.'],
    ]) }}
),

cell_sizes as (
    select
        comparison_id,
        outcome,
        min(users) as fewest_users,
        min(least(responders, users - responders)) as smallest_count,
        max(status_rank) = {{ ad_effects.status_rank('no_placebo') }} as lacks_placebo
    from cells
    group by comparison_id, outcome
),

link_findings as (
    select
        comparison_id,
        outcome,
        count(distinct case when ci_low > 0 then 1 when ci_high < 0 then -1 else 0 end) as findings
    from {{ ref('ad_effects__contrasts') }}
    where term = 'targeting_effect' and scale in ('identity', 'log', 'logit') and estimate is not null
    group by comparison_id, outcome
),

by_comparison as (
    select
        tests.comparison_id,
        tests.outcome,
        tests.check_name,
        case when tests.fails_comparison then 'fail' else 'pass' end as status,
        tests.p_value as value,
        case when tests.fails_comparison then wording.when_failed else wording.when_passed end as message
    from {{ ref('ad_effects__balance_tests') }} as tests
    inner join balance_wording as wording on tests.check_name = wording.check_name

    union all

    select
        comparisons.comparison_id,
        coalesce(cell_sizes.outcome, '') as outcome,
        'cell_sizes' as check_name,
        case when cell_sizes.smallest_count >= {{ ad_effects.sparse_below() }} then 'pass' else 'review' end as status,
        cell_sizes.smallest_count as value,
        case
            when cell_sizes.outcome is null
                then 'Nothing was measured. Check that this experiment_id is in outcomes or cell_counts.'
            when cell_sizes.fewest_users = 0
                then
                    'A cell has no users, so what needs it is not estimated. Find it in ad_effects__did_cells, and '
                    || 'check how the arms and the segment are spelt, and the rows set aside in ad_effects__input_rows.'
            when cell_sizes.lacks_placebo
                then 'Nobody clicked in the control arm. Without a placebo ad, interest cannot be told from clickiness.'
            when cell_sizes.smallest_count < {{ ad_effects.sparse_below() }}
                then
                    'A cell has under {{ ad_effects.sparse_below() }} responders or non-responders. '
                    || 'The intervals allow for that; do not rely on the standard errors.'
            else 'Every cell has enough responders for the usual intervals.'
        end as message
    from comparisons
    left join cell_sizes on comparisons.comparison_id = cell_sizes.comparison_id

    union all

    select
        comparison_id,
        outcome,
        'links_agree' as check_name,
        case when findings = 1 then 'pass' else 'review' end as status,
        findings as value,
        case
            when findings = 1 then 'Extra responders and relative lift tell the same story.'
            else
                'Whether the ad works better in the segment depends on the scale: extra responders (identity link) '
                || 'and relative lift (log, logit) disagree. Money follows extra responders, and so does the verdict.'
        end as message
    from link_findings

    {% for column in ['brand_outcome', 'category_outcome'] %}
        union all

        select
            comparisons.comparison_id,
            comparisons.{{ column }} as outcome,
            '{{ column }}_found' as check_name,
            'review' as status,
            0 as value,
            'The {{ column }} named in experiments never occurs. Check how it is spelt.' as message
        from comparisons
        left join cell_sizes
            on comparisons.comparison_id = cell_sizes.comparison_id and comparisons.{{ column }} = cell_sizes.outcome
        where comparisons.{{ column }} is not null and cell_sizes.outcome is null
    {% endfor %}
),

user_shares as (
    select
        experiment_id,
        set_aside,
        count(*) as users,
        {{ ad_effects.as_double('count(*)') }} / sum(count(*)) over (partition by experiment_id) as user_share
    from {{ ref('ad_effects__assignments') }}
    group by experiment_id, set_aside
),

reasons as (
    {{ ad_effects.text_rows(['set_aside', 'wording'], [
        ['in_both_arms', 'were seen in more than one arm. If they are many, check the assignment: leaving them out can bias it.'],
        ['no_exposure_time', 'have an exposure with no event_at, where others have one. Fill it in, in both arms.'],
        ['unlisted_arm', 'are in an arm that experiments does not list. If they should count, check how it is spelt.'],
        ['window_not_ended', 'have a window that ends after the data does. If the logs are complete to a later day, set ad_effects_as_of.'],
    ]) }}
),

checks as (
    select
        comparisons.experiment_id,
        by_comparison.check_name,
        comparisons.label || coalesce(' / ' || nullif(by_comparison.outcome, ''), '') as subject,
        by_comparison.status,
        by_comparison.value,
        by_comparison.message
    from by_comparison
    inner join comparisons on by_comparison.comparison_id = comparisons.comparison_id

    union all

    select
        user_shares.experiment_id,
        'users_set_aside' as check_name,
        user_shares.set_aside as subject,
        case when user_shares.user_share > 0.01 then 'review' else 'pass' end as status,
        user_shares.users as value,
        'Left out: ' || {{ ad_effects.as_text('user_shares.users') }} || ' users ('
        || {{ ad_effects.percent_text('user_shares.user_share') }} || ') who ' || reasons.wording as message
    from user_shares
    inner join reasons on user_shares.set_aside = reasons.set_aside
)

select
    {{ ad_effects.as_text('null') }} as campaign_id,
    {{ ad_effects.as_text('null') }} as fit_id,
    experiment_id,
    check_name,
    experiment_id || ' / ' || subject as subject,
    status,
    {{ ad_effects.as_double('value') }} as value,
    message
from checks
