{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    period,
    creative_id,
    status,
    cast(cap as integer) as cap,
    impressions_saved,
    share_saved,
    spend_saved,
    visits_lost,
    visits_lost_q025,
    visits_lost_q50,
    visits_lost_q975,
    net_saving,
    net_saving_q025,
    net_saving_q50,
    net_saving_q975,
    prob_saving
from {{ ref('ad_effects__decision_results') }}
where section = 'frequency_caps'
