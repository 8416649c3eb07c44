{{ config(enabled=ad_effects.enabled('targeting')) }}

{{ ad_effects.after_gate() }}

{% set segments = ref('ad_effects__stg_segments') %}
{% set pair = ad_effects.checksum(['user_id', 'segment']) %}
{% set in_order = 'partition by user_id, segment order by valid_from nulls first, valid_to nulls first' %}

with repeated as (
    select {{ pair }} as pair_hash
    from {{ segments }}
    where set_aside is null
    group by {{ pair }}
    having count(*) > 1
)

select
    {{ pair }} as pair_hash,
    user_id,
    segment,
    -- Each spell starts where the earlier ones end, so no moment is in two of them.
    greatest(valid_from, max(coalesce(valid_to, timestamp '9999-01-01 00:00:00')) over (
        {{ in_order }} rows between unbounded preceding and 1 preceding
    )) as valid_from,
    valid_to,
    row_number() over ({{ in_order }}) = 1 as is_first
from {{ segments }}
where set_aside is null and {{ pair }} in (select repeated.pair_hash from repeated)
