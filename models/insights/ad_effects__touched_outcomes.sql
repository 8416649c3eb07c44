{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

{% set lookback = ad_effects.setting('last_touch_days') | float %}

with visits as (
    select
        campaign_id,
        user_id,
        event_day,
        is_date,
        week_index,
        count(*) as visits,
        count(case when converted then 1 end) as conversions,
        sum(case when converted then cast(value as decimal(38, 6)) end) as value
    from {{ ref('ad_effects__campaign_visits') }}
    group by campaign_id, user_id, event_day, is_date, week_index
),

touches as (
    select
        visits.*,
        impressions.creative_id,
        row_number() over (
            partition by visits.campaign_id, visits.user_id, visits.event_day, visits.is_date
            order by impressions.event_day desc, impressions.creative_id asc
        ) as recency
    from visits
    left join {{ ref('ad_effects__campaign_impressions') }} as impressions
        on
            visits.campaign_id = impressions.campaign_id
            and visits.user_id = impressions.user_id
            and visits.event_day >= impressions.event_day
            and visits.event_day - {{ lookback }} <= impressions.event_day
)

{% for outcome in ['visits', 'conversions', 'value'] %}
    select
        campaign_id,
        '{{ outcome }}' as outcome,
        week_index,
        creative_id,
        {{ ad_effects.as_double('coalesce(sum(' ~ outcome ~ '), 0)') }} as observed
    from touches
    where recency = 1
    group by campaign_id, week_index, creative_id
    {{ 'union all' if not loop.last }}
{% endfor %}
