def model(dbt, session):
    from ad_effects.adstock.refresh import refresh_fits
    from ad_effects.database import previous_result
    from ad_effects.dbt_log import logging_to_dbt
    from ad_effects.settings import read_settings

    campaigns = dbt.ref("ad_effects__campaigns")
    creatives = dbt.ref("ad_effects__campaign_creatives")
    users = dbt.ref("ad_effects__fit_users")
    events = dbt.ref("ad_effects__fit_events")
    holdouts = dbt.ref("ad_effects__holdouts")
    holdout_users = dbt.ref("ad_effects__holdout_users")
    settings = dbt.ref("ad_effects__settings")

    with logging_to_dbt():
        fits = refresh_fits(
            previous_result(session, dbt.this),
            read_settings(settings),
            holdouts,
            holdout_users,
            campaigns=campaigns,
            creatives=creatives,
            users=users,
            events=events,
        )
    return fits
