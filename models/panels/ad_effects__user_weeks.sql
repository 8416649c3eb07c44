{{ config(enabled=ad_effects.enabled('creative'), materialized='view') }}

{% set earlier_weeks %}
    partition by campaign_users.campaign_id, campaign_users.user_id
    order by weeks.week_index rows between unbounded preceding and 1 preceding
{% endset %}
{% set panel_week -%}
    case when impressions.event_day < campaigns.observed_from then 0 else impressions.week_index end
{%- endset %}

with campaigns as (
    select * from {{ ref('ad_effects__campaigns') }}
),

numbers as (
    {{ dbt.generate_series(ad_effects.limits().weeks + 1) }}
),

-- Week 0 stands for all the time before the window.
weeks as (
    select
        campaigns.campaign_id,
        campaigns.first_week_start,
        cast(numbers.generated_number - 1 as integer) as week_index
    from campaigns
    cross join numbers
    where numbers.generated_number - 1 <= campaigns.weeks
),

shown as (
    select
        impressions.campaign_id,
        impressions.user_id,
        {{ panel_week }} as panel_week,
        count(*) as impressions,
        max(impressions.week_index) as last_week_index
    from {{ ref('ad_effects__campaign_impressions') }} as impressions
    inner join campaigns on impressions.campaign_id = campaigns.campaign_id
    where impressions.event_day < campaigns.observed_to
    group by impressions.campaign_id, impressions.user_id, {{ panel_week }}
),

visited as (
    select
        campaign_id,
        user_id,
        week_index,
        count(*) as visits,
        count(case when converted then 1 end) as conversions
    from {{ ref('ad_effects__campaign_visits') }}
    group by campaign_id, user_id, week_index
),

panel as (
    select
        campaign_users.campaign_id,
        campaign_users.user_id,
        {{ ad_effects.week_start_date('weeks.first_week_start', 'weeks.week_index') }} as week_start,
        weeks.week_index,
        coalesce(shown.impressions, 0) as impressions,
        coalesce(visited.visits, 0) as visits,
        coalesce(visited.conversions, 0) as conversions,
        cast(coalesce(sum(shown.impressions) over ({{ earlier_weeks }}), 0) as bigint) as prior_impressions,
        weeks.week_index - max(shown.last_week_index) over ({{ earlier_weeks }}) as weeks_since_last_impression
    from {{ ref('ad_effects__campaign_users') }} as campaign_users
    inner join weeks on campaign_users.campaign_id = weeks.campaign_id
    left join shown
        on
            campaign_users.campaign_id = shown.campaign_id
            and campaign_users.user_id = shown.user_id
            and weeks.week_index = shown.panel_week
    left join visited
        on
            campaign_users.campaign_id = visited.campaign_id
            and campaign_users.user_id = visited.user_id
            and weeks.week_index = visited.week_index
)

select * from panel
where week_index >= 1
