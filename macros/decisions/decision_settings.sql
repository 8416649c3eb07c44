{% macro number_setting(name) -%}
    {%- set value = ad_effects.setting(name) -%}
    {{ ad_effects.as_double(value if value is number else 'null') }}
{%- endmacro %}


{% macro check_decision_settings() %}
    {% set rules = [] %}
    {% for name in ['cpm', 'visit_value', 'conversion_value'] %}
        {% set value = ad_effects.setting(name) %}
        {% do rules.append((name, value is none or (value is number and value >= 0), 'a number, 0 or more')) %}
    {% endfor %}
    {% for name, most in [('plan_weeks', 13), ('plan_per_week', 7)] %}
        {% do rules.append((name, ad_effects.setting(name) in range(1, most + 1), 'a whole number from 1 to ' ~ most)) %}
    {% endfor %}
    {% for name, is_valid, words in rules + [
        ('plans', ad_effects.setting('plans') in ['auto', true, false], 'auto, true or false'),
        ('exploration_share', 0 <= ad_effects.setting('exploration_share') <= 1, 'a share from 0 to 1'),
    ] if not is_valid %}
        {% do ad_effects.stop('ad_effects_' ~ name ~ ' is ' ~ tojson(ad_effects.setting(name)) ~ '. Set it to ' ~ words ~ '.') %}
    {% endfor %}
{% endmacro %}
