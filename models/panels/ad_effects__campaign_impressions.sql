{{ config(
    enabled=ad_effects.enabled('creative'),
    materialized=ad_effects.log_materialization(),
    on_schema_change='fail',
    pre_hook="{{ ad_effects.delete_changed_days(ad_effects.used_impressions(ref('ad_effects__used_days'))) }}"
) }}

{{ ad_effects.after_gate() }}

with new_days as (
    select days.*
    from {{ ref('ad_effects__used_days') }} as days
    {% if is_incremental() %}
        left join (
            select distinct
                campaign_id,
                floor(event_day) as whole_day
            from {{ this }}
        ) as stored on days.campaign_id = stored.campaign_id and days.event_day - days.first_week_day = stored.whole_day
        where stored.campaign_id is null
    {% endif %}
)

{{ ad_effects.used_impressions('new_days') }}
