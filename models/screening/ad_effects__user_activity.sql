{{ config(enabled=ad_effects.enabled('creative')) }}

with events as (
    {% for input in ad_effects.event_logs() %}
        select
            user_id,
            {{ 1 if input == 'impressions' else 'cast(null as integer)' }} as impression,
            {{ 1 if input == 'visits' else 'cast(null as integer)' }} as visit,
            {{ 1 if input == 'conversions' else 'cast(null as integer)' }} as conversion
        from {{ ref('ad_effects__stg_' ~ input) }}
        where set_aside is null
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select
    user_id,
    count(impression) as impressions,
    count(visit) as visits,
    count(conversion) as conversions
from events
group by user_id
