exposures:
  - name: ad_effects_demo_report
    label: The report
    type: dashboard
    description: The page that `ad-effects report` writes from the simulated demo.
    owner: {name: Marketing}
    config:
      enabled: &demo >-
        {{ (project_name == 'ad_effects' and var('ad_effects_impressions', '') == ''
        and var('ad_effects_experiments', '') == ''
        and var('ad_effects_python_models', target.type == 'duckdb')) | as_bool }}
    depends_on:
      - ref('ad_effects__checks')
      - ref('ad_effects__data_quality')
      - ref('ad_effects__input_rows')
      - ref('ad_effects__campaigns')
      - ref('ad_effects__fits')
      - ref('ad_effects__creative_scorecard')
      - ref('ad_effects__default_creative')
      - ref('ad_effects__response_curves')
      - ref('ad_effects__incrementality')
      - ref('ad_effects__policy_comparison')
      - ref('ad_effects__frequency_caps')
      - ref('ad_effects__frequency_values')
      - ref('ad_effects__predictions')
      - ref('ad_effects__did_verdicts')
      - ref('ad_effects__did_campaigns')
      - ref('ad_effects__did_decomposition')
      - ref('ad_effects__segment_ranking')

  - name: ad_effects_demo_ad_server
    label: The ad server
    type: application
    description: The audience lists, caps and weights that `ad-effects export` writes from the simulated demo.
    owner: {name: Ad operations}
    config:
      enabled: *demo
    depends_on:
      - ref('ad_effects__audiences')
      - ref('ad_effects__next_creative')
      - ref('ad_effects__default_creative')
      - ref('ad_effects__suppressions')
      - ref('ad_effects__frequency_caps')
      - ref('ad_effects__serving_weights')
