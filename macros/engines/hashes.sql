{#- A whole number below 2^40 that stands for these values, so that sums of many fit in 64 bits. -#}
{% macro checksum(columns) %}
    {{- return(adapter.dispatch('checksum', 'ad_effects')(columns)) -}}
{% endmacro %}

{% macro default__checksum(columns) -%}
    (abs(hash({{ columns | join(', ') }})) % 1099511627776)
{%- endmacro %}

{#- Hashed twice, because DuckDB combines the columns' hashes too simply for their sums to differ. -#}
{% macro duckdb__checksum(columns) -%}
    cast(hash(hash({{ columns | join(', ') }})) >> 24 as bigint)
{%- endmacro %}

{% macro postgres__checksum(columns) -%}
    (hashtextextended(cast(row({{ columns | join(', ') }}) as text), 0) & 1099511627775)
{%- endmacro %}

{% macro spark__checksum(columns) -%}
    shiftrightunsigned(xxhash64({{ columns | join(', ') }}), 24)
{%- endmacro %}
