{#- dbt.type_float() has 32 bits on DuckDB and Spark. -#}
{% macro type_double() %}
    {{- return(adapter.dispatch('type_double', 'ad_effects')()) -}}
{% endmacro %}

{% macro default__type_double() %}{{ return('double precision') }}{% endmacro %}

{% macro spark__type_double() %}{{ return('double') }}{% endmacro %}


{#- The engine's name for a type, as one of the few families that inputs are read by. -#}
{% macro type_family(dtype) %}
    {% for family, pattern in [
        ('timestamptz', 'timestamp.*with time zone|timestamptz|datetimetz|timestamp_l?tz$'),
        ('timestamp', 'timestamp|datetime'),
        ('date', 'date'),
        ('boolean', 'bool'),
        ('integer', 'u?(tiny|small|big|huge|long)?int(eger|\\d+)?$'),
        ('float', 'double|float|real'),
        ('decimal', 'decimal|numeric|number'),
    ] if modules.re.match(pattern, dtype | lower) %}
        {{ return(family) }}
    {% endfor %}
    {{ return('text') }}
{% endmacro %}


{#- A value from the user's settings as SQL, whatever quotes it holds. -#}
{% macro literal(value) %}
    {%- if value is none -%}
        cast(null as {{ dbt.type_string() }})
    {%- else -%}
        {{- adapter.dispatch('quote_text', 'ad_effects')(value | string) }}
    {%- endif %}
{%- endmacro %}

{% macro default__quote_text(text) -%}
    '{{ dbt.escape_single_quotes(text) }}'
{%- endmacro %}

{#- Spark reads backslashes as escapes, and fills in ${...} before it parses. -#}
{% macro spark__quote_text(text) -%}
    '{{ text | replace('\\', '\\\\') | replace("'", "\\'") | replace('${', '$\\u007B') }}'
{%- endmacro %}


{% macro as_text(expression) -%}
    cast({{ expression }} as {{ dbt.type_string() }})
{%- endmacro %}


{% macro as_double(expression) -%}
    cast({{ expression }} as {{ ad_effects.type_double() }})
{%- endmacro %}
