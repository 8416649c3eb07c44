{{ config(enabled=ad_effects.enabled('creative')) }}

with days as (
    select
        daily_rows.input,
        daily_rows.campaign_id,
        daily_rows.event_day,
        {{ ad_effects.week_start_day('daily_rows.event_day') }} as week_day
    from {{ ref('ad_effects__daily_rows') }} as daily_rows
    inner join {{ ref('ad_effects__log_days') }} as log_days on daily_rows.event_day = log_days.event_day
    where daily_rows.set_aside is null and log_days.set_aside is null
),

-- With an as_of, later events still show that the logs were running up to it.
logs as (
    select
        min(event_day) as first_day,
        max(event_day) + 1 as end_day,
        {{ ad_effects.setting_day('as_of') }} as given_as_of
    from {{ ref('ad_effects__log_days') }}
    where coalesce(set_aside, '') != 'outlying_date'
),

{% for input in ['impressions', 'visits'] %}
    weeks_with_{{ input }} as (
        select distinct
            campaign_id,
            week_day
        from days
        where input = '{{ input }}'
    ),
{% endfor %}

shared_weeks as (
    select
        shown.campaign_id,
        min(case when visited.week_day is not null then shown.week_day end) as first_day,
        max(case when visited.week_day is not null then shown.week_day + 7 end) as end_day
    from weeks_with_impressions as shown
    left join weeks_with_visits as visited
        on shown.week_day = visited.week_day and {{ ad_effects.counts_for('visited.campaign_id', 'shown.campaign_id') }}
    group by shown.campaign_id
),

bounds as (
    select
        shared_weeks.campaign_id,
        logs.first_day as logs_first_day,
        logs.end_day as logs_end_day,
        coalesce(logs.given_as_of, logs.end_day) as as_of_day,
        logs.given_as_of,
        coalesce(
            {{ ad_effects.setting_day('start_date', 'shared_weeks.campaign_id') }},
            case when shared_weeks.first_day is not null then greatest(shared_weeks.first_day, logs.first_day) end
        ) as first_day,
        coalesce(
            {{ ad_effects.setting_day('end_date', 'shared_weeks.campaign_id') }} + 1,
            case when shared_weeks.end_day is not null then least(shared_weeks.end_day, logs.end_day) end
        ) as wanted_end_day
    from shared_weeks
    cross join logs
),

cut as (
    select
        *,
        {{ ad_effects.week_start_day('first_day') }} as first_week_day,
        case when given_as_of < wanted_end_day then given_as_of else wanted_end_day end as end_day
    from bounds
)

select
    campaign_id,
    first_week_day,
    first_day,
    end_day,
    {{ ad_effects.week_index('end_day - 1 - first_week_day') }} as weeks,
    as_of_day,
    logs_first_day,
    logs_end_day
from cut
where first_day < end_day
