{{ config(enabled=ad_effects.enabled('any')) }}

with profile as (
    select * from {{ ref('ad_effects__input_profile') }}
),

judged as (
    select
        *,
        coalesce(observed < min_value or observed > max_value, false) as is_outside
    from profile
)

select
    input,
    expectation,
    case when is_outside then severity else 'pass' end as status,
    observed,
    message || case when is_outside then ' ' || advice else '' end as message
from judged
