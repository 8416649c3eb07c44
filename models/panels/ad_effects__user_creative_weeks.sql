{{ config(enabled=ad_effects.enabled('creative')) }}

{% set history = 'partition by user_id, creative_id, campaign_id order by week_index' %}

-- One sort and no grouping: the first impression of each week stands for the week.
with numbered as (
    select
        campaign_id,
        user_id,
        creative_id,
        week_index,
        row_number() over ({{ history }}) - 1 as prior_impressions,
        count(*) over ({{ history }}) as impressions_by_week_end,
        lag(week_index) over ({{ history }}) as last_week_index
    from {{ ref('ad_effects__campaign_impressions') }}
)

select
    numbered.campaign_id,
    numbered.user_id,
    numbered.creative_id,
    {{ ad_effects.week_start_date('campaigns.first_week_start', 'numbered.week_index') }} as week_start,
    numbered.week_index,
    numbered.impressions_by_week_end - numbered.prior_impressions as impressions,
    cast(numbered.prior_impressions as bigint) as prior_impressions,
    numbered.week_index - numbered.last_week_index as weeks_since_last_impression
from numbered
inner join {{ ref('ad_effects__campaigns') }} as campaigns on numbered.campaign_id = campaigns.campaign_id
where numbered.last_week_index is null or numbered.last_week_index < numbered.week_index
