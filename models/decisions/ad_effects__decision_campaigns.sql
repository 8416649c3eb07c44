{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

{% set plans = ad_effects.setting('plans') %}

with outcomes as (
    select
        campaign_id,
        count(*) as visits,
        count(case when converted then 1 end) as conversions,
        -- Summed as decimals, so that the order of the rows cannot change the last digit.
        {{ ad_effects.as_double('sum(cast(value as decimal(38, 6)))') }} / nullif(count(value), 0) as average_value
    from {{ ref('ad_effects__campaign_visits') }}
    group by campaign_id
),

valued as (
    select
        *,
        {{ ad_effects.number_setting('visit_value') }} as visit_value,
        case
            when conversions > 0 then coalesce({{ ad_effects.number_setting('conversion_value') }}, average_value)
        end as conversion_value
    from outcomes
)

select
    campaigns.campaign_id,
    fits.fit_id,
    fits.timing,
    campaigns.users,
    campaigns.first_week_start,
    campaigns.as_of,
    campaigns.as_of_week_index,
    {{ ad_effects.literal(ad_effects.setting('time_zone')) }} as time_zone,
    valued.visit_value,
    valued.conversion_value,
    (valued.visits * coalesce(valued.visit_value, 0) + valued.conversions * coalesce(valued.conversion_value, 0))
    / campaigns.users / (campaigns.observed_to - campaigns.observed_from) * 7 as weekly_value,
    {{ ad_effects.number_setting('exploration_share') }} as exploration_share,
    {{ 'campaigns.users <= 100000' if plans == 'auto' else plans is true }} as is_planned,
    {{ ad_effects.setting('plan_weeks') | int }} as plan_weeks,
    {{ ad_effects.setting('plan_per_week') | int }} as plan_per_week,
    {{ ad_effects.setting('seed') | int }} as seed
from {{ ref('ad_effects__campaigns') }} as campaigns
inner join {{ ref('ad_effects__fits') }} as fits on campaigns.campaign_id = fits.campaign_id
left join valued on campaigns.campaign_id = valued.campaign_id
where fits.verdict != 'fail'
