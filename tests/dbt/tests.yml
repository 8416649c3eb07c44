data_tests:
  - name: ad_effects__tables_share_one_fit
    description: Some tables come from another fit than ad_effects__fits. Build the whole package again.
