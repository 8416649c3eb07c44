{#- Each macro takes a column from input_columns() and gives SQL that is null where it cannot be read. -#}

{% macro read_text(source) %}
    {%- set text = 'cast(' ~ source.sql ~ ' as ' ~ dbt.type_string() ~ ')' %}
    {%- if source.type in ['float', 'decimal'] -%}
        {#- One null turns a column of whole ids into floats, and 7.0 must still match 7. -#}
        case
            when {{ source.sql }} = floor({{ source.sql }}) and abs({{ source.sql }}) < 1e37
                then cast(cast({{ source.sql }} as decimal(38, 0)) as {{ dbt.type_string() }})
            when lower({{ text }}) != 'nan' then {{ text }}
        end
    {%- elif source.type == 'text' -%}
        nullif(trim({{ text }}), '')
    {%- else -%}
        {{ text }}
    {%- endif %}
{%- endmacro %}


{#- The value as given, or null where it is one of the usual spellings of "no value". -#}
{% macro read_filled(source) %}
    {%- if source.type == 'text' -%}
        case
            {#- For a list, DuckDB would look every row up, and not only those that it could not read. #}
            when not {{ ad_effects.matches('lower(' ~ ad_effects.read_text(source) ~ ')', '^(null|none|n/?a|#n/a|nan|nat|-)$') }}
                then {{ ad_effects.read_text(source) }}
        end
    {%- elif source.type == 'float' -%}
        nullif({{ source.sql }}, cast('NaN' as {{ ad_effects.type_double() }}))
    {%- else -%}
        {{ source.sql }}
    {%- endif %}
{%- endmacro %}


{% macro read_number(source) %}
    {%- if source.type in ['integer', 'float', 'decimal'] %}
        {%- set number = 'cast(' ~ source.sql ~ ' as ' ~ ad_effects.type_double() ~ ')' %}
    {%- else %}
        {%- set number = ad_effects.try_number(ad_effects.read_text(source)) %}
    {%- endif -%}
    case when abs({{ number }}) < 1e300 then {{ number }} end
{%- endmacro %}


{% macro read_boolean(source) %}
    {%- if source.type == 'boolean' -%}
        {{ source.sql }}
    {%- else -%}
        case
            when lower({{ ad_effects.read_text(source) }}) in ('true', 't', 'yes', 'y', '1', '1.0') then true
            when lower({{ ad_effects.read_text(source) }}) in ('false', 'f', 'no', 'n', '0', '0.0') then false
        end
    {%- endif %}
{%- endmacro %}
