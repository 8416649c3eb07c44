{{ config(enabled=ad_effects.enabled('any')) }}

{#- Screening sets aside more of these inputs' rows than staging does. -#}
{% set screened = ad_effects.event_logs() + ['users', 'creatives'] %}

{% for input in ad_effects.given_inputs() %}
    select
        '{{ input }}' as input,
        coalesce(set_aside, 'used') as outcome,
        {% if input in screened %}
            cast(sum(row_count) as bigint) as row_count
        from {{ ref('ad_effects__screened_rows') }}
        where input = '{{ input }}'
        {% elif input == 'exposures' %}
            cast(sum(row_count) as bigint) as row_count
        from {{ ref('ad_effects__exposure_rows') }}
        {% else %}
            cast(count(*) as bigint) as row_count
        from {{ ref('ad_effects__stg_' ~ input) }}
        {% endif %}
    group by set_aside
    {% if not loop.last %}union all{% endif %}
{% endfor %}
