{#- A Python model on an engine that cannot run one. `ad-effects dbt` runs the code on its own machine,
    and leaves the result in the table named NEW_TABLE. -#}
{% materialization ad_effects_step, default, supported_languages=['python'] %}
    {% if not ad_effects.runs_python_steps() %}
        {% do ad_effects.stop('dbt cannot run this Python model here. Use `ad-effects dbt build` for `dbt build`.') %}
    {% endif %}
    {% set target_relation = this.incorporate(type='table') %}
    {% set new, old = make_intermediate_relation(target_relation), make_backup_relation(target_relation, 'table') %}

    {#- Without transactions, a build that was killed between the two renames left the table under its old name. -#}
    {% if load_cached_relation(old) and not load_cached_relation(target_relation) %}
        {% do adapter.rename_relation(old, target_relation) %}
    {% endif %}
    {% do drop_relation_if_exists(load_cached_relation(old)) %}
    {% do drop_relation_if_exists(load_cached_relation(new)) %}
    {% set exists = load_cached_relation(target_relation) is not none %}

    {{ run_hooks(pre_hooks) }}
    {% call statement('main', language='python') -%}
{{ compiled_code }}
NEW_TABLE, OLD_TABLE = {{ tojson(new.render()) }}, {{ tojson(target_relation.render()) if exists else 'None' }}
    {%- endcall %}
    {% do adapter.cache_added(new) %}
    {% if exists %}
        {% do adapter.rename_relation(target_relation, old) %}
    {% endif %}
    {% do adapter.rename_relation(new, target_relation) %}
    {% do apply_grants(target_relation, config.get('grants'), should_revoke=false) %}
    {% do persist_docs(target_relation, model) %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {% if exists %}
        {% do adapter.drop_relation(old) %}
    {% endif %}
    {{ return({'relations': [target_relation]}) }}
{% endmaterialization %}


{#- True under `ad-effects dbt`. -#}
{% macro runs_python_steps() %}
    {{ return(env_var('AD_EFFECTS_PYTHON_STEPS', '') != '') }}
{% endmacro %}


{#- For the library, which asks once for many values. -#}
{% macro literals(values) %}
    {% set written = [] %}
    {% for value in values %}
        {% do written.append(ad_effects.literal(value)) %}
    {% endfor %}
    {{ return(written) }}
{% endmacro %}
