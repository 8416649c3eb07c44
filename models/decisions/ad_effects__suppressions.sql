{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    choices.campaign_id,
    choices.fit_id,
    choices.user_id,
    choices.creative_id,
    case when choices.expected_effect <= 0 then 'no_effect' else 'not_worth_price' end as reason,
    choices.expected_effect,
    break_evens.break_even_effect,
    break_evens.q025 as break_even_q025,
    break_evens.q975 as break_even_q975,
    choices.as_of
from {{ ref('ad_effects__next_creative') }} as choices
inner join {{ ref('ad_effects__activity_groups') }} as activity
    on choices.campaign_id = activity.campaign_id and choices.user_id = activity.user_id
left join {{ ref('ad_effects__break_evens') }} as break_evens
    on
        choices.campaign_id = break_evens.campaign_id
        and choices.creative_id = break_evens.creative_id
        and activity.activity_group = break_evens.activity_group
where choices.expected_effect <= coalesce(break_evens.break_even_effect, 0)
