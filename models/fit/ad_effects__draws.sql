{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    campaign_id,
    fit_id,
    chain,
    draw,
    parameter,
    label,
    value
from {{ ref('ad_effects__stored_fits') }}
where section = 'draws'
