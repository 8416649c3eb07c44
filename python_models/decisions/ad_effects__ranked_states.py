def model(dbt, session):
    from ad_effects.decisions.states import rank_states
    from ad_effects.decisions.stored import read_campaigns

    campaigns = dbt.ref("ad_effects__decision_campaigns")
    creatives = dbt.ref("ad_effects__decision_creatives")
    draws = dbt.ref("ad_effects__draws")
    states = dbt.ref("ad_effects__wear_states")

    return rank_states(read_campaigns(campaigns, creatives, draws), states)
