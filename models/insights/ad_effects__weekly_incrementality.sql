{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    caused.campaign_id,
    caused.fit_id,
    caused.outcome,
    {{ ad_effects.week_start_date('campaigns.first_week_start', 'caused.week_index') }} as week_start,
    caused.week_index,
    caused.observed,
    caused.mean,
    caused.q025,
    caused.q50,
    caused.q975,
    caused.last_touch,
    caused.cost,
    {{ ad_effects.cost_per_outcome('caused') }}
from {{ ref('ad_effects__caused_outcomes') }} as caused
inner join {{ ref('ad_effects__campaigns') }} as campaigns on caused.campaign_id = campaigns.campaign_id
where caused.scope = 'week'
