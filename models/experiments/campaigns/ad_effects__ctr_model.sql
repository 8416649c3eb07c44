{{ config(enabled=ad_effects.enabled('targeting', python=true)) }}

select * from {{ ref('ad_effects__ctr_fit') }}
