{#- For the first model past staging: it waits for the quality gate, and refuses data that failed
    even when it is selected without the gate. -#}
{% macro after_gate() %}
    -- depends_on: {{ ref('ad_effects__quality_gate') }}
    {% do ad_effects.stop_on_failures(ref('ad_effects__data_quality'), 'not ' ~ ad_effects.is_output_row()) %}
{% endmacro %}


{% macro stop_on_failures(results, condition='true') %}
    {% do ad_effects.stop_if(
        "select input || ': ' || message from " ~ results ~ " where status = 'fail' and " ~ condition
        ~ ' order by input, expectation'
    ) %}
{% endmacro %}
