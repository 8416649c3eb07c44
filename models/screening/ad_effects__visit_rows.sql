{{ config(enabled=ad_effects.enabled('creative')) }}

{% set gap = 60 * ad_effects.setting('session_gap_minutes') %}
{% set merge = ad_effects.setting('merge_page_views') %}
{% set in_time_order = 'partition by user_id, set_aside, visit_id order by utc_seconds, is_date, campaign_id' %}

with visits as (
    select
        visits.user_id,
        visits.visit_id,
        visits.campaign_id,
        visits.event_at,
        visits.utc_seconds,
        visits.is_date,
        coalesce(visits.set_aside, excluded_users.reason) as set_aside
    from {{ ref('ad_effects__stg_visits') }} as visits
    left join {{ ref('ad_effects__excluded_users') }} as excluded_users on visits.user_id = excluded_users.user_id
),

with_gaps as (
    select
        *,
        row_number() over ({{ in_time_order }}) as row_in_order,
        case when not is_date then utc_seconds - lag(utc_seconds) over ({{ in_time_order }}) end as gap_seconds
    from visits
),

log_kind as (
    select
        count(*) as untagged_rows,
        {% if merge == 'auto' %}
            2 * count(case when gap_seconds > 0 and gap_seconds <= {{ gap }} then 1 end) > count(*) as is_page_views
        {% else %}
            {{ merge | lower }} as is_page_views
        {% endif %}
    from with_gaps
    where set_aside is null and visit_id is null
),

numbered as (
    select
        with_gaps.*,
        log_kind.is_page_views,
        sum(case
            when with_gaps.visit_id is not null then 0
            when log_kind.is_page_views and with_gaps.gap_seconds <= {{ gap }} then 0
            else 1
        end) over (
            partition by with_gaps.user_id, with_gaps.set_aside, with_gaps.visit_id
            order by with_gaps.row_in_order rows between unbounded preceding and current row
        ) as visit_number
    from with_gaps
    cross join log_kind
),

keyed as (
    select
        *,
        coalesce('id ' || visit_id, 'number ' || {{ ad_effects.as_text('visit_number') }}) as visit_key
    from numbered
)

{% set visit = 'user_id, set_aside, visit_key' %}
select
    user_id,
    visit_id,
    visit_key,
    campaign_id,
    is_date,
    is_page_views,
    min(event_at) over (partition by {{ visit }}) as event_at,
    min(utc_seconds) over (partition by {{ visit }}) as start_seconds,
    max(utc_seconds) over (partition by {{ visit }}) as end_seconds,
    coalesce(set_aside, case when {{ ad_effects.is_repeat(visit, 'row_in_order') }} then 'same_visit' end) as set_aside
from keyed
