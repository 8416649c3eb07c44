{{ config(enabled=ad_effects.enabled('creative')) }}

{% set limits = ad_effects.limits() %}
{% set count = ad_effects.as_text('count(*)') %}

with people as (
    select activity.*
    from {{ ref('ad_effects__user_activity') }} as activity
    left join {{ ref('ad_effects__excluded_users') }} as excluded_users on activity.user_id = excluded_users.user_id
    where excluded_users.user_id is null
),

overlap as (
    select
        count(case when impressions > 0 and visits > 0 then 1 end) as shown_and_visited,
        count(case when conversions > 0 and impressions + visits > 0 then 1 end) as converted_and_logged,
        count(case when conversions > 0 then 1 end) as converted,
        min(case when impressions > 0 then user_id end) as shown_id,
        min(case when visits > 0 then user_id end) as visited_id
    from people
),

listed_creatives as (
    select * from {{ ref('ad_effects__stg_creatives') }}
    where set_aside is null
),

conflicting_creatives as (
    select creative_id
    from listed_creatives
    group by creative_id, campaign_id
    having
        count(distinct name) > 1 or count(distinct is_active) > 1
        or count(distinct cpm) > 1 or count(distinct max_share) > 1
),

creatives_per_campaign as (
    select count(distinct creative_id) as creatives
    from {{ ref('ad_effects__stg_impressions') }}
    where set_aside is null
    group by campaign_id
)

select {{ ad_effects.profile_row(
    'visits', 'shares_users_with_impressions',
    'case when shown_id is not null and visited_id is not null then shown_and_visited end',
    "'Users with both an impression and a visit: ' || " ~ ad_effects.as_text('shown_and_visited') ~ " || '.'",
    "'The user ids do not match: user_id looks like ' || shown_id || ' in impressions and like ' || visited_id || "
    ~ "' in visits. Use the same id in both, or give an id_map input with site_user_id and user_id.'",
    min_value=1
) }}
from overlap

{% if ad_effects.has_input('conversions') %}
    union all
    select {{ ad_effects.profile_row(
        'conversions', 'shares_users_with_logs', 'case when converted >= 10 then converted_and_logged end',
        "'Converting users with an impression or a visit: ' || " ~ ad_effects.as_text('converted_and_logged') ~ " || '.'",
        "'The user ids do not match. Use the same user_id as in visits.'", min_value=1
    ) }}
    from overlap
{% endif %}

{% if ad_effects.has_input('users') %}
    union all
    select {{ ad_effects.profile_row(
        'users', 'shares_users_with_logs', 'count(*)',
        "'Listed users with an impression or a visit: ' || " ~ count ~ " || '.'",
        "'The user ids do not match. Use the same user_id as in impressions.'", min_value=1
    ) }}
    from people
    where user_id in (select audience.user_id from {{ ref('ad_effects__stg_users') }} as audience)
{% endif %}

{% if ad_effects.has_input('creatives') %}
    union all
    {{ ad_effects.expect_no_rows(
        'creatives', 'one_row_per_creative', 'conflicting_creatives', 'true',
        'that another row for the same creative_id contradicts',
        'Keep one row per creative, or add updated_at so that the latest counts.', example='creative_id'
    ) }}
    union all
    {{ ad_effects.expect_no_rows(
        'creatives', 'prices_and_shares_in_range', 'listed_creatives', 'cpm < 0 or max_share not between 0 and 1',
        'with a negative cpm or a max_share outside 0 to 1', 'Write a share of 25% as 0.25.', example='creative_id'
    ) }}
{% endif %}

union all
{{ ad_effects.expect_no_rows(
    'impressions', 'user_ids_whole', ref('ad_effects__user_activity'), "user_id like '_.%E+__'",
    'of users whose id a spreadsheet has rounded', 'Export the logs again with user_id as text.', example='user_id'
) }}

union all
{{ ad_effects.expect_no_rows(
    'impressions', 'cost_not_negative', ref('ad_effects__stg_impressions'), 'cost < 0',
    'with a negative cost', 'They lower the cost of their creative. Check that they are refunds.', severity='review'
) }}

union all
select {{ ad_effects.profile_row(
    'impressions', 'overlaps_visits_in_time',
    'case when (select shown_id || visited_id from overlap) is not null then count(*) end',
    "'Campaigns with weeks to analyse: ' || " ~ count ~ " || '.'",
    "'No week has both impressions and visits. Check the dates and campaign_id of both logs, and the vars "
    ~ "ad_effects_start_date, ad_effects_end_date and ad_effects_as_of.'", min_value=1
) }}
from {{ ref('ad_effects__windows') }}

{% for name, observed, relation, words, advice in [
    ('weeks', 'max(weeks)', ref('ad_effects__windows'), 'Weeks in the longest campaign',
        'Narrow the window with ad_effects_start_date and ad_effects_end_date.'),
    ('campaigns', 'count(*)', 'creatives_per_campaign', 'Campaigns',
        'Check that campaign_id holds campaigns, or build them in groups.'),
    ('creatives', 'max(creatives)', 'creatives_per_campaign', 'Creatives in the largest campaign',
        'Check that creative_id holds creatives, or group them by concept.'),
] %}
    union all
    select {{ ad_effects.profile_row(
        'impressions', name ~ '_within_limit', observed,
        "'" ~ words ~ ": ' || " ~ ad_effects.as_text('coalesce(' ~ observed ~ ', 0)') ~ " || '.'",
        "'The limit is " ~ limits[name] ~ '. ' ~ advice ~ "'", max_value=limits[name]
    ) }}
    from {{ relation }}
{% endfor %}

union all
select * from {{ ref('ad_effects__log_profile') }}
