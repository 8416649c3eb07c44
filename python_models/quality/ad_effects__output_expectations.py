def model(dbt, session):
    from ad_effects.quality import judge
    from ad_effects.settings import read_settings

    profile = dbt.ref("ad_effects__output_profile")
    tables = dbt.ref("ad_effects__expected_outputs")
    settings = dbt.ref("ad_effects__settings")

    return judge(session, profile=profile, tables=tables, settings=read_settings(settings))
