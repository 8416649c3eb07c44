{{ config(enabled=ad_effects.enabled('creative')) }}

with daily_rows as (
    select
        *,
        row_number() over (order by input, campaign_id, event_day, visit_day, set_aside) as row_key
    from {{ ref('ad_effects__daily_rows') }}
),

matched as (
    select
        daily_rows.row_key,
        -- Impressions outside the window still build stock and wearout; only visits must fall inside.
        count(case
            when daily_rows.visit_day is null then 1
            when daily_rows.visit_day >= windows.first_day and daily_rows.visit_day < windows.end_day then 1
        end) as windows_holding
    from daily_rows
    cross join {{ ref('ad_effects__windows') }} as windows
    where
        case
            when daily_rows.input = 'impressions' then daily_rows.campaign_id = windows.campaign_id
            else {{ ad_effects.counts_for('daily_rows.campaign_id', 'windows.campaign_id') }}
        end
    group by daily_rows.row_key
)

select
    daily_rows.input,
    daily_rows.campaign_id,
    daily_rows.event_day,
    daily_rows.row_count,
    coalesce(daily_rows.set_aside, event_days.set_aside, visit_days.set_aside, case
        when matched.row_key is null then 'campaign_without_window'
        when matched.windows_holding = 0 then 'outside_window'
    end) as set_aside
from daily_rows
left join {{ ref('ad_effects__log_days') }} as event_days on daily_rows.event_day = event_days.event_day
left join {{ ref('ad_effects__log_days') }} as visit_days on daily_rows.visit_day = visit_days.event_day
left join matched on daily_rows.row_key = matched.row_key
