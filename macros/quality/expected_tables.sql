{#- The tables that ad_effects_expectations names, on the `inputs` or the `outputs` side, each with the
    query for its rows. A Python model's own refs are fixed, so it cannot ask for them itself. -#}
{% macro expected_tables(side) %}
    select
        {{ ad_effects.as_text('null') }} as name,
        {{ ad_effects.as_text('null') }} as label,
        {{ ad_effects.as_text('null') }} as query
    from {{ ref('ad_effects__settings') }}
    where 1 = 0
    {%- for name in ad_effects.setting('expectations') %}
        {%- if side == 'inputs' and name in ad_effects.given_inputs() %}
    union all
    select '{{ name }}', '{{ name }}', {{ ad_effects.literal(
        'select * from ' ~ ref('ad_effects__stg_' ~ name) ~ ' where set_aside is null'
    ) }}
        {%- elif side == 'outputs' and name not in ad_effects.input_specs() %}
    union all
    select '{{ name }}', 'ad_effects__{{ name }}', {{ ad_effects.literal('select * from ' ~ ref('ad_effects__' ~ name)) }}
        {%- endif %}
    {%- endfor %}
{% endmacro %}
