{{ config(enabled=ad_effects.enabled('targeting'), materialized='ephemeral') }}

with ratios as (
    select * from {{ ref('ad_effects__ratios') }}
    where ratio = case when {{ ad_effects.is_click('outcome') }} then 'click_break_even' else 'break_even' end
),

priced as (
    select
        prices.*,
        ratios.scale,
        ratios.status_rank,
        ratios.numerator,
        ratios.denominator,
        ratios.numerator_variance,
        ratios.denominator_variance,
        ratios.covariance,
        ratios.estimate,
        ratios.ci_low,
        ratios.ci_high,
        ratios.at_least,
        -- What one user in the segment costs, in users bought without targeting.
        prices.premium * prices.frequency_ratio as cost_ratio
    from ratios
    inner join {{ ref('ad_effects__comparison_prices') }} as prices
        on ratios.comparison_id = prices.comparison_id and ratios.outcome = prices.outcome
)

select
    *,
    -- The same money spent both ways. Fieller's interval is this test at every premium.
    (numerator - cost_ratio * denominator) / nullif(
        sqrt(abs(numerator_variance - 2 * cost_ratio * covariance + cost_ratio * cost_ratio * denominator_variance)), 0
    ) as advantage_z,
    {{ ad_effects.always_valid_z('users') }} as always_valid_z,
    case when denominator > 0 then estimate / frequency_ratio end as break_even_premium,
    coalesce(case when denominator > 0 then ci_low end, at_least) / frequency_ratio as break_even_low,
    case when denominator > 0 then ci_high / frequency_ratio end as break_even_high
from priced
