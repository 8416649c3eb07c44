{{ config(enabled=ad_effects.enabled('targeting')) }}

with last_exposures as (
    select
        experiment_id,
        max(event_at) as last_at
    from {{ ref('ad_effects__stg_exposures') }}
    where set_aside is null
    group by experiment_id
),

last_outcome as (
    select max(event_at) as last_at
    from {{ ref('ad_effects__stg_outcomes') }}
    where set_aside is null
),

-- The gate comes later, so contradictory or absurd settings must not break this model.
designs as (
    select
        experiment_id,
        max(design) = 'split' as is_split,
        max(case when abs(window_minutes) <= 1e7 then window_minutes end) as window_minutes
    from {{ ref('ad_effects__stg_experiments') }}
    where set_aside is null
    group by experiment_id
)

{% set last_at = 'greatest(last_outcome.last_at, max(last_exposures.last_at) over ())' %}
{% set next_day = ad_effects.add_minutes(dbt.date_trunc('day', ad_effects.to_local(last_at)), 1440) %}

select
    designs.*,
    last_exposures.last_at is not null as has_times,
    {% if ad_effects.setting('as_of') %}
        {{ ad_effects.given_as_of() }} as as_of
    {% else %}
        -- Outcomes without times all count, so no window waits for them.
        case when last_outcome.last_at is not null then {{ ad_effects.local_to_utc(next_day) }} end as as_of
    {% endif %}
from designs
left join last_exposures on designs.experiment_id = last_exposures.experiment_id
cross join last_outcome
