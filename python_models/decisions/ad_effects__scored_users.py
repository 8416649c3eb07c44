def model(dbt, session):
    from ad_effects.decisions.stored import read_campaigns
    from ad_effects.decisions.user_tables import score_users

    dbt.config(materialized="table")
    campaigns = dbt.ref("ad_effects__decision_campaigns")
    creatives = dbt.ref("ad_effects__decision_creatives")
    draws = dbt.ref("ad_effects__draws")
    users = dbt.ref("ad_effects__campaign_users")
    history = dbt.ref("ad_effects__user_creative_weeks")

    return score_users(read_campaigns(campaigns, creatives, draws), users, history)
