{#- The normal quantile of a 95% interval. The exponent makes it a float, not a decimal. -#}
{% macro z95() %}{{ return('1.959963984540054e0') }}{% endmacro %}


{#- The two-sided p-value of the column `z`. Few engines have erf, so this is a polynomial fitted to
    ln(erfcx(z / sqrt 2) / t) in t = 4 / (4 + z). Its relative error is 1e-10 up to z = 37, where it
    stops, because PostgreSQL treats underflow as an error. -#}
{% macro two_sided_p(z) %}
    {%- set coefficients = [
        -1.612085370618021e+00, 9.999838145943002e-01, 4.378336141189363e-01, 2.043538930556106e-01,
        1.029310870167074e-01, -1.722046771208001e-01, 5.437549790841527e-01, -1.607849787848538e+00,
        2.804854699605273e+00, -3.484226300730491e+00, 2.591214681419010e+00, -6.433086033277413e-01,
        -4.506923240614324e-01, 3.598661507592077e-01, -7.442585603611518e-02,
    ] %}
    {%- set t = '4e0 / (4 + abs(' ~ z ~ '))' -%}
    case
        when abs({{ z }}) < 1e-8 then 1
        when abs({{ z }}) > 37 then 0
        else {{ t }} * exp(
            {%- for coefficient in coefficients %}({{ '%.15e' % coefficient }}{{ ' + ' ~ t ~ ' * ' if not loop.last }}{% endfor %}
            {{- ')' * coefficients | length }} - {{ z }} * {{ z }} / 2
        )
    end
{%- endmacro %}


{#- What replaces 1.96 in an interval that holds at every look: the normal-mixture boundary
    of Robbins, tuned to be narrowest at ad_effects_planned_users. -#}
{% macro always_valid_z(users) %}
    {%- set progress = '(8.2e0 * nullif(' ~ users ~ ', 0) / ' ~ ad_effects.setting('planned_users') ~ ')' -%}
    sqrt((1 + 1 / {{ progress }}) * (ln(1 + {{ progress }}) - 2 * ln(5e-2)))
{%- endmacro %}
