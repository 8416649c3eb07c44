{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}


{% macro generate_alias_name(custom_alias_name, node) -%}
    shop_{{ custom_alias_name or node.name }}
{%- endmacro %}


{#- The package has a macro of this name too, and neither disturbs the other. -#}
{% macro setting(name) -%}
    {{ var('shop_' ~ name) }}
{%- endmacro %}
