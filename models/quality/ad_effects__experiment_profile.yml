models:
  - name: ad_effects__experiment_profile
    description: One row per expectation on the targeting half's inputs.
