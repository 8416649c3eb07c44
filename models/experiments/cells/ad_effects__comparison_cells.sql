{{ config(enabled=ad_effects.enabled('targeting')) }}

with cells as (
    select
        comparisons.comparison_id,
        segment_cells.*
    from {{ ref('ad_effects__comparisons') }} as comparisons
    inner join {{ ref('ad_effects__segment_cells') }} as segment_cells
        on comparisons.audience_id = segment_cells.audience_id and comparisons.target_segment = segment_cells.segment
),

totalled as (
    select
        *,
        sum(users) over (partition by comparison_id, outcome) as comparison_users,
        sum(users) over (partition by comparison_id, outcome, is_targeted) as audience_users,
        sum(responders) over (partition by comparison_id, outcome, saw_ad) as arm_responders
    from cells
)

select
    *,
    responders / nullif(users, 0) as rate,
    audience_users / nullif(comparison_users, 0) as audience_share,
    case
        -- Nobody clicked in the control arm, so it showed no ad or its clicks were not logged.
        when is_click and not saw_ad and arm_responders = 0
            then {{ ad_effects.status_rank('no_placebo') }}
        when users = 0 then {{ ad_effects.status_rank('empty_cell') }}
        when responders = 0 then {{ ad_effects.status_rank('zero_rate') }}
        when responders = users then {{ ad_effects.status_rank('full_rate') }}
        when is_sparse then {{ ad_effects.status_rank('sparse') }}
        else {{ ad_effects.status_rank('ok') }}
    end as status_rank
from totalled
