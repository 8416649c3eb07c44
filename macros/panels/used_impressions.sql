{#- The impressions that screening kept on `days`, which are rows of ad_effects__used_days. -#}
{% macro used_impressions(days) %}
    select
        impressions.campaign_id,
        impressions.user_id,
        impressions.creative_id,
        {{ ad_effects.days_since('days.first_week_day', 'impressions.event_at') }} as event_day,
        impressions.is_date,
        days.week_index,
        impressions.cost
    from {{ ref('ad_effects__stg_impressions') }} as impressions
    inner join {{ days }} as days
        on impressions.campaign_id = days.campaign_id and {{ ad_effects.day_number('impressions.event_at') }} = days.event_day
    -- For `not exists`, DuckDB would first copy the whole log.
    left join {{ ref('ad_effects__excluded_users') }} as excluded_users on impressions.user_id = excluded_users.user_id
    where
        impressions.set_aside is null
        and excluded_users.user_id is null
        -- This lets the scan skip all earlier days.
        and impressions.event_at >= (select min(starts_at) from {{ days }})
{% endmacro %}
