{#- True while models are being built, as opposed to parsed, compiled or documented. -#}
{% macro is_building() %}
    {{ return(execute and flags.WHICH in ['run', 'build', 'retry', 'show']) }}
{% endmacro %}


{#- Fails the model with this message alone: no SQL and no stack of macros. -#}
{% macro stop(message) %}
    {% do exceptions.raise_fail_fast_error(message) %}
{% endmacro %}


{#- Fails the model, and leaves its old table, if the query returns rows. Its first column is the message. -#}
{% macro stop_if(query) %}
    {% if ad_effects.is_building() %}
        {% set messages = run_query(query).columns[0].values() %}
        {% if messages %}
            {% do ad_effects.stop(messages | join('\n')) %}
        {% endif %}
    {% endif %}
{% endmacro %}
