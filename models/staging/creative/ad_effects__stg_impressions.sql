{{ config(
    enabled=ad_effects.enabled('creative'),
    materialized=ad_effects.log_materialization(),
    on_schema_change='fail',
    pre_hook='{{ ad_effects.find_new_parts() }}',
    post_hook='{{ ad_effects.forget_parts() }}'
) }}

{% set in_parts = ad_effects.stages_in_parts() %}
{% set has_ids = ad_effects.has_column('impressions', 'impression_id') %}
{% set columns = 'user_id, creative_id, campaign_id, impression_id, event_at, event_at_is_date, cost, unreadable' %}
{% set part = ad_effects.impression_part() if in_parts else '0' %}
{% set is_new = '{} in (select part from ad_effects__new_parts)' if in_parts and is_incremental() else 'true' %}

with singles as (
    select
        {{ columns }},
        part,
        {{ ad_effects.event_set_aside(needs_creative=true) }} as set_aside
    from ({{ ad_effects.read_input('impressions', extra={'part': part}, where=is_new.format(part)) }}) as given
),

{% if has_ids %}
    repeated_ids as (
        {{ 'select * from ad_effects__repeated_ids' if in_parts else ad_effects.repeated_impression_ids() }}
    ),

    -- Only the few rows with a repeated id are sorted. The log is read again, not kept in memory.
    repeats as (
        select
            {{ columns }},
            {{ ad_effects.event_set_aside(needs_creative=true) }} as set_aside
        from ({{ ad_effects.read_input(
            'impressions',
            where=ad_effects.impression_id_key() ~ ' in (select repeated_ids.id_key from repeated_ids where '
            ~ is_new.format(ad_effects.repeats_part()) ~ ')'
        ) }}) as given
    ),
{% endif %}

marked as (
    select singles.*
    from singles
    {% if has_ids %}
        left join repeated_ids on {{ ad_effects.impression_id_key('singles.impression_id') }} = repeated_ids.id_key
        where repeated_ids.id_key is null

        union all

        select
            {{ columns }},
            {{ ad_effects.repeats_part() }} as part,
            coalesce(set_aside, case
                when {{ ad_effects.is_repeat(
                    'impression_id, set_aside', 'cost is null, event_at, user_id, creative_id, cost, event_at_is_date'
                ) }} then 'repeated_id'
            end) as set_aside
        from repeats
    {% endif %}
)

select
    marked.user_id,
    marked.creative_id,
    coalesce(marked.campaign_id, 'all') as campaign_id,
    {{ ad_effects.to_local('marked.event_at') }} as event_at,
    marked.event_at_is_date as is_date,
    marked.cost,
    marked.unreadable,
    {{ 'marked.set_aside' ~ (', parts.part_key' if in_parts else '') }}
from marked
{% if in_parts %}
    inner join ad_effects__new_parts as parts on marked.part = parts.part
{% endif %}
