{{ config(enabled=ad_effects.enabled('targeting')) }}

with users as (
    select * from {{ ref('ad_effects__experiment_users') }}
),

outcomes as (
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
        outcomes.outcome,
        coalesce(outcomes.value, 0) as value,
        case
            when outcomes.latest_at < users.window_start then 'before'
            when outcomes.event_at >= users.window_end then 'after'
            else 'within'
        end as timing
    from users
    inner join outcomes on users.user_id = outcomes.user_id
    where outcomes.experiment_id is null or outcomes.experiment_id = users.experiment_id

    union all

    select
        experiment_id,
        user_id,
        'click' as outcome,
        0 as value,
        'within' as timing
    from users
    where clicked
)

select
    events.experiment_id,
    events.user_id,
    events.outcome,
    {% for timing, flag, amount in [('within', 'responded', 'amount'), ('before', 'responded_before', 'prior_amount')] %}
        {% set counts = "events.timing = '" ~ timing ~ "'" %}
        max(case when {{ counts }} then 1 else 0 end) as {{ flag }},
        case
            when kinds.has_values then sum(case when {{ counts }} then events.value else 0 end)
            else max(case when {{ counts }} then 1 else 0 end)
        end as {{ amount }}{{ ',' if not loop.last }}
    {% endfor %}
from events
inner join {{ ref('ad_effects__experiment_outcomes') }} as kinds
    on events.experiment_id = kinds.experiment_id and events.outcome = kinds.outcome
where events.timing != 'after'
group by events.experiment_id, events.user_id, events.outcome, kinds.has_values
