def model(dbt, session):
    from ad_effects.decisions.stored import read_campaigns
    from ad_effects.decisions.user_tables import score_users

    campaigns = dbt.ref("ad_effects__decision_campaigns")
    creatives = dbt.ref("ad_effects__decision_creatives")
    draws = dbt.ref("ad_effects__draws")
    histories = dbt.ref("ad_effects__histories_to_score")

    return score_users(read_campaigns(campaigns, creatives, draws), creatives, histories)
