{{ config(enabled=ad_effects.enabled('creative')) }}

{{ ad_effects.after_gate() }}

with windows as (
    select * from {{ ref('ad_effects__windows') }}
),

impression_days as (
    select * from {{ ref('ad_effects__screened_rows') }}
    where input = 'impressions'
),

openings as (
    select
        windows.campaign_id,
        {{ ad_effects.as_double(
            'sum(case when impression_days.event_day <= windows.logs_first_day + 1 then impression_days.row_count else 0 end)'
        ) }} / 2 / sum(impression_days.row_count)
        * (max(impression_days.event_day) - min(impression_days.event_day) + 1) as opening_pace
    from windows
    inner join impression_days on windows.campaign_id = impression_days.campaign_id
    where impression_days.set_aside is null
    group by windows.campaign_id
),

findings as (
    select
        campaign_id,
        'already_running' as check_name,
        'impressions' as subject,
        opening_pace as value,
        'Ads were at full pace when the logs began, so the campaign may have started earlier. If it did, '
        || 'first impressions in the log were not the first, and wearout is misjudged: add the earlier impressions.'
            as message
    from openings
    where opening_pace >= 0.5

    union all

    select
        campaign_id,
        'no_window' as check_name,
        'impressions' as subject,
        sum(row_count) as value,
        'No week has both impressions and visits for this campaign, so it was left out. '
        || 'Check its dates and campaign_id in both logs.' as message
    from impression_days
    where set_aside = 'campaign_without_window'
    group by campaign_id

    union all

    select
        campaign_id,
        'window_beyond_logs' as check_name,
        'impressions' as subject,
        greatest(logs_first_day - first_day, end_day - logs_end_day) as value,
        'The window holds a week or more that the logs do not reach, which counts as time with no events. '
        || 'Check ad_effects_start_date and ad_effects_end_date.' as message
    from windows
    where greatest(logs_first_day - first_day, end_day - logs_end_day) >= 7

    union all

    select
        null as campaign_id,
        'page_views_merged' as check_name,
        'visits' as subject,
        count(*) as value,
        'The rows of visits look like page views, so those within {{ ad_effects.setting('session_gap_minutes') }} '
        || 'minutes of the last were merged into one visit. Give visit_id, or set ad_effects_merge_page_views '
        || 'to false, to change that.' as message
    from {{ ref('ad_effects__visit_rows') }}
    where is_page_views and visit_id is null and set_aside = 'same_visit'
    having count(*) > 0

    union all

    select
        null as campaign_id,
        'conversions_without_visit' as check_name,
        'conversions' as subject,
        count(case when is_own_visit then 1 end) as value,
        'Over 5% of conversions have no visit shortly before them, so each counts as a visit of its own. '
        || 'Check visit_id, ad_effects_time_zone and ad_effects_conversion_gap_minutes.' as message
    from {{ ref('ad_effects__conversion_rows') }}
    where set_aside is null
    having count(case when is_own_visit then 1 end) > 0.05 * count(*)

    union all

    select
        campaign_id,
        'every_visit_converts' as check_name,
        'conversions' as subject,
        count(*) as value,
        'Every visit converted, so conversions say nothing of their own. If both inputs are one export, '
        || 'tell their rows apart with ad_effects_filters.' as message
    from {{ ref('ad_effects__campaign_visits') }}
    group by campaign_id
    having count(*) >= 20 and count(*) = count(case when converted then 1 end)
)

select
    campaign_id,
    {{ ad_effects.as_text('null') }} as fit_id,
    {{ ad_effects.as_text('null') }} as experiment_id,
    check_name,
    subject,
    'review' as status,
    {{ ad_effects.as_double('value') }} as value,
    message
from findings
