{#- Every term of the 2x2 as signs on its cells: (control, rest), (ad, rest), (control, segment),
    (ad, segment). A term of `everyone` also weights each cell by its audience's share of the users. -#}
{% macro term_signs() %}
    {{ return({
        'baseline':              [ 1,  0,  0,  0],
        'effect_untargeted':     [-1,  1,  0,  0],
        'selection_bias':        [-1,  0,  1,  0],
        'targeting_effect':      [ 1, -1, -1,  1],
        'effect_targeted':       [ 0,  0, -1,  1],
        'naive':                 [-1,  0,  0,  1],
        'naive_gap':             [ 0, -1,  0,  1],
        'effect_everyone':       [-1,  1, -1,  1],
        'ad_rate_untargeted':    [ 0,  1,  0,  0],
        'ad_rate_targeted':      [ 0,  0,  0,  1],
        'ad_rate_everyone':      [ 0,  1,  0,  1],
        'control_rate_targeted': [ 0,  0,  1,  0],
        'control_rate_everyone': [ 1,  0,  1,  0],
    }) }}
{% endmacro %}


{#- A select of the terms' cells. -#}
{% macro term_cells() %}
    {%- for term, signs in ad_effects.term_signs().items() %}
        {%- set is_last_term = loop.last %}
        {%- for sign in signs %}
    select
        '{{ term }}' as term,
        {{ loop.index0 % 2 == 1 }} as saw_ad,
        {{ loop.index0 >= 2 }} as is_targeted,
        {{ sign }} as cell_sign,
        {{ term.endswith('everyone') }} as is_weighted,
        {{ term.startswith('effect') or term == 'naive' }} as is_ad_effect
    {{ 'union all' if not (is_last_term and loop.last) }}
        {%- endfor %}
    {%- endfor %}
{% endmacro %}


{#- A select of constant text rows. -#}
{% macro text_rows(columns, rows) %}
    {%- for row in rows %}
    select {% for value in row %}{{ ad_effects.literal(value) }} as {{ columns[loop.index0] }}{{ ', ' if not loop.last }}{% endfor %}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{#- The measures in the paper's Tables 1 and 2. -#}
{% macro campaign_lifts() %}
    {{ return([
        'naive_lift', 'targeting_effect', 'did_lift', 'selection_bias_share',
        'selection_lift', 'lift_targeted', 'lift_untargeted', 'quotient_of_quotients',
    ]) }}
{% endmacro %}
