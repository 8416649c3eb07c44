{#- SQL for a time column: `utc`, the instant, and `is_date`, true where only the day is known.
    A bare date is midnight in ad_effects_time_zone. -#}
{% macro read_time(input, source) %}
    {% if source.type == 'date' %}
        {{ return({'utc': ad_effects.local_to_utc('cast(' ~ source.sql ~ ' as timestamp)'), 'is_date': 'true'}) }}
    {% endif %}

    {% if source.type == 'timestamptz' %}
        {% set stamp, bare, zoned = ad_effects.zoned_to_utc(source.sql), 'false', 'true' %}
    {% elif source.type == 'timestamp' %}
        {% set stamp, bare, zoned = 'cast(' ~ source.sql ~ ' as timestamp)', 'false', 'false' %}
    {% else %}
        {% set stamp, bare, zoned = ad_effects.parse_time(input, source) %}
    {% endif %}

    {#- Spreadsheets and data frames store dates as timestamps at midnight. -#}
    {% if ad_effects.is_building() %}
        {% if ad_effects.all_rows(input, stamp, 'not (' ~ zoned ~ ') and ' ~ ad_effects.is_midnight(stamp)) %}
            {{ return({'utc': ad_effects.local_to_utc(stamp), 'is_date': 'true'}) }}
        {% elif ad_effects.all_rows(input, stamp, 'not (' ~ bare ~ ') and ' ~ ad_effects.is_midnight(ad_effects.to_local(stamp))) %}
            {{ return({'utc': stamp, 'is_date': 'true'}) }}
        {% endif %}
    {% endif %}
    {% if bare == 'false' or ad_effects.setting('time_zone') == 'UTC' %}
        {{ return({'utc': stamp, 'is_date': bare}) }}
    {% endif %}
    {{ return({
        'utc': 'case when ' ~ bare ~ ' then ' ~ ad_effects.local_to_utc(stamp) ~ ' else ' ~ stamp ~ ' end',
        'is_date': bare,
    }) }}
{% endmacro %}


{#- For text or numbers: the timestamp, whether it was a bare date, and whether it named its zone. -#}
{% macro parse_time(input, source) %}
    {% set text = ad_effects.read_text(source) %}
    {% set format = ad_effects.setting('date_format') %}
    {% set format = format.get(input) if format is mapping else format %}
    {% set compact = ad_effects.matches(text, '^(19|20)[0-9]{6}$') %}
    {% set compact_date = ad_effects.try_timestamp(
        'substr(' ~ text ~ ", 1, 4) || '-' || substr(" ~ text ~ ", 5, 2) || '-' || substr(" ~ text ~ ', 7, 2)'
    ) %}

    {% if source.type in ['integer', 'float', 'decimal'] and not format %}
        {% set compact = source.sql ~ ' between 19000101 and 20991231' %}
        {{ return((
            'case when ' ~ compact ~ ' then ' ~ compact_date ~ ' else ' ~ ad_effects.from_epoch(source.sql) ~ ' end',
            '(' ~ compact ~ ')',
            'not (' ~ compact ~ ')',
        )) }}
    {% endif %}

    {#- Engines guess at other spellings, and read 03/04/26 as the year 3, so only ISO 8601 is cast. -#}
    {% set day = '^[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}' %}
    {% set clock = '[T ][0-9]{1,2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?' %}
    {% set naive = ad_effects.matches(text, day ~ '(' ~ clock ~ ')?$') %}
    {% set offset = ad_effects.matches(text, day ~ clock ~ ' ?(Z|UTC|GMT|[+-][0-9]{2}(:?[0-9]{2})?)$') %}
    {% set epoch = ad_effects.matches(text, '^(0|[0-9]{9,19})([.][0-9]+)?$') %}
    {% set formatted = ad_effects.try_format(text, format) if format %}
    {% set stamp %}
        case
            {%- if format %}
            when {{ formatted }} is not null then {{ formatted }}
            {%- endif %}
            when {{ naive }} then {{ ad_effects.try_timestamp(text) }}
            when {{ offset }} then {{ ad_effects.try_zoned_timestamp(text) }}
            when {{ compact }} then {{ compact_date }}
            when {{ epoch }} then {{ ad_effects.from_epoch('cast(' ~ text ~ ' as decimal(28, 6))') }}
        end
    {%- endset %}
    {% set bare = '(' ~ text ~ " not like '%:%' and not " ~ epoch ~ ')' %}
    {% if format %}
        {% set bare = 'case when ' ~ formatted ~ ' is not null then '
            ~ ('false' if modules.re.search('%-?[HITXc]', format) else 'true') ~ ' else ' ~ bare ~ ' end' %}
    {% endif %}
    {{ return((stamp, bare, 'true' if format and '%z' in format else '(' ~ offset ~ ' or ' ~ epoch ~ ')')) }}
{% endmacro %}


{#- From 1973 to 2286, seconds, milliseconds, microseconds and nanoseconds never have the same size. -#}
{% macro from_epoch(number) %}
    {%- set micros -%}
        case
            when {{ number }} between 1e14 and 1e16 then cast({{ number }} as bigint)
            when {{ number }} between 1e11 and 1e13 then cast(cast({{ number }} as {{ ad_effects.type_double() }}) * 1e3 as bigint)
            when {{ number }} between 1e8 and 1e10 then cast(cast({{ number }} as {{ ad_effects.type_double() }}) * 1e6 as bigint)
            when {{ number }} between 1e17 and 9e18 then cast({{ number }} / 1e3 as bigint)
            when {{ number }} = 0 then 0
        end
    {%- endset -%}
    {{ ad_effects.from_microseconds(micros) }}
{%- endmacro %}


{% macro is_midnight(stamp) -%}
    {{ stamp }} = cast(cast({{ stamp }} as date) as timestamp)
{%- endmacro %}


{#- The search ends at the first row that breaks the condition, so ordinary logs are not scanned. -#}
{% macro all_rows(input, stamp, condition) %}
    {{ return(run_query(
        'select 1 as one from ' ~ ad_effects.input_relation(input)
        ~ ' where ' ~ stamp ~ ' is not null and not (' ~ condition ~ ') limit 1'
    ).rows | length == 0) }}
{% endmacro %}
