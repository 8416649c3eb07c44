{{ config(enabled=ad_effects.enabled('creative')) }}

with days as (
    select
        event_day,
        sum(row_count) as events
    from {{ ref('ad_effects__daily_rows') }}
    where set_aside is null and event_day is not null
    group by event_day
),

with_gaps as (
    select
        *,
        case when event_day - lag(event_day) over (order by event_day) > 365 then 1 else 0 end as follows_gap
    from days
),

-- A stretch is a run of days that no silence of over a year breaks.
with_stretches as (
    select
        *,
        sum(follows_gap) over (order by event_day rows between unbounded preceding and current row) as stretch
    from with_gaps
),

stretches as (
    select
        stretch,
        count(*) as active_days,
        sum(events) as events,
        min(event_day) as first_day,
        max(event_day) as last_day
    from with_stretches
    group by stretch
),

main_stretch as (
    select * from stretches
    order by active_days desc, events desc, stretch desc
    limit 1
),

judged as (
    select
        with_stretches.event_day,
        stretches.stretch != main_stretch.stretch and (
            (stretches.active_days <= 7 and stretches.events < 0.01 * main_stretch.events)
            or greatest(stretches.first_day - main_stretch.last_day, main_stretch.first_day - stretches.last_day) > 3650
        ) as is_outlying
    from with_stretches
    inner join stretches on with_stretches.stretch = stretches.stretch
    cross join main_stretch
)

select
    event_day,
    case
        when is_outlying then 'outlying_date'
        when event_day >= {{ ad_effects.setting_day('as_of') }} then 'after_as_of'
    end as set_aside
from judged
