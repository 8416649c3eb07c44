{{ config(enabled=ad_effects.groups_users()) }}

with states as (
    select
        *,
        coalesce(creative_id, '') as worn
    from {{ ref('ad_effects__ranked_states') }}
),

user_states as (
    select
        users.campaign_id,
        users.user_id,
        states.creative_id,
        states.effect,
        states.place,
        states.effect_place,
        row_number() over (
            partition by users.campaign_id, users.user_id order by states.place nulls last
        ) as standing,
        first_value(states.last_rival) over (
            partition by users.campaign_id, users.user_id order by states.place nulls last
        ) as last_rival
    from {{ ref('ad_effects__campaign_users') }} as users
    inner join states as fresh on users.campaign_id = fresh.campaign_id and fresh.seen = 0
    left join {{ ref('ad_effects__user_wear') }} as wear
        on
            users.campaign_id = wear.campaign_id
            and users.user_id = wear.user_id
            and fresh.worn = coalesce(wear.creative_id, '')
    inner join states
        on
            fresh.campaign_id = states.campaign_id
            and fresh.worn = states.worn
            and coalesce(wear.seen, 0) = states.seen
            and coalesce(wear.gap, 0) = states.gap
),

-- A creative that never beats the user's best in any draw, and is not second, changes nothing for them.
signed as (
    select
        campaign_id,
        user_id,
        min(place) as best,
        max(case when standing = 2 then place end) as runner_up,
        min(effect_place) as most_effective,
        sum(case when place <= last_rival then {{ ad_effects.checksum(['place']) }} end) as rivals,
        max(case when creative_id is null then effect end) as campaign_effect
    from user_states
    group by campaign_id, user_id
),

-- A quota must split users who are alike.
rationed as (
    select distinct campaign_id
    from {{ ref('ad_effects__decision_creatives') }}
    where is_active and max_share > 0 and max_share < 1
)

{% set alike %}
    partition by
        signed.campaign_id, signed.best, signed.runner_up, signed.most_effective, signed.rivals,
        case when rationed.campaign_id is not null then signed.user_id end
    order by signed.user_id
{% endset %}
select
    signed.campaign_id,
    signed.user_id,
    first_value(signed.user_id) over ({{ alike }}) as scored_user_id,
    signed.campaign_effect - first_value(signed.campaign_effect) over ({{ alike }}) as extra_effect
from signed
left join rationed on signed.campaign_id = rationed.campaign_id
