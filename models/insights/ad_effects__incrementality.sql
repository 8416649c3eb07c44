{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

select
    caused.campaign_id,
    caused.fit_id,
    caused.outcome,
    caused.creative_id,
    caused.observed,
    caused.mean,
    caused.q025,
    caused.q50,
    caused.q975,
    returning_too.q025 as with_returns_q025,
    returning_too.q50 as with_returns_q50,
    returning_too.q975 as with_returns_q975,
    caused.last_touch,
    caused.cost,
    {{ ad_effects.cost_per_outcome('caused') }}
from {{ ref('ad_effects__caused_outcomes') }} as caused
left join {{ ref('ad_effects__caused_outcomes') }} as returning_too
    on
        caused.campaign_id = returning_too.campaign_id
        and caused.outcome = returning_too.outcome
        and caused.scope = 'total'
        and returning_too.scope = 'with_returns'
where caused.scope in ('total', 'creative')
