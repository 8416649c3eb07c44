{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    planned.campaign_id,
    planned.fit_id,
    planned.user_id,
    planned.step,
    {{ ad_effects.week_start_date('campaigns.first_week_start', 'planned.week_index') }} as week_start,
    planned.creative_id,
    planned.expected_effect,
    planned.is_exact
from {{ ref('ad_effects__planned_users') }} as planned
inner join {{ ref('ad_effects__decision_campaigns') }} as campaigns on planned.campaign_id = campaigns.campaign_id
