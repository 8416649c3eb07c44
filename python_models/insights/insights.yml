models:
  - name: ad_effects__posterior_insights
    description: >
      Incremental shares, curves and creatives' standings from the stored draws and today's logs, in rows that
      `section` tells apart. A failed fit has none.
    config:
      enabled: >-
        {{ (var('ad_effects_python_models', target.type == 'duckdb')
        and (var('ad_effects_impressions', '') != ''
        or (project_name == 'ad_effects' and var('ad_effects_experiments', '') == ''))) | as_bool }}
