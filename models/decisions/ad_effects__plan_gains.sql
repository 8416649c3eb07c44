{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    outcome,
    users,
    changed_share,
    expected,
    q025,
    q50,
    q975,
    gain,
    gain_q025,
    gain_q50,
    gain_q975,
    gain_share,
    gain_share_q025,
    gain_share_q50,
    gain_share_q975,
    prob_gain,
    'model-based' as basis
from {{ ref('ad_effects__decision_results') }}
where section = 'plan_gains'
