{{ config(enabled=ad_effects.enabled('creative', python=true), materialized='view') }}

select histories.*
from {{ ref('ad_effects__histories') }} as histories
inner join {{ ref('ad_effects__decision_campaigns') }} as campaigns on histories.campaign_id = campaigns.campaign_id
where campaigns.is_planned
