{{ config(enabled=ad_effects.enabled('creative')) }}

{% set listed = ad_effects.setting('placeholder_users') %}
{% set placeholders = ad_effects.placeholder_users() %}
{% set max_events = ad_effects.setting('max_user_events') %}
{% set usual_max_events = 5000 %}

with activity as (
    select
        user_id,
        greatest(impressions, visits, conversions) as events
    from {{ ref('ad_effects__user_activity') }}
),

ordinary as (
    select
        coalesce(avg(events), 0) as mean_events,
        coalesce(max(events), 0) as most_events,
        count(case when length(user_id) = 1 and user_id between '1' and '9' then 1 end) as small_ids
    from activity
    where events <= {{ usual_max_events }} and user_id not in ('0', '-1')
),

judged as (
    select
        activity.user_id,
        activity.events,
        case
            {% for placeholder in placeholders %}
                when lower(activity.user_id) = {{ ad_effects.literal(placeholder | lower) }} then 'placeholder_user'
            {% endfor %}
            {% if listed is none %}
                -- Ad servers log everyone without a cookie as 0, but where users are numbered, 0 is just the first.
                when
                    activity.user_id = '0'
                    and (ordinary.small_ids = 0 or activity.events > greatest(20, 2 * ordinary.most_events))
                    then 'placeholder_user'
            {% endif %}
            {% if max_events is none %}
                when activity.events > greatest({{ usual_max_events }}, 100 * ordinary.mean_events) then 'bot'
            {% else %}
                when activity.events > {{ max_events }} then 'bot'
            {% endif %}
        end as reason
    from activity
    cross join ordinary
)

select * from judged
where reason is not null
