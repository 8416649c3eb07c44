{#- Whether a model runs: `half` is 'creative', 'targeting' or 'any'.
    Pass python=true for a model that reads, however indirectly, a Python model's result. -#}
{% macro enabled(half, python=false) %}
    {% set creative = ad_effects.has_input('impressions') %}
    {% set targeting = ad_effects.has_input('experiments') %}
    {% set runs = {'creative': creative, 'targeting': targeting, 'any': creative or targeting} %}
    {{ return(runs[half] and (not python or ad_effects.setting('python_models') is true)) }}
{% endmacro %}


{#- Whether SQL groups the users who must get the same recommendation, so that few histories leave the warehouse. -#}
{% macro groups_users() %}
    {{ return(ad_effects.enabled('creative', python=true) and ad_effects.setting('group_users') is true) }}
{% endmacro %}
