{#- One section of the stored fits. -#}
{% macro stored_fits(section) %}
    {%- set stored = ref('ad_effects__stored_fits') %}
    {%- if ad_effects.is_building() and not load_relation(stored) %}
        {%- do ad_effects.stop(
            'No fit is stored yet. Build once with tag:ad_effects_fit selected, '
            ~ 'or leave out all that needs it with --exclude tag:ad_effects_fit+'
        ) %}
    {%- endif -%}
    (select * from {{ stored }} where section = '{{ section }}')
{%- endmacro %}
