def model(dbt, session):
    from ad_effects.targeting.ctr_model import ctr_predictors, fit_ctr_model

    campaigns = dbt.ref("ad_effects__did_campaigns")
    return fit_ctr_model(ctr_predictors(campaigns.df()))
