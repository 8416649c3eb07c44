models:
  - name: ad_effects__scored_users
    description: >
      One row per campaign and known user with their next creative, and one with a null user_id for a user
      with no history. Read ad_effects__next_creative and ad_effects__default_creative instead.
    config: &creative_half
      materialized: "{{ 'table' if target.type == 'duckdb' else 'ad_effects_step' }}"
      enabled: >-
        {{ (var('ad_effects_python_models', target.type == 'duckdb' or env_var('AD_EFFECTS_PYTHON_STEPS', '') != '')
        and (var('ad_effects_impressions', '') != ''
        or (project_name == 'ad_effects' and var('ad_effects_experiments', '') == ''))) | as_bool }}

  - name: ad_effects__planned_users
    description: One row per planned campaign, known user and step. Read ad_effects__plans instead.
    config: *creative_half

  - name: ad_effects__decision_results
    description: >
      Every population-level decision, in rows that `section` tells apart. Each section has a table of its own.
    config: *creative_half

  - name: ad_effects__break_evens
    description: One row per campaign, activity group and creative, with the least effect at which an impression pays.
    config: *creative_half

  - name: ad_effects__ranked_states
    description: One row per state in ad_effects__wear_states, with its mean effect and its place among the others.
    config:
      materialized: "{{ 'table' if target.type == 'duckdb' else 'ad_effects_step' }}"
      enabled: >-
        {{ (var('ad_effects_python_models', target.type == 'duckdb' or env_var('AD_EFFECTS_PYTHON_STEPS', '') != '')
        and var('ad_effects_group_users', target.type != 'duckdb')
        and (var('ad_effects_impressions', '') != ''
        or (project_name == 'ad_effects' and var('ad_effects_experiments', '') == ''))) | as_bool }}
