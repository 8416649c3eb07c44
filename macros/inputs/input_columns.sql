{#- For each of our columns that the input has: the user's SQL for it, and that SQL's type. -#}
{% macro input_columns(input) %}
    {% if not ad_effects.has_input(input) %}
        {{ return({}) }}
    {% endif %}
    {% set spec = ad_effects.input_specs()[input] %}
    {% set relation = ad_effects.input_relation(input) %}
    {% set found = {} %}

    {#- `dbt compile` and `dbt docs generate` must work before the input exists. -#}
    {% if not ad_effects.is_building() %}
        {% for column in spec.required %}
            {% do found.update({column: {'sql': column, 'type': 'text'}}) %}
        {% endfor %}
        {{ return(found) }}
    {% endif %}

    {% set names = ad_effects.column_names(input) %}
    {% set mapping = ad_effects.setting('columns').get(input, {}) %}
    {% set preset = ad_effects.preset(input).get('columns', {}) %}
    {% for column in dict(spec.required, **spec.optional) if mapping.get(column, column) is not none %}
        {% set wanted = mapping.get(column, column) | string %}
        {% if column in preset and column not in mapping %}
            {% set sql = ad_effects.fill_templates(input, preset[column], names) | first | default(none) %}
            {% set wanted = preset[column] | first | default('') | trim('{}') %}
        {% else %}
            {% set is_name = modules.re.fullmatch('[^\\W\\d][\\w ]*', wanted)
                and not modules.re.search('(?i)\\b(true|false|null|case|not|and|or)\\b', wanted) %}
            {% set sql = ad_effects.find_column(input, wanted, names) or (none if is_name else '(' ~ wanted ~ ')') %}
        {% endif %}
        {% if sql %}
            {% do found.update({column: {'sql': sql}}) %}
        {% elif column in spec.required or column in mapping %}
            {% do ad_effects.stop(
                'The input ' ~ input ~ ' has no column ' ~ wanted ~ '. Its columns are: ' ~ names | join(', ')
                ~ '. Add it, or name yours in the var ad_effects_columns: {' ~ input ~ ': {' ~ column ~ ': your_column}}.'
            ) %}
        {% endif %}
    {% endfor %}

    {% set typed = adapter.get_column_schema_from_query(
        'select ' ~ found.values() | map(attribute='sql') | join(', ') ~ ' from ' ~ relation ~ ' where 1 = 0'
    ) %}
    {% for column in found.values() %}
        {% do column.update({'type': ad_effects.type_family(typed[loop.index0].dtype)}) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{% macro has_column(input, column) %}
    {{ return(column in ad_effects.input_columns(input)) }}
{% endmacro %}


{% macro column_names(input) %}
    {{ return(run_query('select * from ' ~ ad_effects.input_relation(input) ~ ' where 1 = 0').column_names) }}
{% endmacro %}


{#- The quoted name of the column that `wanted` means, or none. -#}
{% macro find_column(input, wanted, names) %}
    {% set matches = [] %}
    {% for name in ([wanted] if wanted in names else names) if ad_effects.plain_name(name) == ad_effects.plain_name(wanted) %}
        {% do matches.append(name) %}
    {% endfor %}
    {% if matches | length > 1 %}
        {% do ad_effects.stop(
            'The input ' ~ input ~ ' has several columns that could be ' ~ wanted ~ ': ' ~ matches | join(', ')
            ~ '. Name one in ad_effects_columns.'
        ) %}
    {% endif %}
    {% set mark = adapter.quote('')[0] %}
    {{ return(adapter.quote(matches[0] | replace(mark, mark * 2)) if matches else none) }}
{% endmacro %}


{#- The condition that an event log's rows must meet: the user's own, else the preset's. -#}
{% macro input_filter(input) %}
    {% if not (ad_effects.is_building() and ad_effects.has_input(input)) %}
        {{ return('true') }}
    {% endif %}
    {% set own = ad_effects.setting('filters').get(input) %}
    {% set templates = ad_effects.preset(input).get('filters') %}
    {% set preset = ad_effects.fill_templates(input, templates, ad_effects.column_names(input)) if templates %}
    {{ return('(' ~ (own or preset | join(' and ') or 'true') ~ ')') }}
{% endmacro %}


{#- `User ID`, `userId` and `user-id` all name user_id. -#}
{% macro plain_name(name) %}
    {{ return(modules.re.sub('[\\s_-]', '', name | lower)) }}
{% endmacro %}
