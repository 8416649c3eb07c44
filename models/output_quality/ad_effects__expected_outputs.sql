{{ config(enabled=ad_effects.enabled('any')) }}

{{ ad_effects.expected_tables('outputs') }}
