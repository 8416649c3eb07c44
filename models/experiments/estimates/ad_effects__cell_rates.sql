{{ config(enabled=ad_effects.enabled('targeting'), materialized='ephemeral') }}

{% set variances = {
    'identity': 'rate * (1 - rate) / nullif(users, 0)',
    'log': '(1 - rate) / nullif(responders, 0)',
    'logit': '1 / nullif(responders, 0) + 1 / nullif(users - responders, 0)',
} %}

with limits as (
    select
        *,
        {{ ad_effects.wilson_limit('responders', 'users', -1) }} as wilson_low,
        {{ ad_effects.wilson_limit('responders', 'users', 1) }} as wilson_high,
        -- A logarithm cannot reach a count of zero. The interval then opens around half a responder
        -- and stops at 0.0005 of one, the lower limit under Jeffreys' prior.
        5e-1 / nullif(users, 0) as half_rate,
        5e-4 / nullif(users, 0) as least_rate
    from {{ ref('ad_effects__comparison_cells') }}
)

{% for link, variance in variances.items() %}
    {% set center, low, high = {
        'identity': ['rate', 'wilson_low', 'wilson_high'],
        'log': ['greatest(rate, half_rate)', 'greatest(wilson_low, least_rate)', 'wilson_high'],
        'logit': [
            'least(greatest(rate, half_rate), 1 - half_rate)',
            'greatest(wilson_low, least_rate)',
            'least(wilson_high, 1 - least_rate)',
        ],
    }[link] %}
    select
        comparison_id,
        outcome,
        saw_ad,
        is_targeted,
        comparison_users,
        audience_share,
        status_rank,
        '{{ link }}' as scale,
        {{ ad_effects.on_link(link, 'rate') }} as estimate,
        {{ variance }} as variance,
        {{ 'safe_rate_variance' if link == 'identity' else 'null' }} as safe_variance,
        {% for name, limit in [('reach_down', low), ('reach_up', high)] %}
            case
                when is_sparse then abs({{ ad_effects.on_link(link, limit) }} - {{ ad_effects.on_link(link, center) }})
                else {{ ad_effects.z95() }} * sqrt({{ variance }})
            end as {{ name }},
        {% endfor %}
        {{ ad_effects.on_link(link, center) }} as center
    from limits
    {% if not loop.last %}union all{% endif %}
{% endfor %}
