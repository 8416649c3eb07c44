models:
  - name: ad_effects__scored_users
    description: >
      One row per campaign and known user with their next creative, and one with a null user_id for a user
      with no history. Read ad_effects__next_creative and ad_effects__default_creative instead.
    config:
      enabled: &creative_half >-
        {{ (var('ad_effects_python_models', target.type == 'duckdb')
        and (var('ad_effects_impressions', '') != ''
        or (project_name == 'ad_effects' and var('ad_effects_experiments', '') == ''))) | as_bool }}

  - name: ad_effects__planned_users
    description: One row per planned campaign, known user and step. Read ad_effects__plans instead.
    config:
      enabled: *creative_half

  - name: ad_effects__decision_results
    description: >
      Every population-level decision, in rows that `section` tells apart. Each section has a table of its own.
    config:
      enabled: *creative_half
