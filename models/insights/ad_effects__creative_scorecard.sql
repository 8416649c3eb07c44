{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

with standings as (
    select
        campaign_id,
        label as creative_id,
        {% for scope in ['effect', 'rank'] %}
            {% for quantile in ['q025', 'q50', 'q975'] %}
                max(case when scope = '{{ scope }}' then {{ quantile }} end) as {{ scope }}_{{ quantile }},
            {% endfor %}
        {% endfor %}
        max(case when scope = 'best' then mean end) as prob_best,
        max(case when scope = 'worn_out' then mean end) as worn_out
    from {{ ref('ad_effects__posterior_insights') }}
    where section = 'standings'
    group by campaign_id, label
),

recommended as (
    select
        campaign_id,
        creative_id,
        count(*) as users
    from {{ ref('ad_effects__next_creative') }}
    group by campaign_id, creative_id
)

select
    reach.campaign_id,
    fits.fit_id,
    reach.creative_id,
    reach.name,
    reach.is_active,
    reach.impressions,
    reach.reach,
    reach.frequency,
    standings.effect_q025,
    standings.effect_q50,
    standings.effect_q975,
    cast(floor(standings.rank_q025) as integer) as rank_q025,
    cast(floor(standings.rank_q50) as integer) as rank_q50,
    cast(ceil(standings.rank_q975) as integer) as rank_q975,
    standings.prob_best,
    standings.worn_out,
    case
        when fits.verdict != 'fail' then {{ ad_effects.as_double('coalesce(recommended.users, 0)') }} / fits.users
    end as share_next
from {{ ref('ad_effects__creative_reach') }} as reach
inner join {{ ref('ad_effects__fits') }} as fits on reach.campaign_id = fits.campaign_id
left join standings on reach.campaign_id = standings.campaign_id and reach.creative_id = standings.creative_id
left join recommended on reach.campaign_id = recommended.campaign_id and reach.creative_id = recommended.creative_id
