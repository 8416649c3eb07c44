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

{% macro spark__convert_zone(stamp, source, target) -%}
    cast(convert_timezone(
        {{ ad_effects.literal(source) }}, {{ ad_effects.literal(target) }}, cast({{ stamp }} as timestamp_ntz)
    ) as timestamp)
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

{% macro postgres__from_microseconds(micros) -%}
    (timestamp '1970-01-01 00:00:00' + ({{ micros }}) * interval '1 microsecond')
{%- endmacro %}

{% macro spark__from_microseconds(micros) -%}
    timestamp_micros({{ micros }})
{%- endmacro %}


{#- Seconds since 1970, with their fraction. -#}
{% macro epoch_seconds(stamp) %}
    {{- return(adapter.dispatch('epoch_seconds', 'ad_effects')(stamp)) -}}
{% endmacro %}

{% macro default__epoch_seconds(stamp) -%}
    {{ ad_effects.as_double('extract(epoch from ' ~ stamp ~ ')') }}
{%- endmacro %}

{% macro spark__epoch_seconds(stamp) -%}
    (unix_micros({{ stamp }}) / 1e6)
{%- endmacro %}


{% macro add_days(day, days) %}
    {{- return(adapter.dispatch('add_days', 'ad_effects')(day, days)) -}}
{% endmacro %}

{#- dbt.dateadd goes through an interval and a timestamp for every row. -#}
{% macro default__add_days(day, days) -%}
    ({{ day }} + cast({{ days }} as integer))
{%- endmacro %}


{#- Spark's timestamps are instants, which act as plain timestamps only when the session's zone is UTC. -#}
{% macro check_session_zone() %}
    {% if target.type in ['spark', 'databricks'] %}
        {% do ad_effects.stop_if(
            "select 'ad_effects needs spark.sql.session.timeZone to be UTC, not ' || current_timezone() || "
            ~ "'. Set it in your profile.' where current_timezone() not in ('UTC', 'Etc/UTC', 'GMT', 'Z')"
        ) %}
    {% endif %}
{% endmacro %}


{#- dbt.dateadd takes whole units only. -#}
{% macro add_minutes(stamp, minutes) %}
    {{- return(adapter.dispatch('add_minutes', 'ad_effects')(stamp, minutes)) -}}
{% endmacro %}

{% macro default__add_minutes(stamp, minutes) -%}
    ({{ stamp }} + ({{ minutes }}) * interval '1' minute)
{%- endmacro %}
