{#- The tables that ad_effects_expectations names, on the `inputs` or the `outputs` side, each with the
    query for the rows to judge. A Python model's own refs are fixed, so it cannot ask for them itself. -#}
{% macro expected_tables(side) %}
    select
        {{ ad_effects.as_text('null') }} as name,
        {{ ad_effects.as_text('null') }} as label,
        cast(null as bigint) as row_count,
        {{ ad_effects.as_text('null') }} as query
    from {{ ref('ad_effects__settings') }}
    where 1 = 0
    {%- for name in ad_effects.setting('expectations') %}
        {%- if side == 'inputs' and name in ad_effects.given_inputs() %}
    union all
    {{ ad_effects.expected_table(name, name, ref('ad_effects__stg_' ~ name), 'set_aside is null') }}
        {%- elif side == 'outputs' and name not in ad_effects.input_specs() %}
    union all
    {{ ad_effects.expected_table(name, 'ad_effects__' ~ name, ref('ad_effects__' ~ name), 'true') }}
        {%- endif %}
    {%- endfor %}
{% endmacro %}


{#- Ordering by a checksum picks the same sample in any row order. -#}
{% macro expected_table(name, label, relation, condition) %}
    {%- set rows = 'from ' ~ relation ~ ' where ' ~ condition %}
    {%- set columns = run_query('select * ' ~ rows ~ ' and 1 = 0').column_names if ad_effects.is_building() else ['1'] %}
    {%- set columns = columns | reject('eq', 'part_key') | list %}
    select '{{ name }}', '{{ label }}', count(*), {{ ad_effects.literal(
        'select ' ~ columns | join(', ') ~ ' ' ~ rows ~ ' order by ' ~ ad_effects.checksum(columns)
        ~ ' limit ' ~ ad_effects.setting('expectation_rows') | int
    ) }}
    {{ rows }}
{% endmacro %}
