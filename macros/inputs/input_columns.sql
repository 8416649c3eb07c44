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

    {% set names = adapter.get_column_schema_from_query(
        'select * from ' ~ relation ~ ' where 1 = 0'
    ) | map(attribute='name') | list %}
    {% set theirs = {} %}
    {% for name in names %}
        {% do theirs.setdefault(ad_effects.plain_name(name), []).append(name) %}
    {% endfor %}

    {% set mapping = ad_effects.setting('columns').get(input, {}) %}
    {% for column in dict(spec.required, **spec.optional) if mapping.get(column, column) is not none %}
        {% set wanted = mapping.get(column, column) | string %}
        {% set is_name = modules.re.fullmatch('[^\\W\\d]\\w*', wanted) and wanted | lower not in ['true', 'false', 'null'] %}
        {% set matches = [wanted] if wanted in names else theirs.get(ad_effects.plain_name(wanted), []) %}
        {% if matches | length > 1 %}
            {% do ad_effects.stop(
                'The input ' ~ input ~ ' has several columns that could be ' ~ column ~ ': ' ~ matches | join(', ')
                ~ '. Name one in ad_effects_columns.'
            ) %}
        {% elif matches %}
            {% do found.update({column: {'sql': adapter.quote(matches[0] | replace('"', '""'))}}) %}
        {% elif not is_name %}
            {% do found.update({column: {'sql': '(' ~ wanted ~ ')'}}) %}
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


{#- `User ID`, `userId` and `user-id` all name user_id. -#}
{% macro plain_name(name) %}
    {{ return(modules.re.sub('[\\s_-]', '', name | lower)) }}
{% endmacro %}
