{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

{% set is_grouped = ad_effects.groups_users() %}

select
    scored.campaign_id,
    scored.fit_id,
    {{ 'grouped' if is_grouped else 'scored' }}.user_id,
    scored.creative_id,
    scored.expected_effect{{ ' + grouped.extra_effect as expected_effect' if is_grouped }},
    scored.prob_best,
    scored.runner_up_id,
    scored.is_close_call,
    scored.limited_by,
    campaigns.as_of
from {{ ref('ad_effects__scored_users') }} as scored
inner join {{ ref('ad_effects__decision_campaigns') }} as campaigns on scored.campaign_id = campaigns.campaign_id
{% if is_grouped %}
    inner join {{ ref('ad_effects__user_groups') }} as grouped
        on scored.campaign_id = grouped.campaign_id and scored.user_id = grouped.scored_user_id
{% endif %}
where scored.user_id is not null
