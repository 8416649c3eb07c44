{{ config(enabled=ad_effects.enabled('creative')) }}

{% set history = 'partition by weekly.campaign_id, weekly.user_id, weekly.creative_id order by weekly.week_index' %}

with weekly as (
    select
        campaign_id,
        user_id,
        creative_id,
        week_index,
        count(*) as impressions
    from {{ ref('ad_effects__campaign_impressions') }}
    group by campaign_id, user_id, creative_id, week_index
),

with_history as (
    select
        weekly.*,
        sum(weekly.impressions) over ({{ history }} rows between unbounded preceding and current row) as to_date,
        lag(weekly.week_index) over ({{ history }}) as last_week_index
    from weekly
)

select
    with_history.campaign_id,
    with_history.user_id,
    with_history.creative_id,
    {{ ad_effects.week_start_date('campaigns.first_week_start', 'with_history.week_index') }} as week_start,
    with_history.week_index,
    with_history.impressions,
    cast(with_history.to_date as bigint) - with_history.impressions as prior_impressions,
    with_history.week_index - with_history.last_week_index as weeks_since_last_impression
from with_history
inner join {{ ref('ad_effects__campaigns') }} as campaigns on with_history.campaign_id = campaigns.campaign_id
