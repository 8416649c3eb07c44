def model(dbt, session):
    from ad_effects.decisions.stored import read_campaigns
    from ad_effects.decisions.user_tables import plan_users

    campaigns = dbt.ref("ad_effects__decision_campaigns")
    creatives = dbt.ref("ad_effects__decision_creatives")
    draws = dbt.ref("ad_effects__draws")
    histories = dbt.ref("ad_effects__histories_to_plan")

    planned = read_campaigns(campaigns.filter("is_planned"), creatives, draws)
    return plan_users(planned, creatives, histories)
