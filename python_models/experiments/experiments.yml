models:
  - name: ad_effects__ranked_segments
    description: One row per audience, outcome and segment. Read it through ad_effects__segment_ranking.
    config: &targeting_python
      enabled: >-
        {{ (var('ad_effects_python_models', target.type == 'duckdb')
        and (var('ad_effects_experiments', '') != ''
        or (project_name == 'ad_effects' and var('ad_effects_impressions', '') == ''))) | as_bool }}
  - name: ad_effects__ctr_fit
    description: One row per family and term. Read it through ad_effects__ctr_model.
    config: *targeting_python
