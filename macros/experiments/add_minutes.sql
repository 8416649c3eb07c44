{#- dbt.dateadd takes whole units only. -#}
{% macro add_minutes(stamp, minutes) %}
    {{- return(adapter.dispatch('add_minutes', 'ad_effects')(stamp, minutes)) -}}
{% endmacro %}

{% macro default__add_minutes(stamp, minutes) -%}
    ({{ stamp }} + {{ minutes }} * interval '1' minute)
{%- endmacro %}
