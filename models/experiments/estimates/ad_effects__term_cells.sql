{{ config(enabled=ad_effects.enabled('targeting')) }}

with terms as (
    {{ ad_effects.term_cells() }}
),

cells as (
    select * from {{ ref('ad_effects__cell_rates') }}
    union all
    select * from {{ ref('ad_effects__cell_means') }}
)

select
    cells.comparison_id,
    cells.outcome,
    cells.scale,
    terms.term,
    cells.saw_ad,
    cells.is_targeted,
    cells.comparison_users,
    cells.estimate,
    cells.variance,
    cells.safe_variance,
    cells.center,
    cells.reach_down,
    cells.reach_up,
    terms.cell_sign * case when terms.is_weighted then cells.audience_share else 1 end as weight,
    case
        when terms.is_ad_effect and {{ ad_effects.is_click('cells.outcome') }}
            then {{ ad_effects.status_rank('not_defined_for_clicks') }}
        else cells.status_rank
    end as status_rank
from cells
inner join terms on cells.saw_ad = terms.saw_ad and cells.is_targeted = terms.is_targeted
where terms.cell_sign != 0 and not (terms.is_weighted and cells.scale in ('log', 'logit'))
