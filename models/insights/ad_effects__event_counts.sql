{{ config(enabled=ad_effects.enabled('creative')) }}

with counts as (
    select
        users.campaign_id,
        users.impressions,
        users.visits,
        coalesce(visitors.conversions, 0) as conversions,
        count(*) as users
    from {{ ref('ad_effects__campaign_users') }} as users
    left join {{ ref('ad_effects__visitor_counts') }} as visitors
        on users.campaign_id = visitors.campaign_id and users.user_id = visitors.user_id
    group by users.campaign_id, users.impressions, users.visits, visitors.conversions
),

grouped as (
    {% for event in ['impressions', 'visits', 'conversions'] %}
        select
            campaign_id,
            '{{ event }}' as event,
            cast(least({{ event }}, 6) as integer) as events_per_user,
            cast(sum(users) as bigint) as users,
            cast(sum(users * {{ event }}) as bigint) as events
        from counts
        group by campaign_id, least({{ event }}, 6)
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    *,
    {{ ad_effects.as_double('sum(events) over (partition by campaign_id, event)') }}
    / sum(users) over (partition by campaign_id, event) as campaign_average
from grouped
