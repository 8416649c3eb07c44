models:
  - name: ad_effects__input_expectations
    description: One row per input and expectation, judged by Great Expectations.
    config: &either_half
      materialized: "{{ 'table' if target.type == 'duckdb' else 'ad_effects_step' }}"
      enabled: >-
        {{ (var('ad_effects_python_models', target.type == 'duckdb' or env_var('AD_EFFECTS_PYTHON_STEPS', '') != '')
        and (var('ad_effects_impressions', '') != '' or var('ad_effects_experiments', '') != ''
        or project_name == 'ad_effects')) | as_bool }}

  - name: ad_effects__output_expectations
    description: One row per output table and expectation, judged by Great Expectations.
    config: *either_half
