{{ config(enabled=ad_effects.enabled('targeting')) }}

{% set key = "experiment_id || ' / ' || ad_arm || ' / ' || target_segment" %}
{% set cell = "experiment_id || ' / ' || arm || ' / ' || target_segment || ' / ' || outcome" %}
{% set rules = [
    ('experiments', 'comparison_complete', 'experiments',
        'experiment_id is null or ad_arm is null or control_arm is null or target_segment is null',
        'that lack an experiment_id, ad_arm, control_arm or target_segment', 'Fill in all four.', 'experiment_id'),
    ('experiments', 'comparison_unique', 'experiments', 'same_key > 1',
        'that list one comparison with different settings',
        'Keep one row per experiment_id, ad_arm and target_segment.', key),
    ('experiments', 'design_known', 'experiments', "design not in ('holdout', 'split')",
        'with an unknown design', 'Write holdout or split.', 'design'),
    ('experiments', 'design_consistent', 'experiment_settings', 'designs > 1 or windows > 1',
        'of one experiment that differ in design or window_minutes',
        'Give them the same values, or give each its own experiment_id.', 'experiment_id'),
    ('experiments', 'arms_differ', 'experiments', 'ad_arm = control_arm',
        'whose ad_arm is also the control_arm', 'Name two different arms.', key),
    ('experiments', 'segments_differ', 'experiments', 'target_segment = control_segment',
        'whose target_segment is also the control_segment',
        'Members of the control_segment are left out, so name another or none.', key),
    ('experiments', 'ad_share_in_range', 'experiments', 'ad_share <= 0 or ad_share >= 1',
        'whose ad_share is not between 0 and 1', 'Write 90% as 0.9.', key),
    ('experiments', 'window_in_range', 'experiments', 'window_minutes <= 0 or window_minutes > 1e7',
        'whose window_minutes is not between 0 and 10 million', 'Leave it empty for a window with no end.', key),
    ('experiments', 'prices_positive', 'experiments', 'cpm <= 0 or targeted_cpm <= 0',
        'whose cpm or targeted_cpm is not above zero', 'Give the price of 1,000 impressions, or leave it empty.', key),
    ('exposures', 'impressions_not_negative', ref('ad_effects__stg_exposures'), 'impressions < 0',
        'with a negative number of impressions', 'Correct them, or leave them empty.', 'experiment_id'),
    ('cell_counts', 'counts_possible', 'cell_counts',
        'responders < 0 or responders > users or impressions < 0 or users != floor(users) or responders != floor(responders)',
        'with counts that are negative or fractional, or more responders than users',
        'Count distinct users, and the distinct users among them who responded.', cell),
    ('cell_counts', 'cell_unique', 'cell_counts', 'same_key > 1',
        'that repeat a cell',
        'Counts of distinct users cannot be added up. Export one row per cell for the whole experiment.', cell),
    ('cell_counts', 'one_source', 'cell_counts',
        'experiment_id in (select experiment_id from ' ~ ref('ad_effects__assignments') ~ ')',
        'of an experiment that also has exposures', 'Give each experiment as counts or as rows, not both.',
        'experiment_id'),
] %}

with experiments as (
    select
        *,
        count(*) over (partition by experiment_id, ad_arm, target_segment) as same_key
    from {{ ref('ad_effects__stg_experiments') }}
    where set_aside is null
),

experiment_settings as (
    select
        experiment_id,
        count(distinct design) as designs,
        count(distinct coalesce(window_minutes, 0)) as windows
    from experiments
    group by experiment_id
),

cell_counts as (
    select
        *,
        count(*) over (partition by experiment_id, arm, target_segment, is_targeted, outcome) as same_key
    from {{ ref('ad_effects__stg_cell_counts') }}
    where set_aside is null
)

{% for input, expectation, relation, condition, problem, advice, example in rules if ad_effects.has_input(input) %}
    {% if not loop.first %}union all{% endif %}
    {{ ad_effects.expect_no_rows(input, expectation, relation, condition, problem, advice, example) }}
{% endfor %}

{% set most_names = [('segments', 'segment', 100000), ('outcomes', 'outcome', 10000)] %}
{% for input, column, most in most_names if ad_effects.has_input(input) %}
    {% set names = 'count(distinct ' ~ column ~ ')' %}
    union all
    select
        {{ ad_effects.profile_row(
            input, column ~ '_names_within_limit', names,
            "'Different values of " ~ column ~ ": ' || " ~ ad_effects.as_text(names) ~ " || '.'",
            ad_effects.literal('The limit is {:,}. Check that this column holds names, not ids.'.format(most)),
            max_value=most
        ) }}
    from {{ ref('ad_effects__stg_' ~ input) }}

    union all
    select
        {{ ad_effects.profile_row(
            input, 'shares_users_with_exposures', 'count(*)',
            "case when count(*) > 0 then 'Some' else 'None' end || ' of its user ids are in exposures.'",
            "'Check that both inputs use the same kind of id.'", min_value=1, severity='review'
        ) }}
    from (
        select 1 as found
        from {{ ref('ad_effects__stg_' ~ input) }} as given
        inner join {{ ref('ad_effects__assignments') }} as assignments on given.user_id = assignments.user_id
        limit 1  -- noqa: AM09
    ) as first_match
{% endfor %}
