{{ config(enabled=ad_effects.enabled('creative', python=true), materialized='view') }}

select histories.*
from {{ ref('ad_effects__histories') }} as histories
{% if ad_effects.groups_users() %}
    inner join {{ ref('ad_effects__user_groups') }} as grouped
        on histories.campaign_id = grouped.campaign_id and histories.user_id = grouped.user_id
    where grouped.user_id = grouped.scored_user_id
{% endif %}
