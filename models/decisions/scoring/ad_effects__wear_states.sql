{{ config(enabled=ad_effects.groups_users()) }}

select
    campaign_id,
    creative_id,
    seen,
    gap
from {{ ref('ad_effects__user_wear') }}

{% for creative in ['creative_id', 'null as creative_id'] %}
    union distinct

    select
        campaign_id,
        {{ creative }},
        0 as seen,
        0 as gap
    from {{ ref('ad_effects__decision_creatives') }}
{% endfor %}
