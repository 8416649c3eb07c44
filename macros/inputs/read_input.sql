{#- A select of every row of an input under our column names and types. An absent optional column is
    null, and an absent input has no rows. A time column is a UTC timestamp, and comes with
    `<column>_is_date`. `unreadable` names the row's first value that could not be read.
    An event log also has `is_selected`, false where ad_effects_filters or a preset leaves the row out.
    `extra` columns and the condition `where` are SQL on the input as given. -#}
{% macro read_input(input, extra={}, where='true') %}
    {%- set spec = ad_effects.input_specs()[input] %}
    {%- set found = ad_effects.input_columns(input) %}
    {%- set types = {
        'text': dbt.type_string(), 'time': 'timestamp', 'number': ad_effects.type_double(), 'boolean': 'boolean'
    } %}
    {%- set ours = dict(spec.required, **spec.optional) %}
    {%- set parsed = [] %}
    -- depends_on: {{ ref('ad_effects__settings') }}
    select
        {%- for column, kind in ours.items() %}
        {{ column }},
        {%- if kind == 'time' %}
        {{ column }}_is_date,
        {%- endif %}
        {%- if kind != 'text' and column in found %}{% do parsed.append(column) %}{% endif %}
        {%- endfor %}
        {%- if input in ad_effects.event_logs() %}
        is_selected,
        {%- endif %}
        {%- for column in extra %}
        {{ column }},
        {%- endfor %}
        case
            {%- if input in ad_effects.event_logs() %}
            when not is_selected then null
            {%- endif %}
            {%- for column in parsed %}
            {%- set given = ad_effects.read_filled({'sql': column ~ '_as_given', 'type': found[column].type}) %}
            when {{ column }} is null and {{ given }} is not null then '{{ column }} = ' || cast({{ given }} as {{ types.text }})
            {%- endfor %}
            {%- for column in found if ours[column] == 'text' and found[column].type == 'float' %}
            when abs({{ ad_effects.try_number(column) }}) > 9007199254740992
                then '{{ column }} = ' || {{ column }} || ' (stored as a float, which loses digits: store ids as text)'
            {%- endfor %}
            when false then cast(null as {{ types.text }})
        end as unreadable
    from (
        select
            coalesce({{ ad_effects.input_filter(input) }}, false) as is_selected,
        {%- for column, sql in extra.items() %}
            {{ sql }} as {{ column }},
        {%- endfor %}
        {%- for column, kind in ours.items() %}
            {%- set source = found.get(column) %}
            {%- if not source %}
            cast(null as {{ types[kind] }}) as {{ column }}
                {%- if kind == 'time' %}, false as {{ column }}_is_date{% endif %}
            {%- elif kind == 'text' %}
            {{ ad_effects.read_text(source) }} as {{ column }}
            {%- else %}
            {{ source.sql }} as {{ column }}_as_given,
                {%- if kind == 'time' %}
                    {%- set time = ad_effects.read_time(input, source) %}
            {{ time.utc }} as {{ column }},
            {{ time.is_date }} as {{ column }}_is_date
                {%- elif kind == 'number' %}
            {{ ad_effects.read_number(source) }} as {{ column }}
                {%- else %}
            {{ ad_effects.read_boolean(source) }} as {{ column }}
                {%- endif %}
            {%- endif %}
            {{- ',' if not loop.last }}
        {%- endfor %}
        {%- if found %}
        from {{ ad_effects.input_relation(input) }}
        where {{ where }}
        {%- else %}
        from (select 1 as one) as no_input where 1 = 0
        {%- endif %}
    ) as typed
{% endmacro %}
