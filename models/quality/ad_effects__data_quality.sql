{{ config(enabled=ad_effects.enabled('any')) }}

{{ ad_effects.quality_results('input') }}
