{{ config(enabled=ad_effects.enabled('targeting', python=true)) }}

with comparisons as (
    select * from {{ ref('ad_effects__comparisons') }}
),

audiences as (
    select
        comparisons.audience_id,
        comparisons.experiment_id,
        comparisons.ad_arm,
        comparisons.control_arm,
        comparisons.control_segment,
        count(failed.experiment_id) > 0 as has_failed
    from comparisons
    left join {{ ref('ad_effects__balance_tests') }} as failed
        on comparisons.experiment_id = failed.experiment_id and failed.fails_experiment
    group by
        comparisons.audience_id, comparisons.experiment_id, comparisons.ad_arm,
        comparisons.control_arm, comparisons.control_segment
)

select
    audiences.experiment_id,
    audiences.ad_arm,
    audiences.control_arm,
    audiences.control_segment,
    ranked.outcome,
    ranked.segment,
    ranked.rank,
    case when not audiences.has_failed then ranked.finding end as finding,
    ranked.shrunk_effect,
    ranked.q025,
    ranked.q975,
    ranked.effect,
    ranked.effect_everyone,
    ranked.targeting_effect,
    ranked.p_value,
    ranked.q_value,
    ranked.users,
    ranked.segment_share,
    case when audiences.has_failed then 'failed_checks' else ranked.status end as status
from {{ ref('ad_effects__ranked_segments') }} as ranked
inner join audiences on ranked.audience_id = audiences.audience_id
