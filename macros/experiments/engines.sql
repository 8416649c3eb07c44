{#- dbt.dateadd takes whole units only. -#}
{% macro add_minutes(stamp, minutes) %}
    {{- return(adapter.dispatch('add_minutes', 'ad_effects')(stamp, minutes)) -}}
{% endmacro %}

{% macro default__add_minutes(stamp, minutes) -%}
    ({{ stamp }} + {{ minutes }} * interval '1' minute)
{%- endmacro %}


{#- A small stand-in for a pair of ids, for finding the pairs that may repeat. A collision only sends
    a row the slow way. -#}
{% macro pair_hash(first, second) %}
    {{- return(adapter.dispatch('pair_hash', 'ad_effects')(first, second)) -}}
{% endmacro %}

{% macro default__pair_hash(first, second) -%}
    md5({{ first }} || {{ second }})
{%- endmacro %}

{% macro duckdb__pair_hash(first, second) -%}
    hash({{ first }}, {{ second }})
{%- endmacro %}
