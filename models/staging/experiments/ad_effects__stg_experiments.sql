{{ config(enabled=ad_effects.enabled('targeting')) }}

{% set columns = [
    'experiment_id', 'ad_arm', 'control_arm', 'target_segment', 'control_segment', 'ad_share',
    'window_minutes', 'cpm', 'targeted_cpm', 'brand_outcome', 'category_outcome',
] | join(', ') %}

with given as (
    {{ ad_effects.read_input('experiments') }}
),

named as (
    select
        {{ columns }},
        coalesce(lower(design), 'holdout') as design,
        unreadable
    from given
)

select
    *,
    case
        when coalesce(experiment_id, ad_arm, control_arm, target_segment) is null then 'blank'
        when row_number() over (partition by {{ columns }}, design order by unreadable) > 1 then 'duplicate'
    end as set_aside
from named
