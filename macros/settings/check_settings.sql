{#- Stops on a set of inputs or a setting that cannot work, before any data is read. -#}
{% macro check_settings() %}
    {% if ad_effects.is_building() %}
        {% do ad_effects.check_given_inputs() %}
        {% do ad_effects.check_materialization() %}
        {% do ad_effects.check_session_zone() %}
        {% do ad_effects.check_column_mapping() %}
        {% do ad_effects.check_calendar_settings() %}
        {% for name, default in ad_effects.setting_defaults().items() %}
            {% set value = ad_effects.setting(name) %}
            {% for kind, words in [
                ('boolean', 'true or false'), ('mapping', 'a mapping'), ('number', 'a number')
            ] if [default] | select(kind) | list and not [value] | select(kind) | list %}
                {% do ad_effects.stop('ad_effects_' ~ name ~ ' is ' ~ tojson(value) ~ '. Set it to ' ~ words ~ '.') %}
            {% endfor %}
        {% endfor %}
        {% do ad_effects.check_log_settings() %}
        {% do ad_effects.check_decision_settings() %}
    {% endif %}
{% endmacro %}


{% macro check_log_settings() %}
    {% for input in ad_effects.setting('filters') if input not in ad_effects.event_logs() %}
        {% do ad_effects.stop(
            'ad_effects_filters has the key ' ~ input ~ '. Use one of: ' ~ ad_effects.event_logs() | join(', ') ~ '.'
        ) %}
    {% endfor %}
    {% for input, name in ad_effects.setting('presets').items() if input not in ad_effects.presets().get(name, {}) %}
        {% set choices = [] %}
        {% for vendor, inputs in ad_effects.presets().items() %}
            {% do choices.append(vendor ~ ' (' ~ inputs | join(', ') ~ ')') %}
        {% endfor %}
        {% do ad_effects.stop('ad_effects_presets has no ' ~ name ~ ' for ' ~ input ~ '. There are: ' ~ choices | join(', ') ~ '.') %}
    {% endfor %}
    {% set placeholders = ad_effects.setting('placeholder_users') %}
    {% set most_events = ad_effects.setting('max_user_events') %}
    {% set planned_users, planned_lift = ad_effects.setting('planned_users'), ad_effects.setting('planned_lift') %}
    {% for name, is_valid, words in [
        ('merge_page_views', ad_effects.setting('merge_page_views') in ['auto', true, false], 'auto, true or false'),
        ('placeholder_users', placeholders is none or (placeholders is sequence and placeholders is not string), 'a list of ids'),
        ('max_user_events', most_events is none or most_events is number, 'a number'),
        ('planned_users', planned_users is number and planned_users > 0, 'a number above zero'),
        ('planned_lift', planned_lift is number and planned_lift > 0, 'a number above zero, such as 0.1 for 10%'),
    ] if not is_valid %}
        {% do ad_effects.stop('ad_effects_' ~ name ~ ' is ' ~ tojson(ad_effects.setting(name)) ~ '. Set it to ' ~ words ~ '.') %}
    {% endfor %}
{% endmacro %}


{#- A root project's default outranks a package's own. As views, results would show unchecked data. -#}
{% macro check_materialization() %}
    {% if ad_effects.enabled('any') and config.get('materialized') != 'table' %}
        {% do ad_effects.stop(
            'ad_effects needs tables, but your dbt_project.yml makes its models ' ~ config.get('materialized')
            ~ 's. Move that +materialized under your own project name.'
        ) %}
    {% endif %}
{% endmacro %}


{% macro check_given_inputs() %}
    {% set given = ad_effects.given_inputs() %}
    {% if not given %}
        {% do log(
            "ad_effects has no input, so it builds nothing. Set the vars ad_effects_impressions and "
            ~ "ad_effects_visits for creative effects, or ad_effects_experiments for targeting, "
            ~ "each to a ref(), a source() or a table name.", info=true
        ) %}
    {% endif %}
    {% if given and not ad_effects.setting('python_models') and not var.has_var('ad_effects_python_models') %}
        {% do log(
            "ad_effects is building its SQL half. For the fit and the decisions too, run `ad-effects dbt build`.", info=true
        ) %}
    {% endif %}
    {% for input in given %}
        {% for needed in ad_effects.input_specs()[input].needs if needed not in given %}
            {% do ad_effects.stop(
                'The input ' ~ input ~ ' is given without ' ~ needed ~ '. Give that too (the var ad_effects_'
                ~ needed ~ ', or a file named ' ~ needed ~ '.csv), or leave ' ~ input ~ ' out.'
            ) %}
        {% endfor %}
    {% endfor %}
    {% if 'experiments' in given and 'exposures' not in given and 'cell_counts' not in given %}
        {% do ad_effects.stop(
            'The input experiments is given without exposures or cell_counts. Give exposures, segments and '
            ~ 'outcomes, or cell_counts (vars such as ad_effects_exposures, or files such as exposures.csv).'
        ) %}
    {% endif %}
{% endmacro %}


{% macro check_column_mapping() %}
    {% set specs = ad_effects.input_specs() %}
    {% set mapping = ad_effects.setting('columns') %}
    {% for input in (mapping if mapping is mapping else []) %}
        {% if input not in specs or mapping[input] is not mapping %}
            {% do ad_effects.stop(
                'ad_effects_columns has the key ' ~ input ~ '. Write it as {input: {our_column: your_column}}, '
                ~ 'where input is one of: ' ~ specs | join(', ') ~ '.'
            ) %}
        {% endif %}
        {% set ours = dict(specs[input].required, **specs[input].optional) %}
        {% for column in mapping[input] if column not in ours %}
            {% do ad_effects.stop(
                'ad_effects_columns maps ' ~ column ~ ', which is no column of ' ~ input
                ~ '. Write our name first, as in {user_id: your_column}. Ours are: ' ~ ours | join(', ') ~ '.'
            ) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro check_calendar_settings() %}
    {% set zone = ad_effects.setting('time_zone') %}
    {% if zone not in modules.pytz.all_timezones_set %}
        {% do ad_effects.stop(
            'ad_effects_time_zone is ' ~ zone ~ ', which is no time zone. Use a name such as UTC or America/New_York.'
        ) %}
    {% endif %}
    {% if ad_effects.setting('week_start') | lower not in ad_effects.weekdays() %}
        {% do ad_effects.stop(
            'ad_effects_week_start is ' ~ ad_effects.setting('week_start') ~ '. Use one of: '
            ~ ad_effects.weekdays() | join(', ') ~ '.'
        ) %}
    {% endif %}
    {% for name in ['start_date', 'end_date', 'as_of'] %}
        {% set value = ad_effects.setting(name) %}
        {% for day in (value.values() if value is mapping and name != 'as_of' else [value]) if day is not none %}
            {% if not modules.re.fullmatch('\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])', day | string) %}
                {% do ad_effects.stop('ad_effects_' ~ name ~ ' is ' ~ day ~ '. Write the date as YYYY-MM-DD.') %}
            {% endif %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro weekdays() %}
    {{ return(['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday']) }}
{% endmacro %}
