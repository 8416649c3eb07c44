{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

{{ ad_effects.after_gate() }}

{% do ad_effects.stop_if(
    "select 'scenarios has ' || count(*) || ' rows, the longest history of ' || max(length(history)) || "
    ~ "' characters. Keep to 1000 rows and 2000 characters.' from " ~ ref('ad_effects__stg_scenarios')
    ~ " having count(*) > 1000 or max(length(history)) > 2000"
) %}

select distinct
    campaigns.campaign_id,
    scenarios.scenario_id,
    scenarios.history
from {{ ref('ad_effects__stg_scenarios') }} as scenarios
cross join {{ ref('ad_effects__campaigns') }} as campaigns
where scenarios.set_aside is null and {{ ad_effects.counts_for('scenarios.campaign_id', 'campaigns.campaign_id') }}
