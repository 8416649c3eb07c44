{{ config(enabled=ad_effects.enabled('creative')) }}

with conversions as (
    select
        conversions.conversion_number,
        conversions.user_id,
        conversions.visit_id,
        conversions.campaign_id,
        conversions.event_at,
        conversions.utc_seconds,
        conversions.is_date,
        conversions.value,
        coalesce(conversions.set_aside, excluded_users.reason) as set_aside
    from {{ ref('ad_effects__stg_conversions') }} as conversions
    left join {{ ref('ad_effects__excluded_users') }} as excluded_users on conversions.user_id = excluded_users.user_id
),

visits as (
    select * from {{ ref('ad_effects__visit_rows') }}
    where set_aside is null
),

candidates as (
    select
        conversions.conversion_number,
        visits.visit_key,
        visits.campaign_id,
        visits.event_at,
        row_number() over (
            partition by conversions.conversion_number
            order by
                case when conversions.visit_id = visits.visit_id then 0 else 1 end asc,
                visits.start_seconds desc, visits.visit_key asc, visits.campaign_id asc
        ) as preference
    from conversions
    inner join visits on conversions.user_id = visits.user_id
    where
        conversions.set_aside is null
        and coalesce(conversions.campaign_id = visits.campaign_id, true)
        and case
            when conversions.visit_id = visits.visit_id then true
            when conversions.is_date or visits.is_date
                then cast(conversions.event_at as date) = cast(visits.event_at as date)
            else
                conversions.utc_seconds between visits.start_seconds
                and visits.end_seconds + 60 * {{ ad_effects.setting('conversion_gap_minutes') }}
        end
),

linked as (
    select
        conversions.*,
        candidates.campaign_id as visit_campaign_id,
        candidates.event_at as visit_at,
        candidates.visit_key is null as is_own_visit,
        coalesce(
            candidates.visit_key,
            'conversion ' || coalesce(conversions.visit_id, {{ ad_effects.as_text('conversions.utc_seconds') }})
        ) as visit_key
    from conversions
    left join candidates on conversions.conversion_number = candidates.conversion_number and candidates.preference = 1
)

select
    user_id,
    visit_key,
    campaign_id,
    coalesce(campaign_id, visit_campaign_id) as visit_campaign_id,
    event_at,
    coalesce(visit_at, min(event_at) over (partition by user_id, visit_key, set_aside)) as visit_at,
    is_date,
    is_own_visit,
    value,
    set_aside
from linked
