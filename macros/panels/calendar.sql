{#- Days and weeks are counted from a fixed anchor, because engines disagree about both. -#}

{#- Whole days from 1970-01-01 to a timestamp. -#}
{% macro day_number(stamp) -%}
    cast(floor({{ ad_effects.epoch_seconds(stamp) }} / 86400) as integer)
{%- endmacro %}


{% macro day_to_date(day) -%}
    {{ ad_effects.add_days("cast('1970-01-01' as date)", day) }}
{%- endmacro %}


{#- The day number of the start of the week that holds a day. Day 4 was a Monday. -#}
{% macro week_start_day(day) -%}
    {%- set anchor = 4 + ad_effects.weekdays().index(ad_effects.setting('week_start') | lower) if ad_effects.is_building() else 4 -%}
    ({{ anchor }} + 7 * cast(floor(({{ day }} - {{ anchor }}) / 7.0) as integer))
{%- endmacro %}


{#- Days, with their fraction, from the start of `day` to a timestamp. -#}
{% macro days_since(day, stamp) -%}
    ({{ ad_effects.epoch_seconds(stamp) }} - {{ ad_effects.as_double(day) }} * 86400) / 86400
{%- endmacro %}


{% macro week_index(days_since_first_week) -%}
    cast(floor(({{ days_since_first_week }}) / 7.0) as integer) + 1
{%- endmacro %}


{% macro week_start_date(first_week_start, week_index) -%}
    {{ ad_effects.add_days(first_week_start, '7 * (' ~ week_index ~ ' - 1)') }}
{%- endmacro %}


{#- A date setting as a day number, or null. It is one date, or a mapping from campaign to date. -#}
{% macro setting_day(name, campaign_id=none) %}
    {%- set value = ad_effects.setting(name) %}
    {%- if value is mapping and value -%}
        case {{ campaign_id }}
            {%- for campaign, day in value.items() %}
            when {{ ad_effects.literal(campaign) }} then {{ ad_effects.day_number('cast(' ~ ad_effects.literal(day) ~ ' as timestamp)') }}
            {%- endfor %}
        end
    {%- else -%}
        {{ ad_effects.day_number('cast(' ~ ad_effects.literal(value or none) ~ ' as timestamp)') }}
    {%- endif %}
{%- endmacro %}
