{{ config(enabled=ad_effects.enabled('targeting')) }}

{% set keys = ['experiment_id', 'ad_arm', 'target_segment', 'outcome'] %}

with rates as (
    select
        {{ keys | join(', ') }},
        max(case when saw_ad and is_targeted then rate end) as ad_rate_targeted,
        max(case when not saw_ad and is_targeted then rate end) as control_rate_targeted,
        max(case when saw_ad and not is_targeted then rate end) as ad_rate_untargeted,
        max(case when not saw_ad and not is_targeted then rate end) as control_rate_untargeted
    from {{ ref('ad_effects__did_cells') }}
    group by {{ keys | join(', ') }}
),

named_outcomes as (
    select brand_outcome as outcome from {{ ref('ad_effects__comparisons') }}
    union all
    select category_outcome as outcome from {{ ref('ad_effects__comparisons') }}
),

lifts as (
    select
        {{ keys | join(', ') }},
        {% for measure in ad_effects.campaign_lifts() %}
            max(case when measure = '{{ measure }}' then estimate end) as {{ measure }},
        {% endfor %}
        max(case when measure = 'targeting_effect' then status end) as status
    from {{ ref('ad_effects__did_decomposition') }}
    group by {{ keys | join(', ') }}
),

significance as (
    select
        comparison_id,
        outcome,
        max(case when term = 'naive_gap' then p_value end) as naive_p_value,
        max(case when term = 'targeting_effect' then p_value end) as targeting_p_value,
        max(case when term = 'ad_rate_everyone' then estimate end) as ad_rate_everyone
    from {{ ref('ad_effects__contrasts') }}
    where scale = 'identity'
    group by comparison_id, outcome
)

select
    rates.*,
    significance.ad_rate_everyone,
    -- Each campaign has its own brand, so campaigns are compared by what an outcome stands for.
    case
        when rates.outcome = comparisons.brand_outcome then 'brand'
        when rates.outcome = comparisons.category_outcome then 'category'
        when {{ ad_effects.is_click('rates.outcome') }} then 'click'
        when
            coalesce(comparisons.brand_outcome, comparisons.category_outcome) is not null
            and rates.outcome in (select named_outcomes.outcome from named_outcomes)
            then 'other_advertiser'
        else rates.outcome
    end as outcome_role,
    {% for measure in ad_effects.campaign_lifts() %}
        lifts.{{ measure }},
    {% endfor %}
    significance.naive_p_value,
    significance.targeting_p_value,
    lifts.status
from rates
inner join lifts
    on
        rates.experiment_id = lifts.experiment_id and rates.ad_arm = lifts.ad_arm
        and rates.target_segment = lifts.target_segment and rates.outcome = lifts.outcome
inner join {{ ref('ad_effects__comparisons') }} as comparisons
    on
        rates.experiment_id = comparisons.experiment_id and rates.ad_arm = comparisons.ad_arm
        and rates.target_segment = comparisons.target_segment
inner join significance
    on comparisons.comparison_id = significance.comparison_id and rates.outcome = significance.outcome
