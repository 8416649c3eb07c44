{{ config(enabled=ad_effects.enabled('targeting')) }}

with experiments as (
    select distinct experiment_id from {{ ref('ad_effects__comparisons') }}
),

counted as (
    select distinct
        experiment_id,
        outcome
    from {{ ref('ad_effects__stg_cell_counts') }}
    where set_aside is null
),

logged as (
    select
        experiment_id,
        outcome,
        count(value) > 0 as has_values
    from {{ ref('ad_effects__stg_outcomes') }}
    where set_aside is null
    group by experiment_id, outcome

    union all

    select distinct
        experiment_id,
        'click' as outcome,
        false as has_values
    from {{ ref('ad_effects__experiment_users') }}
    where clicked is not null
)

select
    experiments.experiment_id,
    logged.outcome,
    bool_or(logged.has_values) as has_values,
    false as is_counted
from experiments
inner join logged on coalesce(logged.experiment_id, experiments.experiment_id) = experiments.experiment_id
where experiments.experiment_id not in (select counted.experiment_id from counted)
group by experiments.experiment_id, logged.outcome

union all

select
    experiment_id,
    outcome,
    false as has_values,
    true as is_counted
from counted
