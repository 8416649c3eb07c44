models:
  - name: ad_effects__posterior_insights
    description: >
      Incremental shares, curves and creatives' standings from the stored draws and today's logs, in rows that
      `section` tells apart. A failed fit has none.
    config:
      materialized: "{{ 'table' if target.type == 'duckdb' else 'ad_effects_step' }}"
      enabled: >-
        {{ (var('ad_effects_python_models', target.type == 'duckdb' or env_var('AD_EFFECTS_PYTHON_STEPS', '') != '')
        and (var('ad_effects_impressions', '') != ''
        or (project_name == 'ad_effects' and var('ad_effects_experiments', '') == ''))) | as_bool }}
