{{ config(enabled=ad_effects.enabled('creative', python=true), materialized='ephemeral') }}

select
    campaign_id,
    user_id,
    creative_id,
    week_index,
    impressions
from {{ ref('ad_effects__user_creative_weeks') }}

union all

select
    campaign_id,
    user_id,
    null as creative_id,
    1 as week_index,
    impressions
from {{ ref('ad_effects__campaign_users') }}
