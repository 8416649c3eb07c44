{{ config(enabled=ad_effects.enabled('targeting'), materialized='ephemeral') }}

with delivery as (
    select
        comparison_id,
        outcome,
        max(case when is_targeted then audience_share end) as segment_share,
        max(case when is_targeted then impressions / nullif(users, 0) end) as targeted_impressions,
        sum(audience_share * impressions / nullif(users, 0)) as everyone_impressions,
        max(comparison_users) as users
    from {{ ref('ad_effects__comparison_cells') }}
    where saw_ad
    group by comparison_id, outcome
)

select
    comparisons.comparison_id,
    comparisons.experiment_id,
    comparisons.ad_arm,
    comparisons.target_segment,
    delivery.outcome,
    delivery.users,
    delivery.segment_share,
    comparisons.targeted_cpm / comparisons.cpm as premium,
    nullif(delivery.targeted_impressions, 0) / nullif(delivery.everyone_impressions, 0) as frequency_ratio,
    comparisons.targeted_cpm / 1000 * nullif(delivery.targeted_impressions, 0) as targeted_cost,
    comparisons.cpm / 1000 * nullif(delivery.everyone_impressions, 0) as everyone_cost
from delivery
inner join {{ ref('ad_effects__comparisons') }} as comparisons on delivery.comparison_id = comparisons.comparison_id
