{{ config(enabled=ad_effects.enabled('targeting')) }}

{#- No id is blank, so '' is free to mean everyone, no control segment, or no outcome. Each source is
    read once per total, which lets the engine stream it. -#}
{% set members = ref('ad_effects__experiment_members') %}
{% set populations = [(ref('ad_effects__experiment_users'), "''"), (members, 'people.segment')] %}

with control_members as (
    select members.*
    from {{ members }} as members
    where exists (
        select 1
        from {{ ref('ad_effects__comparisons') }} as comparisons
        where comparisons.experiment_id = members.experiment_id and comparisons.control_segment = members.segment
    )
)

{% for relation, segment in populations %}
    {% set is_first_population = loop.first %}
    {% for in_control, by_outcome in [(false, false), (false, true), (true, false), (true, true)] %}
        {% set keys = [segment, 'control_members.segment' if in_control else "''", 'responses.outcome' if by_outcome else "''"] %}
        {% if not (is_first_population and loop.first) %}union all{% endif %}
        select
            people.experiment_id,
            people.arm,
            {{ keys[0] }} as segment,
            {{ keys[1] }} as control_segment,
            {{ keys[2] }} as outcome,
            {% for name, summand in ad_effects.response_sums().items() %}
                {{ ad_effects.as_double('sum(' ~ summand ~ ')' if by_outcome else 0) }} as {{ name }},
            {% endfor %}
            {{ 0 if by_outcome else 'count(*)' }} as users,
            {{ 0 if by_outcome else 'sum(people.impressions)' }} as impressions
        from {{ relation }} as people
        {% if by_outcome %}
            inner join {{ ref('ad_effects__experiment_responses') }} as responses
                on people.experiment_id = responses.experiment_id and people.user_id = responses.user_id
        {% endif %}
        {% if in_control %}
            inner join control_members
                on people.experiment_id = control_members.experiment_id and people.user_id = control_members.user_id
        {% endif %}
        group by {{ (['people.experiment_id', 'people.arm'] + keys | reject('eq', "''") | list) | join(', ') }}
    {% endfor %}
{% endfor %}
