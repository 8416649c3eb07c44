{#- Text to values. Each `try_` macro gives null for text it cannot read. -#}

{% macro matches(text, pattern) %}
    {{- return(adapter.dispatch('matches', 'ad_effects')(text, pattern)) -}}
{% endmacro %}

{% macro default__matches(text, pattern) -%}
    regexp_matches({{ text }}, '{{ pattern }}')
{%- endmacro %}

{% macro postgres__matches(text, pattern) -%}
    ({{ text }} ~ '{{ pattern }}')
{%- endmacro %}

{% macro spark__matches(text, pattern) -%}
    regexp_like({{ text }}, '{{ pattern }}')
{%- endmacro %}


{% macro try_number(text) %}
    {{- return(adapter.dispatch('try_number', 'ad_effects')(text)) -}}
{% endmacro %}

{% macro default__try_number(text) -%}
    try_cast({{ text }} as {{ ad_effects.type_double() }})
{%- endmacro %}

{% macro postgres__try_number(text) -%}
    case
        when {{ text }} ~ '^[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]{1,2})?$' then {{ ad_effects.as_double(text) }}
    end
{%- endmacro %}


{% macro try_timestamp(text) %}
    {{- return(adapter.dispatch('try_timestamp', 'ad_effects')(text)) -}}
{% endmacro %}

{% macro default__try_timestamp(text) -%}
    try_cast({{ text }} as timestamp)
{%- endmacro %}

{#- PostgreSQL has no forgiving cast, so a day such as 30 February stops the build with its own message. -#}
{% macro postgres__try_timestamp(text) -%}
    cast({{ text }} as timestamp)
{%- endmacro %}

{% macro spark__try_timestamp(text) -%}
    try_cast(replace({{ text }}, '/', '-') as timestamp)
{%- endmacro %}


{#- ISO 8601 with an offset, as a UTC timestamp. -#}
{% macro try_zoned_timestamp(text) %}
    {{- return(adapter.dispatch('try_zoned_timestamp', 'ad_effects')(text)) -}}
{% endmacro %}

{#- DuckDB wants seconds before an offset, and no space. -#}
{% macro default__try_zoned_timestamp(text) -%}
    {{ ad_effects.zoned_to_utc(
        'coalesce(try_cast(' ~ text ~ ' as timestamptz), try_cast(regexp_replace(regexp_replace(' ~ text
        ~ ", ' ([Z+-])', '\\1'), '([T ][0-9]+:[0-9]+)([ Z+-])', '\\1:00\\2') as timestamptz))"
    ) }}
{%- endmacro %}

{% macro postgres__try_zoned_timestamp(text) -%}
    {{ ad_effects.zoned_to_utc('cast(' ~ text ~ ' as timestamptz)') }}
{%- endmacro %}

{% macro spark__try_zoned_timestamp(text) -%}
    {{ ad_effects.try_timestamp('regexp_replace(' ~ text ~ ", '([T ][0-9]+:[0-9]+)([ Z+-])', '$1:00$2')") }}
{%- endmacro %}


{#- `format` is in strptime's notation. -#}
{% macro try_format(text, format) %}
    {{- return(adapter.dispatch('try_format', 'ad_effects')(text, format)) -}}
{% endmacro %}

{% macro default__try_format(text, format) %}
    {%- if ad_effects.is_building() %}
        {%- do ad_effects.stop(
            'ad_effects_date_format works on DuckDB alone. Convert the column in ad_effects_columns, '
            ~ 'with a function of your warehouse.'
        ) %}
    {%- endif -%}
    null
{%- endmacro %}

{% macro duckdb__try_format(text, format) %}
    {%- set parsed = 'try_strptime(' ~ text ~ ', ' ~ ad_effects.literal(format) ~ ')' -%}
    {{ ad_effects.zoned_to_utc(parsed) if '%z' in format else parsed }}
{%- endmacro %}


{#- The session id among a GA4 event's nested parameters. -#}
{% macro ga4_session_id(parameters) %}
    {{- return(adapter.dispatch('ga4_session_id', 'ad_effects')(parameters)) -}}
{% endmacro %}

{% macro default__ga4_session_id(parameters) -%}
    list_filter({{ parameters }}, lambda parameter: parameter.key = 'ga_session_id')[1].value.int_value
{%- endmacro %}

{% macro spark__ga4_session_id(parameters) -%}
    get(filter({{ parameters }}, parameter -> parameter.key = 'ga_session_id'), 0).value.int_value
{%- endmacro %}
