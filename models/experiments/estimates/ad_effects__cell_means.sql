{{ config(enabled=ad_effects.enabled('targeting'), materialized='ephemeral') }}

with spreads as (
    select
        *,
        amount_sum / nullif(users, 0) as mean_amount,
        prior_sum / nullif(users, 0) as mean_prior,
        amount_squares - amount_sum * amount_sum / nullif(users, 0) as amount_spread,
        prior_squares - prior_sum * prior_sum / nullif(users, 0) as prior_spread,
        cross_products - amount_sum * prior_sum / nullif(users, 0) as joint_spread,
        -- A few large orders among many small ones leave a mean as unsure as a few orders do.
        case
            when not has_values then is_sparse
            else
                responders < {{ ad_effects.sparse_below() }}
                or amount_sum * amount_sum < {{ ad_effects.sparse_below() }} * amount_squares
        end as is_thin
    from {{ ref('ad_effects__comparison_cells') }}
),

pooled as (
    select
        *,
        sum(amount_squares) over (partition by comparison_id, outcome)
        / nullif(sum(responders) over (partition by comparison_id, outcome), 0) as typical_square,
        max(case when is_thin then 1 else 0 end) over (partition by comparison_id, outcome) = 1 as has_thin_cell,
        sum(prior_sum) over (partition by comparison_id, outcome, is_targeted)
        / nullif(audience_users, 0) as audience_prior,
        -- CUPED: the slope of the outcome on its earlier self, within the arms of one audience.
        case
            when
                sum(prior_responders) over (partition by comparison_id, outcome, is_targeted)
                >= {{ ad_effects.sparse_below() }}
                then
                    sum(joint_spread) over (partition by comparison_id, outcome, is_targeted)
                    / nullif(sum(prior_spread) over (partition by comparison_id, outcome, is_targeted), 0)
        end as slope
    from spreads
),

means as (
    select
        *,
        'value' as scale,
        mean_amount as estimate,
        greatest(amount_spread, 0) as spread,
        case
            when is_thin then 3.84e0 * greatest(typical_square, coalesce(amount_squares / nullif(responders, 0), 0))
            else 0
        end as padding
    from pooled
    where has_values

    union all

    select
        *,
        'adjusted' as scale,
        mean_amount - coalesce(slope, 0) * (mean_prior - audience_prior) as estimate,
        greatest(amount_spread - coalesce(2 * slope * joint_spread - slope * slope * prior_spread, 0), 0) as spread,
        0 as padding
    from pooled
    where not has_thin_cell
)

select
    comparison_id,
    outcome,
    saw_ad,
    is_targeted,
    comparison_users,
    audience_share,
    case
        when status_rank > {{ ad_effects.status_rank('full_rate') }} then status_rank
        when is_thin then {{ ad_effects.status_rank('sparse') }}
        else {{ ad_effects.status_rank('ok') }}
    end as status_rank,
    scale,
    estimate,
    spread / power(nullif(users, 0), 2) as variance,
    (spread + padding) / power(nullif(users, 0), 2) as safe_variance,
    {{ ad_effects.z95() }} * sqrt(spread + padding) / nullif(users, 0) as reach_down,
    {{ ad_effects.z95() }} * sqrt(spread + padding) / nullif(users, 0) as reach_up,
    estimate as center
from means
-- With no responder anywhere, nothing says how large a value can be.
where typical_square > 0
