{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    results.campaign_id,
    results.fit_id,
    scenarios.scenario_id,
    results.history,
    results.creative_id,
    results.status,
    results.expected_effect,
    results.effect_q025,
    results.effect_q50,
    results.effect_q975,
    results.prob_best,
    results.expected_effect = max(results.expected_effect) over (
        partition by results.campaign_id, results.history
    ) as is_best,
    results.visits,
    results.visits_q025,
    results.visits_q50,
    results.visits_q975,
    results.visits_without,
    results.conversions,
    results.conversions_q025,
    results.conversions_q50,
    results.conversions_q975,
    results.conversions_without
from {{ ref('ad_effects__decision_results') }} as results
inner join {{ ref('ad_effects__campaign_scenarios') }} as scenarios
    on results.campaign_id = scenarios.campaign_id and results.history = scenarios.history
where results.section = 'what_ifs'
