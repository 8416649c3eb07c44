{{ config(enabled=ad_effects.enabled('targeting')) }}

with experiments as (
    select * from {{ ref('ad_effects__stg_experiments') }}
    where set_aside is null
),

exposures as (
    select * from {{ ref('ad_effects__stg_exposures') }}
    where set_aside is null
),

last_exposures as (
    select
        experiment_id,
        max(event_at) as last_at
    from exposures
    group by experiment_id
),

-- The gate comes later, so contradictory or absurd settings must not break this model.
designs as (
    select
        experiments.experiment_id,
        max(experiments.design) = 'split' as is_split,
        max(case when abs(experiments.window_minutes) <= 1e7 then experiments.window_minutes end) as window_minutes,
        count(last_exposures.last_at) > 0 as has_times
    from experiments
    left join last_exposures on experiments.experiment_id = last_exposures.experiment_id
    group by experiments.experiment_id
),

listed_arms as (
    select experiment_id, ad_arm as arm from experiments
    union distinct
    select experiment_id, control_arm as arm from experiments
),

horizon as (
    {% if ad_effects.setting('as_of') %}
        select {{ ad_effects.given_as_of() }} as as_of
    {% else %}
        {% set last_day = dbt.date_trunc('day', ad_effects.to_local('greatest(outcomes.last_at, exposed.last_at)')) %}
        -- Outcomes without times all count, so no window waits for them.
        select
            case
                when outcomes.last_at is not null
                    then {{ ad_effects.local_to_utc(ad_effects.add_minutes(last_day, 1440)) }}
            end as as_of
        from (
            select max(event_at) as last_at from {{ ref('ad_effects__stg_outcomes') }}
            where set_aside is null
        ) as outcomes
        cross join (select max(last_at) as last_at from last_exposures) as exposed
    {% endif %}
),

ordered as (
    select
        *,
        min(event_at) over (partition by experiment_id, user_id) as first_at
    from exposures
),

-- A split measures the first impression. A holdout measures all that fall in the window.
marked as (
    select
        ordered.*,
        coalesce(
            case
                when designs.is_split then ordered.event_at = ordered.first_at
                else ordered.event_at < {{ ad_effects.add_minutes('ordered.first_at', 'designs.window_minutes') }}
            end,
            true
        ) as is_measured,
        designs.is_split
    from ordered
    inner join designs on ordered.experiment_id = designs.experiment_id
),

users as (
    select
        experiment_id,
        user_id,
        count(event_at) < count(*) as lacks_time,
        min(case when is_measured or not is_split then arm end) as arm,
        max(case when is_measured or not is_split then arm end) as other_arm,
        min(event_at) as window_start,
        min(case when is_split and not is_measured then event_at end) as next_impression_at,
        bool_or(case when is_measured then clicked end) as clicked,
        sum(case when is_measured then impressions end) as impressions
    from marked
    group by experiment_id, user_id
)

{% set full_window_end = ad_effects.add_minutes('users.window_start', 'designs.window_minutes') %}

select
    users.experiment_id,
    users.user_id,
    users.arm,
    users.window_start,
    least({{ full_window_end }}, users.next_impression_at) as window_end,
    users.clicked,
    coalesce(users.impressions, 1) as impressions,
    case
        when users.lacks_time and designs.has_times then 'no_exposure_time'
        when users.arm != users.other_arm then 'in_both_arms'
        when listed_arms.arm is null then 'unlisted_arm'
        when not designs.is_split and {{ full_window_end }} > horizon.as_of then 'window_not_ended'
    end as set_aside
from users
inner join designs on users.experiment_id = designs.experiment_id
left join listed_arms on users.experiment_id = listed_arms.experiment_id and users.arm = listed_arms.arm
cross join horizon
