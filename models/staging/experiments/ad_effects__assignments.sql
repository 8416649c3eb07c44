{{ config(enabled=ad_effects.enabled('targeting')) }}

{% set exposures = ref('ad_effects__stg_exposures') %}
{% set pair = ad_effects.checksum(['exposures.experiment_id', 'exposures.user_id']) %}
{% set full_window_end = ad_effects.add_minutes('users.window_start', 'designs.window_minutes') %}

with designs as (
    select * from {{ ref('ad_effects__experiment_designs') }}
),

listed_arms as (
    {% for column in ['ad_arm', 'control_arm'] %}
        select
            experiment_id,
            {{ column }} as arm
        from {{ ref('ad_effects__stg_experiments') }}
        {% if not loop.last %}union distinct{% endif %}
    {% endfor %}
),

-- Only users whose checksum repeats are grouped. The log is read again, not kept in memory.
repeated as (
    select {{ pair }} as pair_hash
    from {{ exposures }} as exposures
    where exposures.set_aside is null
    group by {{ pair }}
    having count(*) > 1
),

ordered as (
    select
        exposures.*,
        min(exposures.event_at) over (partition by exposures.experiment_id, exposures.user_id) as first_at
    from {{ exposures }} as exposures
    where exposures.set_aside is null and {{ pair }} in (select repeated.pair_hash from repeated)
),

-- A split measures the first impression. A holdout measures all that fall in the window.
marked as (
    select
        ordered.*,
        designs.is_split,
        coalesce(
            case
                when designs.is_split then ordered.event_at = ordered.first_at
                else ordered.event_at < {{ ad_effects.add_minutes('ordered.first_at', 'designs.window_minutes') }}
            end,
            true
        ) as is_measured
    from ordered
    inner join designs on ordered.experiment_id = designs.experiment_id
),

users as (
    select
        experiment_id,
        user_id,
        count(*) as row_count,
        count(event_at) < count(*) as lacks_time,
        min(case when is_measured or not is_split then arm end) as arm,
        max(case when is_measured or not is_split then arm end) as other_arm,
        min(event_at) as window_start,
        min(case when is_split and not is_measured then event_at end) as next_impression_at,
        bool_or(case when is_measured then clicked end) as clicked,
        sum(case when is_measured then impressions end) as impressions
    from marked
    group by experiment_id, user_id

    union all

    select
        exposures.experiment_id,
        exposures.user_id,
        1 as row_count,
        exposures.event_at is null as lacks_time,
        exposures.arm,
        exposures.arm as other_arm,
        exposures.event_at as window_start,
        null as next_impression_at,
        exposures.clicked,
        exposures.impressions
    from {{ exposures }} as exposures
    left join repeated on {{ pair }} = repeated.pair_hash
    where exposures.set_aside is null and repeated.pair_hash is null
)

select
    users.experiment_id,
    users.user_id,
    users.arm,
    users.window_start,
    least({{ full_window_end }}, users.next_impression_at) as window_end,
    users.clicked,
    coalesce(users.impressions, 1) as impressions,
    users.row_count,
    case
        when users.lacks_time and designs.has_times then 'no_exposure_time'
        when users.arm != users.other_arm then 'in_both_arms'
        when listed_arms.arm is null then 'unlisted_arm'
        when not designs.is_split and {{ full_window_end }} > designs.as_of then 'window_not_ended'
    end as set_aside
from users
inner join designs on users.experiment_id = designs.experiment_id
left join listed_arms on users.experiment_id = listed_arms.experiment_id and users.arm = listed_arms.arm
