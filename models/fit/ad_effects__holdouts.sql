{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

{% set measures = dict(
    {'visit': 'visits', 'visits': 'visits', 'conversion': 'conversions', 'conversions': 'conversions'},
    **ad_effects.setting('holdout_outcomes')
) %}

{% for outcome, measure in measures.items() if measure not in ['visits', 'conversions'] and ad_effects.is_building() %}
    {% do ad_effects.stop('ad_effects_holdout_outcomes maps ' ~ outcome ~ ' to ' ~ measure ~ '. Use visits or conversions.') %}
{% endfor %}

{% if ad_effects.enabled('targeting') %}
    with designs as (
        select distinct
            experiment_id,
            ad_arm,
            control_arm
        from {{ ref('ad_effects__comparisons') }}
        where design = 'holdout'
    ),

    arms as (
        select
            experiment_id,
            arm,
            count(*) as users
        from {{ ref('ad_effects__experiment_users') }}
        group by experiment_id, arm
    ),

    reached as (
        select
            campaign_users.campaign_id,
            members.experiment_id,
            members.arm,
            {{ ad_effects.as_double('count(*)') }} as users
        from {{ ref('ad_effects__experiment_users') }} as members
        inner join {{ ref('ad_effects__campaign_users') }} as campaign_users on members.user_id = campaign_users.user_id
        where campaign_users.impressions > 0
        group by campaign_users.campaign_id, members.experiment_id, members.arm
    ),

    responders as (
        select
            members.experiment_id,
            members.arm,
            responses.outcome,
            sum(responses.responded) as users
        from {{ ref('ad_effects__experiment_users') }} as members
        inner join {{ ref('ad_effects__experiment_responses') }} as responses
            on members.experiment_id = responses.experiment_id and members.user_id = responses.user_id
        group by members.experiment_id, members.arm, responses.outcome
    ),

    measured as (
        select
            ad_reach.campaign_id,
            designs.experiment_id,
            designs.ad_arm,
            designs.control_arm,
            ad_responders.outcome,
            case lower(ad_responders.outcome)
                {% for outcome, measure in measures.items() %}
                    when {{ ad_effects.literal(outcome | lower) }} then {{ ad_effects.literal(measure) }}
                {% endfor %}
            end as measure,
            ad.users as ad_users,
            cast(ad_responders.users as bigint) as ad_responders,
            control.users as control_users,
            cast(coalesce(control_responders.users, 0) as bigint) as control_responders
        from designs
        inner join arms as ad on designs.experiment_id = ad.experiment_id and designs.ad_arm = ad.arm
        inner join arms as control
            on designs.experiment_id = control.experiment_id and designs.control_arm = control.arm
        inner join reached as ad_reach on ad.experiment_id = ad_reach.experiment_id and ad.arm = ad_reach.arm
        left join reached as leaks
            on
                ad_reach.campaign_id = leaks.campaign_id
                and control.experiment_id = leaks.experiment_id
                and control.arm = leaks.arm
        inner join responders as ad_responders
            on ad.experiment_id = ad_responders.experiment_id and ad.arm = ad_responders.arm
        left join responders as control_responders
            on
                control.experiment_id = control_responders.experiment_id
                and control.arm = control_responders.arm
                and ad_responders.outcome = control_responders.outcome
        -- It is this campaign's holdout if the campaign's ads reached the ad arm and hardly any of the control.
        where ad_reach.users >= 100 and coalesce(leaks.users, 0) / control.users < 0.05 * ad_reach.users / ad.users
    )

    select * from measured
    where measure is not null
{% else %}
    select
        campaign_id,
        {% for column in ['experiment_id', 'ad_arm', 'control_arm', 'outcome', 'measure'] %}
            {{ ad_effects.as_text('null') }} as {{ column }},
        {% endfor %}
        {% for column in ['ad_users', 'ad_responders', 'control_users', 'control_responders'] %}
            cast(null as bigint) as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('ad_effects__campaigns') }}
    where 1 = 0
{% endif %}
