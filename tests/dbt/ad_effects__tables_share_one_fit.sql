{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

{#- A build that was stopped, or that selected only some models, leaves tables of different ages. -#}
{% set tables = [
    'draws', 'parameters', 'next_creative', 'default_creative', 'plans', 'policy_comparison', 'frequency_caps',
    'incrementality', 'creative_scorecard', 'response_curves', 'predictions',
] %}

with used_fits as (
    select
        'fits' as table_name,
        fit_id
    from {{ ref('ad_effects__fits') }}
    {% for table in tables %}
        {% set relation = ref('ad_effects__' ~ table) %}
        {% if execute and load_relation(relation) %}
            union all
            select distinct
                '{{ table }}' as table_name,
                fit_id
            from {{ relation }}
        {% endif %}
    {% endfor %}
)

select * from used_fits
where fit_id not in (select fits.fit_id from {{ ref('ad_effects__fits') }} as fits)
