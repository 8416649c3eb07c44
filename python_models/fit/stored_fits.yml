models:
  - name: ad_effects__stored_fits
    description: >
      Every campaign's fit, whole, in rows that `section` tells apart. This is the only model that runs
      MCMC, and it does so only for a campaign whose data or settings have changed.
    config:
      tags: [ad_effects_fit]
      materialized: "{{ 'table' if target.type == 'duckdb' else 'ad_effects_step' }}"
      enabled: >-
        {{ (var('ad_effects_python_models', target.type == 'duckdb' or env_var('AD_EFFECTS_PYTHON_STEPS', '') != '')
        and (var('ad_effects_impressions', '') != ''
        or (project_name == 'ad_effects' and var('ad_effects_experiments', '') == ''))) | as_bool }}
