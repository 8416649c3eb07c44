models:
  - name: ad_effects__ranked_segments
    description: One row per audience, outcome and segment. Read it through ad_effects__segment_ranking.
    config: &targeting_python
      materialized: "{{ 'table' if target.type == 'duckdb' else 'ad_effects_step' }}"
      enabled: >-
        {{ (var('ad_effects_python_models', target.type == 'duckdb' or env_var('AD_EFFECTS_PYTHON_STEPS', '') != '')
        and (var('ad_effects_experiments', '') != ''
        or (project_name == 'ad_effects' and var('ad_effects_impressions', '') == ''))) | as_bool }}
  - name: ad_effects__ctr_fit
    description: One row per family and term. Read it through ad_effects__ctr_model.
    config: *targeting_python
