{{ config(enabled=ad_effects.enabled('any')) }}

{#- The model that gives each row its final `set_aside`, where that is not the staging model. -#}
{% set counted_in = {} %}

{% for input in ad_effects.given_inputs() %}
    select
        '{{ input }}' as input,
        coalesce(set_aside, 'used') as outcome,
        cast(count(*) as bigint) as row_count
    from {{ ref(counted_in.get(input, 'ad_effects__stg_' ~ input)) }}
    group by set_aside
    {% if not loop.last %}union all{% endif %}
{% endfor %}
