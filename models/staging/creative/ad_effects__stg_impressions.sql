{{ config(enabled=ad_effects.enabled('creative')) }}

{% set columns = 'user_id, creative_id, campaign_id, impression_id, event_at, event_at_is_date, cost, unreadable' %}
{% set impressions %}
    (
        select {{ columns }}, {{ ad_effects.event_set_aside(needs_creative=true) }} as set_aside
        from ({{ ad_effects.read_input('impressions') }}) as given
    ) as impressions
{% endset %}

with
{% if ad_effects.has_column('impressions', 'impression_id') %}
    -- Only the few rows with a repeated id are sorted. The log is read again, not kept in memory.
    repeated_ids as (
        select impression_id
        from {{ impressions }}
        where impression_id is not null
        group by impression_id
        having count(*) > 1
    ),

    marked as (
        select impressions.*
        from {{ impressions }}
        left join repeated_ids on impressions.impression_id = repeated_ids.impression_id
        where repeated_ids.impression_id is null

        union all

        select
            {{ columns }},
            coalesce(set_aside, case
                when {{ ad_effects.is_repeat(
                    'impression_id, set_aside', 'cost is null, event_at, user_id, creative_id, cost, event_at_is_date'
                ) }} then 'repeated_id'
            end) as set_aside
        from {{ impressions }}
        where impression_id in (select repeated_ids.impression_id from repeated_ids)
    )
{% else %}
    marked as (
        select * from {{ impressions }}
    )
{% endif %}

select
    user_id,
    creative_id,
    coalesce(campaign_id, 'all') as campaign_id,
    {{ ad_effects.to_local('event_at') }} as event_at,
    event_at_is_date as is_date,
    cost,
    unreadable,
    set_aside
from marked
