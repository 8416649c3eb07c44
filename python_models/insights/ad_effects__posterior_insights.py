def model(dbt, session):
    from ad_effects.adstock.insights import all_insights
    from ad_effects.settings import read_settings

    fits = dbt.ref("ad_effects__fits")
    draws = dbt.ref("ad_effects__draws")
    campaigns = dbt.ref("ad_effects__campaigns")
    creatives = dbt.ref("ad_effects__campaign_creatives")
    users = dbt.ref("ad_effects__fit_users")
    events = dbt.ref("ad_effects__fit_events")
    settings = dbt.ref("ad_effects__settings")

    return all_insights(
        fits,
        draws,
        read_settings(settings)["seed"],
        campaigns=campaigns,
        creatives=creatives,
        users=users,
        events=events,
    )
