{{ config(enabled=ad_effects.enabled('any')) }}

{#- Each half's own expectations. -#}
{% set profiles = {
    'targeting': 'ad_effects__experiment_profile',
    'creative': 'ad_effects__creative_profile',
} %}

with input_rows as (
    select * from {{ ref('ad_effects__input_rows') }}
),

rows_read as (
    {% for input in ad_effects.given_inputs() %}
        select
            '{{ input }}' as input,
            {{ 0 if ad_effects.input_specs()[input].may_be_empty else 1 }} as rows_needed,
            count(*) as rows_read
        from {{ ad_effects.input_relation(input) }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

totals as (
    select
        rows_read.input,
        rows_read.rows_needed,
        rows_read.rows_read,
        coalesce(sum(case when input_rows.outcome = 'used' then input_rows.row_count end), 0) as rows_used,
        coalesce(sum(case when input_rows.outcome != 'used' then input_rows.row_count end), 0) as rows_set_aside,
        count(case when input_rows.outcome = 'window_not_ended' then 1 end) > 0 as is_waiting
    from rows_read
    left join input_rows on rows_read.input = input_rows.input
    group by rows_read.input, rows_read.rows_needed, rows_read.rows_read
)

select
    input,
    'rows_read' as expectation,
    {{ ad_effects.as_double('rows_read') }} as observed,
    {{ ad_effects.as_double('rows_needed') }} as min_value,
    {{ ad_effects.as_double('null') }} as max_value,
    'fail' as severity,
    'Rows read: ' || {{ ad_effects.as_text('rows_read') }} || '.' as message,
    'The input is empty. Check the table or file that it points at.' as advice
from totals

union all

select
    input,
    'rows_used' as expectation,
    rows_used as observed,
    -- A holdout in its first window has nothing to count yet, and nothing wrong with it.
    case when is_waiting then 0 else least(rows_needed, rows_read) end as min_value,
    null as max_value,
    'fail' as severity,
    'Rows used: ' || {{ ad_effects.as_text('rows_used') }} || '.' as message,
    'Every row was set aside; ad_effects__input_rows gives the reasons.' as advice
from totals

union all

select
    input,
    'rows_reconcile' as expectation,
    rows_read - rows_used - rows_set_aside as observed,
    0 as min_value,
    0 as max_value,
    'fail' as severity,
    {{ ad_effects.as_text('rows_read') }} || ' rows read, ' || {{ ad_effects.as_text('rows_used') }} || ' used, '
    || {{ ad_effects.as_text('rows_set_aside') }} || ' set aside.' as message,
    'These do not add up, so the input changed during the build. Build again from a table that stays still.' as advice
from totals

union all

select
    input_rows.input,
    'set_aside_' || input_rows.outcome as expectation,
    input_rows.row_count as observed,
    null as min_value,
    -- Merging page views and filtering are what the user asked for, however many rows they take.
    case when input_rows.outcome not in ('same_visit', 'filtered_out') then 0.05 * totals.rows_read end as max_value,
    'review' as severity,
    'Rows set aside as ' || input_rows.outcome || ': ' || {{ ad_effects.as_text('input_rows.row_count') }}
    || ' of ' || {{ ad_effects.as_text('totals.rows_read') }} || '.' as message,
    'That is over 5%. Check that you expect it.' as advice
from input_rows
inner join totals on input_rows.input = totals.input
where input_rows.outcome != 'used'

{% for input in ad_effects.given_inputs() %}
    union all
    {{ ad_effects.expect_no_rows(
        input, 'values_readable', ref('ad_effects__stg_' ~ input), 'unreadable is not null',
        'with a value that cannot be read',
        'Write times as 2026-03-04 15:30:00, numbers as 1234.5 and flags as true or false. '
        ~ "For times spelt another way, set the date format, as in ad_effects_date_format: '%d/%m/%Y %H:%M'.",
        example='unreadable'
    ) }}
{% endfor %}

{% for half, model in profiles.items() if ad_effects.enabled(half) %}
    union all
    select * from {{ ref(model) }}
{% endfor %}
