{#- Times are plain timestamps throughout, so the connection's own zone never matters. -#}

{#- A UTC timestamp as the wall-clock time in ad_effects_time_zone. -#}
{% macro to_local(utc) %}
    {{- return(ad_effects.convert_zone(utc, 'UTC', ad_effects.setting('time_zone'))) -}}
{% endmacro %}


{% macro local_to_utc(local) %}
    {{- return(ad_effects.convert_zone(local, ad_effects.setting('time_zone'), 'UTC')) -}}
{% endmacro %}


{% macro convert_zone(stamp, source, target) %}
    {{- return(stamp if source == target else adapter.dispatch('convert_zone', 'ad_effects')(stamp, source, target)) -}}
{% endmacro %}

{% macro default__convert_zone(stamp, source, target) -%}
    timezone({{ ad_effects.literal(target) }}, timezone({{ ad_effects.literal(source) }}, {{ stamp }}))
{%- endmacro %}


{#- A timestamp with time zone as a UTC timestamp. -#}
{% macro zoned_to_utc(stamp) %}
    {{- return(adapter.dispatch('zoned_to_utc', 'ad_effects')(stamp)) -}}
{% endmacro %}

{% macro default__zoned_to_utc(stamp) -%}
    timezone('UTC', {{ stamp }})
{%- endmacro %}

{#- The same, without a calendar look-up for every row. -#}
{% macro duckdb__zoned_to_utc(stamp) -%}
    make_timestamp(epoch_us({{ stamp }}))
{%- endmacro %}


{% macro from_microseconds(micros) %}
    {{- return(adapter.dispatch('from_microseconds', 'ad_effects')(micros)) -}}
{% endmacro %}

{% macro default__from_microseconds(micros) -%}
    make_timestamp({{ micros }})
{%- endmacro %}


{#- Seconds since 1970, with their fraction. -#}
{% macro epoch_seconds(stamp) %}
    {{- return(adapter.dispatch('epoch_seconds', 'ad_effects')(stamp)) -}}
{% endmacro %}

{% macro default__epoch_seconds(stamp) -%}
    {{ ad_effects.as_double('extract(epoch from ' ~ stamp ~ ')') }}
{%- endmacro %}


{% macro add_days(day, days) %}
    {{- return(adapter.dispatch('add_days', 'ad_effects')(day, days)) -}}
{% endmacro %}

{#- dbt.dateadd goes through an interval and a timestamp for every row. -#}
{% macro default__add_days(day, days) -%}
    ({{ day }} + cast({{ days }} as integer))
{%- endmacro %}
