{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

{% set sampler = ad_effects.setting('sampler') %}
{% set given_most = sampler.get('max_users', 0) | int if sampler is mapping else 0 %}

with users as (
    select
        campaign_users.campaign_id,
        campaign_users.user_id,
        campaign_users.impressions + campaign_users.visits + campaigns.weeks as work,
        case
            when campaign_users.visits > 0 then 'visitor'
            when campaign_users.impressions > 0 then 'exposed'
            else 'silent'
        end as stratum
    from {{ ref('ad_effects__campaign_users') }} as campaign_users
    inner join {{ ref('ad_effects__campaigns') }} as campaigns on campaign_users.campaign_id = campaigns.campaign_id
    where campaigns.has_audience or campaign_users.visits + campaign_users.impressions > 0
),

sizes as (
    select
        campaign_id,
        count(*) as users,
        {% if given_most %}
            {{ given_most }} as most,
        {% else %}
            -- The fit's time grows with each user's events and weeks.
            10000 * least(greatest(cast(floor(210.0 / avg(work)) as integer), 1), 10) as most,
        {% endif %}
        count(case when stratum = 'visitor' then 1 end) as visitors,
        count(case when stratum = 'exposed' then 1 end) as exposed,
        count(case when stratum = 'silent' then 1 end) as silent
    from users
    group by campaign_id
),

-- Visitors say the most about the ads, so they get at least half of the places.
quotas as (
    select
        *,
        least(visitors, greatest(cast(floor(most / 2.0) as integer), most - exposed)) as visitor_quota,
        least(exposed, greatest(cast(floor(most / 2.0) as integer), most - visitors)) as exposed_quota,
        case when users <= most then silent else least(silent, cast(floor(most / 10.0) as integer)) end as silent_quota
    from sizes
),

lots as (
    select
        users.campaign_id,
        users.user_id,
        users.stratum,
        case users.stratum
            when 'visitor' then quotas.visitors when 'exposed' then quotas.exposed else quotas.silent
        end as stratum_size,
        case users.stratum
            when 'visitor' then quotas.visitor_quota when 'exposed' then quotas.exposed_quota else quotas.silent_quota
        end as quota,
        {{ dbt.hash("users.user_id || " ~ ad_effects.literal(':' ~ ad_effects.setting('seed'))) }} as lot
    from users
    inner join quotas on users.campaign_id = quotas.campaign_id
),

drawn as (
    select
        *,
        row_number() over (partition by campaign_id, stratum order by lot) as place
    from lots
    -- Only a sixteenth of a large stratum needs sorting: that is 20 sds more than its quota.
    where stratum_size < 16 * (quota + 20 * sqrt(quota) + 400) or lot like '0%'
)

select
    campaign_id,
    user_id,
    {{ ad_effects.as_double('stratum_size') }} / quota as weight
from drawn
where place <= quota
