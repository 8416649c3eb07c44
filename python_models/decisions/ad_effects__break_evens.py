def model(dbt, session):
    from ad_effects.decisions.break_evens import all_break_evens
    from ad_effects.decisions.stored import read_campaigns

    decided = dbt.ref("ad_effects__decision_campaigns")
    creatives = dbt.ref("ad_effects__decision_creatives")
    draws = dbt.ref("ad_effects__draws")
    campaigns = dbt.ref("ad_effects__campaigns")
    users = dbt.ref("ad_effects__fit_users")
    events = dbt.ref("ad_effects__fit_events")
    groups = dbt.ref("ad_effects__fit_user_groups")

    return all_break_evens(
        read_campaigns(decided, creatives, draws),
        groups,
        campaigns=campaigns,
        creatives=creatives,
        users=users,
        events=events,
    )
