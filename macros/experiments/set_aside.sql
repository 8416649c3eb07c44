{#- `when` clauses that set aside an experiment's event for its time. Experiments years apart share one
    log, so only dates that no log can hold are outlying. -#}
{% macro when_time_is_unusable(event_at) -%}
    when {{ event_at }} < timestamp '1990-01-01 00:00:00' or {{ event_at }} >= timestamp '2090-01-01 00:00:00'
        then 'outlying_date'
    {%- if ad_effects.setting('as_of') %}
    when {{ event_at }} >= {{ ad_effects.given_as_of() }} then 'after_as_of'
    {%- endif %}
{%- endmacro %}


{#- The start of the day ad_effects_as_of, in UTC. -#}
{% macro given_as_of() -%}
    {{ ad_effects.local_to_utc('cast(' ~ ad_effects.literal(ad_effects.setting('as_of')) ~ ' as timestamp)') }}
{%- endmacro %}


{% macro when_experiment_is_unlisted(experiment_id) -%}
    when {{ experiment_id }} not in (
        select listed.experiment_id from {{ ref('ad_effects__stg_experiments') }} as listed
        where listed.experiment_id is not null
    ) then 'unlisted_experiment'
{%- endmacro %}
