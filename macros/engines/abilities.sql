{#- Spark's plain tables can only be replaced whole. -#}
{% macro can_delete_rows() %}
    {{ return(target.type != 'spark') }}
{% endmacro %}


{#- For the tables as large as the impression log. Only these engines are tested to build them incrementally. -#}
{% macro log_materialization() %}
    {{ return('incremental' if target.type in ['duckdb', 'postgres'] else 'table') }}
{% endmacro %}
