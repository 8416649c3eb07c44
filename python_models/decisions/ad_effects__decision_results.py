def model(dbt, session):
    from ad_effects.decisions.campaign_tables import all_results
    from ad_effects.decisions.stored import read_campaigns

    decided = dbt.ref("ad_effects__decision_campaigns")
    creatives = dbt.ref("ad_effects__decision_creatives")
    draws = dbt.ref("ad_effects__draws")
    campaigns = dbt.ref("ad_effects__campaigns")
    users = dbt.ref("ad_effects__fit_users")
    events = dbt.ref("ad_effects__fit_events")
    scenarios = dbt.ref("ad_effects__campaign_scenarios")

    return all_results(
        read_campaigns(decided, creatives, draws),
        scenarios,
        campaigns=campaigns,
        creatives=creatives,
        users=users,
        events=events,
    )
