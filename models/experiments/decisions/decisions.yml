models:
  - name: ad_effects__balance_tests
    description: One row per comparison and test of its randomisation.

  - name: ad_effects__experiment_checks
    description: One row per check of an experiment and subject. Read it through ad_effects__checks.

  - name: ad_effects__comparison_prices
    description: >
      One row per comparison and outcome, with the cost of reaching one user with and without targeting.

  - name: ad_effects__premium_tests
    description: >
      One row per comparison, outcome and scale, with the break-even premium and its test against the real
      one.
