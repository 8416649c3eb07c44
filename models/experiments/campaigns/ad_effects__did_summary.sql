{{ config(enabled=ad_effects.enabled('targeting')) }}

{% set columns = [
    'ad_rate_targeted', 'control_rate_targeted', 'ad_rate_untargeted', 'control_rate_untargeted'
] + ad_effects.campaign_lifts() %}

{% set aggregates = {'mean': 'avg(%s)', 'median': 'percentile_cont(0.5) within group (order by %s)'} %}

{% for statistic, aggregate in aggregates.items() %}
    select
        outcome_role,
        '{{ statistic }}' as statistic,
        {% for column in columns %}
            {{ aggregate % column }} as {{ column }},
        {% endfor %}
        count(*) as campaigns
    from {{ ref('ad_effects__did_campaigns') }}
    group by outcome_role
    {% if not loop.last %}union all{% endif %}
{% endfor %}
