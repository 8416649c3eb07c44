{{ config(enabled=ad_effects.enabled('creative')) }}

{% set no_day = 'cast(null as integer)' %}

with all_rows as (
    select
        'impressions' as input,
        impressions.campaign_id,
        {{ ad_effects.day_number('impressions.event_at') }} as event_day,
        {{ no_day }} as visit_day,
        coalesce(impressions.set_aside, excluded_users.reason) as set_aside
    from {{ ref('ad_effects__stg_impressions') }} as impressions
    left join {{ ref('ad_effects__excluded_users') }} as excluded_users on impressions.user_id = excluded_users.user_id

    union all

    select
        'visits' as input,
        campaign_id,
        {{ ad_effects.day_number('event_at') }} as event_day,
        {{ ad_effects.day_number('event_at') }} as visit_day,
        set_aside
    from {{ ref('ad_effects__visit_rows') }}

    union all

    select
        'conversions' as input,
        visit_campaign_id as campaign_id,
        {{ ad_effects.day_number('event_at') }} as event_day,
        {{ ad_effects.day_number('visit_at') }} as visit_day,
        set_aside
    from {{ ref('ad_effects__conversion_rows') }}

    union all

    select
        'users' as input,
        audience.campaign_id,
        {{ no_day }} as event_day,
        {{ no_day }} as visit_day,
        coalesce(audience.set_aside, excluded_users.reason) as set_aside
    from {{ ref('ad_effects__stg_users') }} as audience
    left join {{ ref('ad_effects__excluded_users') }} as excluded_users on audience.user_id = excluded_users.user_id

    union all

    select
        'creatives' as input,
        campaign_id,
        {{ no_day }} as event_day,
        {{ no_day }} as visit_day,
        set_aside
    from {{ ref('ad_effects__stg_creatives') }}
)

select
    input,
    campaign_id,
    event_day,
    visit_day,
    set_aside,
    count(*) as row_count
from all_rows
group by input, campaign_id, event_day, visit_day, set_aside
