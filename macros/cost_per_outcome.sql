{#- Cost over the outcomes caused, with its interval. An end that could be infinite is null. -#}
{% macro cost_per_outcome(table) %}
    {%- for ours, theirs in [('q025', 'q975'), ('q50', 'q50'), ('q975', 'q025')] %}
        case when {{ table }}.{{ theirs }} > 0 then {{ table }}.cost / {{ table }}.{{ theirs }} end as cost_per_outcome_{{ ours }}
        {{- ',' if not loop.last }}
    {%- endfor %}
{% endmacro %}
