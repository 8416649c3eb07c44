{#- The user ids that stand for nobody. -#}
{% macro placeholder_users() %}
    {% set listed = ad_effects.setting('placeholder_users') %}
    {% set placeholders = listed | list if listed is not none else [
        '-1', '00000000-0000-0000-0000-000000000000', '(not set)', 'null', 'none', 'nan', 'undefined', 'unknown'
    ] %}
    {% for input in ad_effects.event_logs() %}
        {% do placeholders.extend(ad_effects.preset(input).get('placeholder_users', [])) %}
    {% endfor %}
    {{ return(placeholders) }}
{% endmacro %}
