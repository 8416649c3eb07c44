{#- Spark's plain tables can only be replaced whole. -#}
{% macro can_delete_rows() %}
    {{ return(target.type != 'spark') }}
{% endmacro %}


{#- The incremental panels are tested on these engines. Others build them whole. -#}
{% macro panel_materialization() %}
    {{ return('incremental' if target.type in ['duckdb', 'postgres'] else 'table') }}
{% endmacro %}
