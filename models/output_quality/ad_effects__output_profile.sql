{{ config(enabled=ad_effects.enabled('any')) }}

{% set fault = 'This is a fault in ad_effects, or its tables come from different builds. Build all of it again.' %}

{{ ad_effects.after_gate() }}

select * from {{ ref('ad_effects__input_profile') }}
where 1 = 0

{% if ad_effects.enabled('creative') %}
    {% set rows_used %}
        (
            select coalesce(sum(row_count), 0) from {{ ref('ad_effects__input_rows') }}
            where input = 'impressions' and outcome = 'used'
        )
    {% endset %}
    union all
    select {{ ad_effects.profile_row(
        'ad_effects__user_creative_weeks', 'impressions_reconcile', 'coalesce(sum(impressions), 0) - ' ~ rows_used,
        "'Impressions in the panel: ' || " ~ ad_effects.as_text('sum(impressions)') ~ " || ', of ' || "
        ~ ad_effects.as_text(rows_used) ~ " || ' used.'",
        ad_effects.literal(fault), min_value=0, max_value=0
    ) }}
    from {{ ref('ad_effects__user_creative_weeks') }}
{% endif %}

{% if ad_effects.enabled('creative', python=true) %}
    union all
    {{ ad_effects.expect_no_rows(
        'ad_effects__parameters', 'intervals_in_order', ref('ad_effects__parameters'),
        'not coalesce(q025 <= q50 and q50 <= q975, false)', 'with a missing or impossible interval', fault
    ) }}
    union all
    {{ ad_effects.expect_no_rows(
        'ad_effects__next_creative', 'chances_are_shares', ref('ad_effects__next_creative'),
        'prob_best not between 0 and 1', 'with an impossible chance', fault
    ) }}
    union all
    {{ ad_effects.expect_no_rows(
        'ad_effects__incrementality', 'visits_within_observed', ref('ad_effects__incrementality'),
        "outcome = 'visits' and creative_id is null and q975 > observed", 'with more visits caused than observed', fault
    ) }}
{% endif %}

{% if ad_effects.enabled('targeting') %}
    union all
    {{ ad_effects.expect_no_rows(
        'ad_effects__did_cells', 'rates_are_shares', ref('ad_effects__did_cells'), 'responders not between 0 and users',
        'with more responders than users', fault
    ) }}
    union all
    {{ ad_effects.expect_no_rows(
        'ad_effects__did_estimates', 'intervals_in_order', ref('ad_effects__did_estimates'),
        'ci_low > ci_high or p_value not between 0 and 1', 'with an impossible interval or p-value', fault
    ) }}
{% endif %}
