{#- Rows of ad_effects__data_quality for the `input` or the `output` side. With Python models off,
    SQL compares the profile with its bounds in place of Great Expectations. -#}
{% macro quality_results(side) %}
    select
        input,
        expectation,
        case when is_met then 'pass' else severity end as status,
        observed,
        coalesce(message, '') || case when is_met then '' else coalesce(' ' || advice, '') end as message
    {%- if ad_effects.enabled('any', python=true) %}
    from {{ ref('ad_effects__' ~ side ~ '_expectations') }}
    {%- else %}
    from (
        select *, not coalesce(observed < min_value or observed > max_value, false) as is_met
        from {{ ref('ad_effects__' ~ side ~ '_profile') }}
    ) as judged
    union all
    select label, 'own_expectations_run', 'review', null, 'Your expectations need Python models, so they did not run.'
    from {{ ref('ad_effects__expected_' ~ side ~ 's') }}
    {%- endif %}
{% endmacro %}


{#- The gate reads ad_effects__data_quality, so what is learnt after it can only be added by a hook. -#}
{% macro add_to_data_quality(results) %}
    {% set data_quality = ref('ad_effects__data_quality') %}
    {% if ad_effects.can_delete_rows() %}
        {% if ad_effects.is_building() %}
            {% do run_query('delete from ' ~ data_quality ~ ' where ' ~ ad_effects.is_output_row()) %}
        {% endif %}
    insert into {{ data_quality }} select * from {{ results }}
    {% else %}
    insert overwrite {{ data_quality }} {{ ad_effects.quality_results('input') }} union all select * from {{ results }}
    {% endif %}
{% endmacro %}


{% macro is_output_row() -%}
    substr(input, 1, 12) = 'ad_effects__'
{%- endmacro %}
