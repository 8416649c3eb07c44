{{ config(
    enabled=ad_effects.enabled('creative'),
    description='The panels must hold exactly the impressions that were used. Build the whole package again.'
) }}

select used.impressions
from (
    select sum(row_count) as impressions from {{ ref('ad_effects__input_rows') }}
    where input = 'impressions' and outcome = 'used'
) as used
where used.impressions != (select sum(creatives.impressions) from {{ ref('ad_effects__campaign_creatives') }} as creatives)
