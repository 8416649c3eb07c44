{{ config(enabled=ad_effects.enabled('any')) }}

{#- Each model of checks, with whether it runs. All have this table's columns. -#}
{% set sources = {
    'ad_effects__experiment_checks': ad_effects.enabled('targeting'),
    'ad_effects__log_checks': ad_effects.enabled('creative'),
    'ad_effects__fit_checks': ad_effects.enabled('creative', python=true),
    'ad_effects__decision_checks': ad_effects.enabled('creative', python=true),
} %}

{{ ad_effects.after_gate() }}

select
    {{ ad_effects.as_text('null') }} as campaign_id,
    {{ ad_effects.as_text('null') }} as fit_id,
    {{ ad_effects.as_text('null') }} as experiment_id,
    expectation as check_name,
    input as subject,
    status,
    observed as value,
    message
from {{ ref('ad_effects__data_quality') }}
where status != 'pass'

{% for model, runs in sources.items() if runs %}
    union all
    select
        campaign_id,
        fit_id,
        experiment_id,
        check_name,
        subject,
        status,
        value,
        message
    from {{ ref(model) }}
{% endfor %}
