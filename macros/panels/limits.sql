{#- Input past these is refused at the gate. -#}
{% macro limits() %}
    {{ return({'weeks': 520, 'creatives': 2000, 'campaigns': 500}) }}
{% endmacro %}
