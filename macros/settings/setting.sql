{#- Every setting and its default. Users set `name` with the var `ad_effects_<name>`. -#}
{% macro setting_defaults() %}
    {{ return({
        'columns': {},
        'presets': {},
        'filters': {},
        'date_format': none,
        'time_zone': 'UTC',
        'week_start': 'monday',
        'start_date': none,
        'end_date': none,
        'as_of': none,
        'placeholder_users': none,
        'max_user_events': none,
        'merge_page_views': 'auto',
        'session_gap_minutes': 30,
        'conversion_gap_minutes': 120,
        'expectations': {},
        'expectation_rows': 1000000,
        'python_models': target.type == 'duckdb' or env_var('AD_EFFECTS_PYTHON_STEPS', '') != '',
        'group_users': target.type != 'duckdb',
        'timing': 'event',
        'seed': 2013,
        'priors': {},
        'sampler': {},
        'cpm': none,
        'visit_value': none,
        'conversion_value': none,
        'exploration_share': 0.1,
        'plans': 'auto',
        'plan_weeks': 4,
        'plan_per_week': 1,
        'compare_models': true,
        'calibrate': false,
        'holdout_outcomes': {},
        'last_touch_days': 30,
        'planned_users': 20000,
        'planned_lift': 0.1,
    }) }}
{% endmacro %}


{% macro setting(name) %}
    {% set defaults = ad_effects.setting_defaults() %}
    {% if name not in defaults %}
        {{ exceptions.raise_compiler_error('Add ' ~ name ~ ' to setting_defaults().') }}
    {% endif %}
    {% set value = var('ad_effects_' ~ name, none) %}
    {{ return(defaults[name] if value is none else ad_effects.dates_as_text(value)) }}
{% endmacro %}


{#- YAML reads an unquoted 2026-01-05 as a date, which JSON cannot hold. -#}
{% macro dates_as_text(value) %}
    {% if value is mapping %}
        {% set result = {} %}
        {% for key, item in value.items() %}
            {% do result.update({key | string: ad_effects.dates_as_text(item)}) %}
        {% endfor %}
    {% elif value is sequence and value is not string %}
        {% set result = [] %}
        {% for item in value %}
            {% do result.append(ad_effects.dates_as_text(item)) %}
        {% endfor %}
    {% else %}
        {% set result = value | string if value.isoformat is defined else value %}
    {% endif %}
    {{ return(result) }}
{% endmacro %}
