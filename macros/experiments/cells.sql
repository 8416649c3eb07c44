{#- With fewer responders or non-responders than this, the usual interval of a rate covers too little. -#}
{% macro sparse_below() %}{{ return(20) }}{% endmacro %}


{% macro is_sparse(responders, users) -%}
    (least({{ responders }}, {{ users }} - {{ responders }}) < {{ ad_effects.sparse_below() }})
{%- endmacro %}


{#- A variance of a rate that is safe to use in a symmetric interval: a sparse cell is given z² more
    responders and non-responders, so that it never looks precise for having seen nothing. -#}
{% macro safe_variance(responders, users) %}
    {%- set pad = 'case when ' ~ ad_effects.is_sparse(responders, users) ~ ' then 3.84e0 else 0 end' -%}
    ({{ responders }} + {{ pad }}) * ({{ users }} - {{ responders }} + {{ pad }})
    / power({{ users }} + 2 * {{ pad }}, 2) / nullif({{ users }}, 0)
{%- endmacro %}


{#- A limit of Wilson's interval, with continuity correction. `side` is -1 or 1. -#}
{% macro wilson_limit(responders, users, side) %}
    {%- set z = ad_effects.z95() %}
    {%- set count = 'least(greatest(' ~ responders ~ ' + (' ~ side ~ ') * 5e-1, 0), ' ~ users ~ ')' -%}
    (
        {{ count }} + {{ z }} * {{ z }} / 2
        + ({{ side }}) * {{ z }} * sqrt({{ count }} * (1 - {{ count }} / nullif({{ users }}, 0)) + {{ z }} * {{ z }} / 4)
    ) / ({{ users }} + {{ z }} * {{ z }})
{%- endmacro %}


{#- A rate on the scale of a link; null where that is infinite. -#}
{% macro on_link(link, rate) -%}
    {%- if link == 'identity' -%}
        {{ rate }}
    {%- elif link == 'log' -%}
        ln(nullif({{ rate }}, 0))
    {%- else -%}
        ln(nullif({{ rate }}, 0) / nullif(1 - {{ rate }}, 0))
    {%- endif %}
{%- endmacro %}


{#- Statuses are ranked, so that an estimate can take the worst among its cells. -#}
{% macro statuses() %}
    {{ return(['ok', 'sparse', 'full_rate', 'zero_rate', 'empty_cell', 'no_placebo', 'not_defined_for_clicks']) }}
{% endmacro %}


{% macro status_rank(status) %}{{ return(ad_effects.statuses().index(status)) }}{% endmacro %}


{% macro status_name(rank) -%}
    case {{ rank }}
        {%- for status in ad_effects.statuses() %} when {{ loop.index0 }} then '{{ status }}'{% endfor %}
    end
{%- endmacro %}


{% macro is_click(outcome) -%}
    (lower({{ outcome }}) in ('click', 'clicks', 'clicked'))
{%- endmacro %}


{#- What is summed over the users of a cell, for one outcome. `amount` is a user's total value, or
    whether they responded if the outcome has no values; `prior` is the same before exposure. -#}
{% macro response_sums() %}
    {{ return({
        'responders': 'responded',
        'amount_sum': 'amount',
        'amount_squares': 'amount * amount',
        'prior_responders': 'responded_before',
        'prior_sum': 'prior_amount',
        'prior_squares': 'prior_amount * prior_amount',
        'cross_products': 'amount * prior_amount',
    }) }}
{% endmacro %}


{#- Joins each of `people` to the segments that they were in at their first exposure, once each. -#}
{% macro join_segments(people) -%}
    inner join {{ ref('ad_effects__segment_spells') }} as spells
        on
            {{ people }}.user_id = spells.user_id
            and case
                when not spells.is_used then false
                when {{ people }}.window_start is null then spells.is_first
                else
                    coalesce(spells.valid_from <= {{ people }}.window_start, true)
                    and coalesce({{ people }}.window_start < spells.valid_to, true)
            end
{%- endmacro %}
