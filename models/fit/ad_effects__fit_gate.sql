{{ config(enabled=ad_effects.enabled('creative', python=true)) }}

{#- Nothing depends on this, so the other campaigns are built, and yet the build ends non-zero. -#}
{% do ad_effects.stop_if(
    "select 'The fit of campaign ' || campaign_id || ' failed (see ad_effects__checks). ' || message from "
    ~ ref('ad_effects__fit_checks') ~ " where status = 'fail' order by campaign_id, check_name, subject"
) %}

select count(*) as fits
from {{ ref('ad_effects__fits') }}
