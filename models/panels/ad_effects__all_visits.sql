{{ config(enabled=ad_effects.enabled('creative')) }}

{{ ad_effects.after_gate() }}

with used_days as (
    select event_day from {{ ref('ad_effects__log_days') }}
    where set_aside is null
),

conversions as (
    select * from {{ ref('ad_effects__conversion_rows') }}
    where
        set_aside is null
        and {{ ad_effects.day_number('event_at') }} in (select used_days.event_day from used_days)
),

visits as (
    select
        user_id,
        visit_key,
        campaign_id,
        event_at,
        is_date
    from {{ ref('ad_effects__visit_rows') }}
    where set_aside is null

    union all

    select
        user_id,
        visit_key,
        campaign_id,
        visit_at as event_at,
        is_date
    from conversions
    where is_own_visit
),

campaign_visits as (
    select
        windows.campaign_id,
        visits.user_id,
        visits.visit_key,
        min(visits.event_at) as event_at,
        min(case when visits.is_date then 1 else 0 end) = 1 as is_date
    from visits
    cross join {{ ref('ad_effects__windows') }} as windows
    where
        {{ ad_effects.counts_for('visits.campaign_id', 'windows.campaign_id') }}
        and {{ ad_effects.day_number('visits.event_at') }} in (select used_days.event_day from used_days)
    group by windows.campaign_id, visits.user_id, visits.visit_key
),

campaign_conversions as (
    select
        windows.campaign_id,
        conversions.user_id,
        conversions.visit_key,
        -- Decimals add up to the same total in any order.
        {{ ad_effects.as_double('sum(cast(conversions.value as decimal(38, 12)))') }} as value
    from conversions
    cross join {{ ref('ad_effects__windows') }} as windows
    where {{ ad_effects.counts_for('conversions.campaign_id', 'windows.campaign_id') }}
    group by windows.campaign_id, conversions.user_id, conversions.visit_key
)

select
    campaign_visits.campaign_id,
    campaign_visits.user_id,
    campaign_visits.event_at,
    campaign_visits.is_date,
    campaign_conversions.visit_key is not null as converted,
    campaign_conversions.value
from campaign_visits
left join campaign_conversions
    on
        campaign_visits.campaign_id = campaign_conversions.campaign_id
        and campaign_visits.user_id = campaign_conversions.user_id
        and campaign_visits.visit_key = campaign_conversions.visit_key
