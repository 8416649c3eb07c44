{{ config(enabled=ad_effects.enabled('any')) }}

{% do ad_effects.stop_on_failures(ref('ad_effects__output_quality')) %}

select count(*) as expectations
from {{ ref('ad_effects__output_quality') }}
