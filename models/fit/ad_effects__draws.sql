{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    chain,
    draw,
    parameter,
    label,
    value
from {{ ad_effects.stored_fits('draws') }} as stored
