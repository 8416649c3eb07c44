{{ config(enabled=ad_effects.enabled('creative')) }}

{{ ad_effects.after_gate() }}

with shown as (
    select
        campaign_id,
        creative_id,
        count(*) as impressions
    from {{ ref('ad_effects__campaign_impressions') }}
    group by campaign_id, creative_id
),

listings as (
    select
        windows.campaign_id,
        creatives.creative_id,
        creatives.name,
        creatives.is_active,
        creatives.cpm,
        creatives.max_share,
        -- A creative listed with no campaign belongs to those that showed it or, when new, to all.
        creatives.campaign_id is not null
        or creatives.creative_id not in (select shown.creative_id from shown) as is_own,
        rank() over (
            partition by windows.campaign_id, creatives.creative_id order by creatives.campaign_id is null
        ) as preference
    from {{ ref('ad_effects__stg_creatives') }} as creatives
    cross join {{ ref('ad_effects__windows') }} as windows
    where creatives.set_aside is null and {{ ad_effects.counts_for('creatives.campaign_id', 'windows.campaign_id') }}
),

listed as (
    select
        campaign_id,
        creative_id,
        is_own,
        min(name) as name,
        min(case when not is_active then 0 else 1 end) = 1 as is_active,
        min(cpm) as cpm,
        min(max_share) as max_share
    from listings
    where preference = 1
    group by campaign_id, creative_id, is_own
)

select
    coalesce(shown.campaign_id, listed.campaign_id) as campaign_id,
    coalesce(shown.creative_id, listed.creative_id) as creative_id,
    coalesce(listed.name, shown.creative_id, listed.creative_id) as name,
    coalesce(listed.is_active, true) as is_active,
    listed.cpm,
    listed.max_share,
    coalesce(shown.impressions, 0) as impressions
from shown
full outer join listed on shown.campaign_id = listed.campaign_id and shown.creative_id = listed.creative_id
where shown.creative_id is not null or listed.is_own
