{{ config(
    enabled=ad_effects.enabled('creative'),
    materialized=ad_effects.log_materialization(),
    on_schema_change='fail',
    pre_hook="{{ ad_effects.delete_changed_weeks(ref('ad_effects__campaign_impressions'), ref('ad_effects__campaigns')) }}"
) }}

{% set history = 'partition by user_id, creative_id, campaign_id order by week_index' %}

with impressions as (
    select impressions.*
    from {{ ref('ad_effects__campaign_impressions') }} as impressions
    {% if is_incremental() %}
        inner join (
            select
                campaign_id,
                week_index
            from {{ ref('ad_effects__campaign_impressions') }}
            group by campaign_id, week_index
            except
            select
                campaign_id,
                week_index
            from {{ this }}
            group by campaign_id, week_index
        ) as missing on impressions.campaign_id = missing.campaign_id and impressions.week_index = missing.week_index
    {% endif %}
),

-- One sort and no grouping: the first impression of each week stands for the week.
numbered as (
    select
        campaign_id,
        user_id,
        creative_id,
        week_index,
        row_number() over ({{ history }}) - 1 as prior_impressions,
        count(*) over ({{ history }}) as impressions_by_week_end,
        lag(week_index) over ({{ history }}) as last_week_index
    from impressions
),

new_weeks as (
    select * from numbered
    where last_week_index is null or last_week_index < week_index
)

{% if is_incremental() %}
    ,
    earlier as (
        select
            stored.campaign_id,
            stored.user_id,
            stored.creative_id,
            sum(stored.impressions) as impressions,
            max(stored.week_index) as last_week_index
        from {{ this }} as stored
        inner join new_weeks
            on
                stored.campaign_id = new_weeks.campaign_id
                and stored.user_id = new_weeks.user_id
                and stored.creative_id = new_weeks.creative_id
                and new_weeks.last_week_index is null
        group by stored.campaign_id, stored.user_id, stored.creative_id
    )
{% endif %}

select
    new_weeks.campaign_id,
    new_weeks.user_id,
    new_weeks.creative_id,
    {{ ad_effects.week_start_date('campaigns.first_week_start', 'new_weeks.week_index') }} as week_start,
    new_weeks.week_index,
    new_weeks.impressions_by_week_end - new_weeks.prior_impressions as impressions,
    {% if is_incremental() %}
        cast(new_weeks.prior_impressions + coalesce(earlier.impressions, 0) as bigint) as prior_impressions,
        new_weeks.week_index - coalesce(new_weeks.last_week_index, earlier.last_week_index)
            as weeks_since_last_impression
    {% else %}
        cast(new_weeks.prior_impressions as bigint) as prior_impressions,
        new_weeks.week_index - new_weeks.last_week_index as weeks_since_last_impression
    {% endif %}
from new_weeks
inner join {{ ref('ad_effects__campaigns') }} as campaigns on new_weeks.campaign_id = campaigns.campaign_id
{% if is_incremental() %}
    left join earlier
        on
            new_weeks.campaign_id = earlier.campaign_id
            and new_weeks.user_id = earlier.user_id
            and new_weeks.creative_id = earlier.creative_id
{% endif %}
