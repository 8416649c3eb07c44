{{ config(enabled=ad_effects.enabled('any'), post_hook='{{ ad_effects.add_to_data_quality(this) }}') }}

{{ ad_effects.quality_results('output') }}
