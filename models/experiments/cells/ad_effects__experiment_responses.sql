{{ config(enabled=ad_effects.enabled('targeting')) }}

{% set users = ref('ad_effects__experiment_users') %}

with outcomes as (
    select
        *,
        -- A bare date stands for its whole day.
        {{ ad_effects.add_minutes('event_at', 'case when event_at_is_date then 1439 else 0 end') }} as latest_at
    from {{ ref('ad_effects__stg_outcomes') }}
    where set_aside is null
),

events as (
    select
        users.experiment_id,
        users.user_id,
        users.arm,
        users.window_start,
        outcomes.outcome,
        coalesce(outcomes.value, 0) as value,
        case
            when outcomes.latest_at < users.window_start then 'before'
            when outcomes.event_at >= users.window_end then 'after'
            else 'within'
        end as timing
    from {{ users }} as users
    inner join outcomes on users.user_id = outcomes.user_id
    where outcomes.experiment_id is null or outcomes.experiment_id = users.experiment_id

    union all

    select
        experiment_id,
        user_id,
        arm,
        window_start,
        'click' as outcome,
        0 as value,
        'within' as timing
    from {{ users }}
    where clicked
),

totals as (
    select
        experiment_id,
        user_id,
        arm,
        window_start,
        outcome,
        max(case when timing = 'within' then 1 else 0 end) as responded,
        max(case when timing = 'before' then 1 else 0 end) as responded_before,
        sum(case when timing = 'within' then value else 0 end) as value_within,
        sum(case when timing = 'before' then value else 0 end) as value_before
    from events
    where timing != 'after'
    group by experiment_id, user_id, arm, window_start, outcome
)

select
    totals.experiment_id,
    totals.user_id,
    totals.arm,
    totals.window_start,
    totals.outcome,
    totals.responded,
    totals.responded_before,
    case when kinds.has_values then totals.value_within else totals.responded end as amount,
    case when kinds.has_values then totals.value_before else totals.responded_before end as prior_amount
from totals
inner join {{ ref('ad_effects__experiment_outcomes') }} as kinds
    on totals.experiment_id = kinds.experiment_id and totals.outcome = kinds.outcome
