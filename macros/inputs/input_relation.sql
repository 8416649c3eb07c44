{#- The demo runs only in the package's own project, and only when no input is set. -#}
{% macro is_demo() %}
    {% for input in ad_effects.input_specs() if var.has_var('ad_effects_' ~ input) %}
        {{ return(false) }}
    {% endfor %}
    {{ return(project_name == 'ad_effects') }}
{% endmacro %}


{#- Reading the var would render its ref(), and make every model that asks depend on the input. -#}
{% macro has_input(input) %}
    {{ return(var.has_var('ad_effects_' ~ input) or (ad_effects.input_specs()[input].demo and ad_effects.is_demo())) }}
{% endmacro %}


{% macro given_inputs() %}
    {% set given = [] %}
    {% for input in ad_effects.input_specs() if ad_effects.has_input(input) %}
        {% do given.append(input) %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}


{% macro input_relation(input) %}
    {% set relation = ref('ad_effects_demo_' ~ input) if ad_effects.is_demo() else var('ad_effects_' ~ input) %}
    {% if ad_effects.is_building() and not relation %}
        {% do ad_effects.stop('The var ad_effects_' ~ input ~ ' is empty. Point it at a table, or remove it.') %}
    {% elif ad_effects.is_building() and '__dbt__cte__' in relation | string %}
        {% do ad_effects.stop(
            'The input ' ~ input ~ ' is an ephemeral model, whose columns cannot be listed. Make it a view.'
        ) %}
    {% endif %}
    {{ return(relation | string) }}
{% endmacro %}
