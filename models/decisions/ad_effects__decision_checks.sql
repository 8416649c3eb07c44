{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

{% set limits = {
    'inactive': 'it is inactive',
    'max_share': 'it has reached its max_share',
    'cpm': 'its extra effect is not worth its higher cpm',
} %}

with choices as (
    select
        campaign_id,
        {% for limit in limits %}
            avg(case when limited_by = '{{ limit }}' then 1e0 else 0e0 end) as {{ limit }}_share,
        {% endfor %}
        avg(case when is_close_call then 1e0 else 0e0 end) as close_share,
        count(*) - count(creative_id) as unserved
    from {{ ref('ad_effects__next_creative') }}
    group by campaign_id
),

prices as (
    select
        campaign_id,
        count(distinct case when is_active then cpm end) as listed_prices,
        count(usual_cpm) as priced_creatives
    from {{ ref('ad_effects__decision_creatives') }}
    group by campaign_id
),

facts as (
    select
        choices.*,
        prices.listed_prices,
        prices.priced_creatives > 0 as has_price,
        coalesce(campaigns.visit_value, campaigns.conversion_value) is not null as has_value,
        campaigns.is_planned
    from choices
    inner join prices on choices.campaign_id = prices.campaign_id
    inner join {{ ref('ad_effects__decision_campaigns') }} as campaigns on choices.campaign_id = campaigns.campaign_id
),

checks as (
    select
        campaign_id,
        'creatives_told_apart' as check_name,
        'next_creative' as subject,
        case when close_share > 0.5 then 'review' else 'pass' end as status,
        close_share as value,
        'For ' || {{ ad_effects.as_text('cast(round(100 * close_share) as integer)') }}
        || '% of users the data cannot tell the recommended creative from the runner-up.'
        || case when close_share > 0.5 then ' Either will do; serve by serving_weights to learn more.' else '' end
            as message
    from facts

    {% for limit, reason in limits.items() %}
        union all
        select
            campaign_id,
            'constraint_binds' as check_name,
            '{{ limit }}' as subject,
            'pass' as status,
            {{ limit }}_share as value,
            {{ ad_effects.as_text('cast(ceil(100 * ' ~ limit ~ '_share) as integer)') }}
            || '% of users do not get their most effective creative, because {{ reason }}.' as message
        from facts
        where {{ limit }}_share > 0
    {% endfor %}

    union all
    select
        campaign_id,
        'every_user_served' as check_name,
        'next_creative' as subject,
        'review' as status,
        unserved as value,
        {{ ad_effects.as_text('unserved') }} || ' users have no next creative. Make a creative active, or raise '
        || 'max_share until the active creatives add up to 1.' as message
    from facts
    where unserved > 0

    union all
    select
        campaign_id,
        'prices_and_values_known' as check_name,
        'frequency_caps' as subject,
        case when listed_prices > 1 then 'review' else 'pass' end as status,
        null as value,
        'No frequency cap is given.'
        || case when listed_prices > 1 then ' Creatives differ in cpm, but are chosen on effect alone.' else '' end
        || case when has_price then '' else ' Give a cost, a cpm or ad_effects_cpm.' end
        || case when has_value then '' else ' Set ad_effects_conversion_value or ad_effects_visit_value.' end
            as message
    from facts
    where not (has_price and has_value)

    union all
    select
        campaign_id,
        'plans_built' as check_name,
        'plans' as subject,
        'pass' as status,
        null as value,
        'No plans were built. See plan_gains for their worth, and set ad_effects_plans to true for them.' as message
    from facts
    where not is_planned

    union all
    select
        campaign_id,
        'scenario_readable' as check_name,
        scenario_id as subject,
        'review' as status,
        null as value,
        status || ' Correct the history in scenarios, or give the row a campaign_id.' as message
    from {{ ref('ad_effects__what_ifs') }}
    where status != 'ok'
)

select
    checks.campaign_id,
    campaigns.fit_id,
    {{ ad_effects.as_text('null') }} as experiment_id,
    checks.check_name,
    checks.subject,
    checks.status,
    {{ ad_effects.as_double('checks.value') }} as value,
    checks.message
from checks
inner join {{ ref('ad_effects__decision_campaigns') }} as campaigns on checks.campaign_id = campaigns.campaign_id
