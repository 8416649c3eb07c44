{#- A number for a sentence. -#}
{% macro rounded_text(number, digits=0) -%}
    {{ ad_effects.as_text('cast(' ~ number ~ ' as decimal(38, ' ~ digits ~ '))') }}
{%- endmacro %}


{% macro percent_text(share, digits=1) -%}
    {{ ad_effects.rounded_text('100 * (' ~ share ~ ')', digits) }} || '%'
{%- endmacro %}
