{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    results.campaign_id,
    results.fit_id,
    results.policy,
    results.outcome,
    {{ ad_effects.week_start_date('campaigns.first_week_start', 'cast(results.week_index as integer)') }}
        as replayed_week,
    cast(results.weeks_ahead as integer) as weeks_ahead,
    results.users,
    results.expected,
    results.q025,
    results.q50,
    results.q975,
    results.gain,
    results.gain_q025,
    results.gain_q50,
    results.gain_q975,
    results.gain_share,
    results.gain_share_q025,
    results.gain_share_q50,
    results.gain_share_q975,
    results.prob_gain,
    results.winners_curse,
    'model-based' as basis
from {{ ref('ad_effects__decision_results') }} as results
inner join {{ ref('ad_effects__decision_campaigns') }} as campaigns on results.campaign_id = campaigns.campaign_id
where results.section = 'policy_comparison'
