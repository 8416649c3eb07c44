{{ config(enabled=ad_effects.enabled('creative')) }}

{% set logs = ad_effects.event_logs() | select('in', ad_effects.given_inputs()) | list %}
{% set event_ids = {'impressions': 'impression_id', 'visits': 'visit_id', 'conversions': 'conversion_id'} %}
{% set other_columns = {
    'impressions': 'creative_id, cost', 'visits': 'visit_id', 'conversions': 'visit_id, value'
} %}

with sizes as (
    select
        input,
        -- Identical rows share their second, so every nth second of a large log gives their share.
        case when sum(row_count) > 5e7 then 101 when sum(row_count) > 5e6 then 11 else 1 end as every_nth
    from {{ ref('ad_effects__daily_rows') }}
    group by input
),

{% for input in logs %}
    {{ input }}_copies as (
        select count(*) as copies
        from {{ ref('ad_effects__stg_' ~ input) }}
        where
            set_aside is null
            and mod(
                cast({{ ad_effects.epoch_seconds('event_at') }} as bigint),
                (select max(case when sizes.input = '{{ input }}' then sizes.every_nth end) from sizes)
            ) = 0
        group by user_id, event_at, campaign_id, {{ other_columns[input] }}
    ),
{% endfor %}

outlying_rows as (
    select
        *,
        {{ ad_effects.as_text(ad_effects.day_to_date('event_day')) }} as event_date
    from {{ ref('ad_effects__screened_rows') }}
    where set_aside = 'outlying_date'
)

{% for input in logs %}
    select {{ ad_effects.profile_row(
        input, 'no_outlying_dates', 'coalesce(sum(row_count), 0)',
        "'Rows dated far from all the others: ' || " ~ ad_effects.as_text('coalesce(sum(row_count), 0)')
        ~ " || coalesce(', the first on ' || min(event_date) || ' and the last on ' || max(event_date), '') || '.'",
        "'They were set aside.'", max_value=0, severity='review'
    ) }}
    from outlying_rows
    where input = '{{ input }}'
    union all

    {% if not ad_effects.has_column(input, event_ids[input]) %}
        {% set share = '1 - ' ~ ad_effects.as_double('count(*)') ~ ' / sum(copies)' %}
        select {{ ad_effects.profile_row(
            input, 'identical_rows_share', share,
            "'Rows identical to an earlier one: ' || "
            ~ ad_effects.as_text('cast(coalesce(100 * (' ~ share ~ '), 0) as decimal(4, 1))') ~ " || '%.'",
            "'They all count. If some were delivered twice, add " ~ event_ids[input] ~ ".'",
            max_value=0.05, severity='review'
        ) }}
        from {{ input }}_copies
        union all
    {% endif %}
{% endfor %}

select {{ ad_effects.profile_row(
    'impressions', 'no_bots', 'count(*)',
    "'Users with more events than a person has: ' || " ~ ad_effects.as_text('count(*)')
    ~ " || coalesce(', the busiest with ' || " ~ ad_effects.as_text('max(events)') ~ ", '') || '.'",
    "'They were set aside as bots; ad_effects__excluded_users lists them, and ad_effects_max_user_events moves the limit.'",
    max_value=0, severity='review'
) }}
from {{ ref('ad_effects__excluded_users') }}
where reason = 'bot'
