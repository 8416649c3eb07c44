{{ config(
    enabled=ad_effects.enabled('creative'),
    materialized=ad_effects.panel_materialization(),
    on_schema_change='fail',
    pre_hook="{{ ad_effects.delete_changed_days(ref('ad_effects__used_impressions')) }}"
) }}

{{ ad_effects.after_gate() }}

select used.*
from {{ ref('ad_effects__used_impressions') }} as used
{% if is_incremental() %}
    left join (
        select distinct
            campaign_id,
            floor(event_day) as whole_day
        from {{ this }}
    ) as stored on used.campaign_id = stored.campaign_id and floor(used.event_day) = stored.whole_day
    where stored.campaign_id is null
{% endif %}
