{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    results.campaign_id,
    results.fit_id,
    results.policy,
    results.creative_id,
    {{ ad_effects.week_start_date('campaigns.first_week_start', 'cast(results.week_index as integer)') }}
        as replayed_week,
    results.impressions,
    results.share,
    results.spend
from {{ ref('ad_effects__decision_results') }} as results
inner join {{ ref('ad_effects__decision_campaigns') }} as campaigns on results.campaign_id = campaigns.campaign_id
where results.section = 'policy_mix'
