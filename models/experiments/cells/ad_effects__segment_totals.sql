{{ config(enabled=ad_effects.enabled('targeting')) }}

{#- Eight totals: of users or of their responses, for all or for a control segment's members, and for
    everyone or by segment. No id is blank, so '' is free to mean "not split by this". -#}
{% set users = ref('ad_effects__experiment_users') %}
{% set responses = ref('ad_effects__experiment_responses') %}
{% set control_members = ref('ad_effects__control_members') %}

{% for total in range(8) %}
    {% set by_outcome, in_control, by_segment = total // 4, total // 2 % 2, total % 2 %}
    {% set keys = {
        'segment': 'spells.segment' if by_segment,
        'control_segment': ('members' if by_outcome else 'people') ~ '.control_segment' if in_control,
        'outcome': 'people.outcome' if by_outcome,
    } %}
    select
        people.experiment_id,
        people.arm,
        {% for name, key in keys.items() %}
            {{ key or "''" }} as {{ name }},
        {% endfor %}
        {% for name, summand in ad_effects.response_sums().items() %}
            {{ ad_effects.as_double('sum(' ~ summand ~ ')' if by_outcome else 0) }} as {{ name }},
        {% endfor %}
        {{ 0 if by_outcome else 'count(*)' }} as users,
        {{ 0 if by_outcome else 'sum(people.impressions)' }} as impressions
    from {{ responses if by_outcome else control_members if in_control else users }} as people
    {% if by_outcome and in_control %}
        inner join {{ control_members }} as members
            on people.experiment_id = members.experiment_id and people.user_id = members.user_id
    {% endif %}
    {{ ad_effects.join_segments('people') if by_segment }}
    group by {{ (['people.experiment_id', 'people.arm'] + keys.values() | select | list) | join(', ') }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
