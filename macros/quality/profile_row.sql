{#- The select list of one expectation in a profile. `observed`, `message` and `advice` are SQL.
    The message states what was found, pass or not; the advice is added when it does not pass.
    A null `observed` passes: there was nothing to measure. -#}
{% macro profile_row(input, expectation, observed, message, advice, min_value=none, max_value=none, severity='fail') -%}
    '{{ input }}' as input,
    '{{ expectation }}' as expectation,
    {{ ad_effects.as_double(observed) }} as observed,
    {{ ad_effects.as_double('null' if min_value is none else min_value) }} as min_value,
    {{ ad_effects.as_double('null' if max_value is none else max_value) }} as max_value,
    '{{ severity }}' as severity,
    {{ ad_effects.as_text(message) }} as message,
    {{ ad_effects.as_text(advice) }} as advice
{%- endmacro %}


{#- A whole select that expects no row of `relation` to meet `condition`.
    `problem` and `advice` are plain text; `example` is SQL for a value to quote. -#}
{% macro expect_no_rows(input, expectation, relation, condition, problem, advice, example=none, severity='fail') -%}
    {%- set message -%}
        'Rows ' || {{ ad_effects.literal(problem) }} || ': ' || {{ ad_effects.as_text('count(*)') }}
        {%- if example %} || coalesce(', such as ' || min({{ ad_effects.as_text(example) }}), ''){% endif %} || '.'
    {%- endset -%}
    select {{ ad_effects.profile_row(
        input, expectation, 'count(*)', message, ad_effects.literal(advice), max_value=0, severity=severity
    ) }}
    from {{ relation }}
    where {{ condition }}
{%- endmacro %}
