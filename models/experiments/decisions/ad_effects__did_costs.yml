models:
  - name: ad_effects__did_costs
    description: >
      One row per comparison, outcome, metric, measure and audience: what a result costs, in the currency of
      the CPMs.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: experiment_id
        data_type: string
        description: "{{ doc('ad_effects_experiment_id') }}"
      - name: ad_arm
        data_type: string
        description: "{{ doc('ad_effects_ad_arm') }}"
      - name: target_segment
        data_type: string
        description: "{{ doc('ad_effects_target_segment') }}"
      - name: outcome
        data_type: string
        description: "{{ doc('ad_effects_outcome') }}"
      - name: metric
        data_type: string
        description: "{{ doc('ad_effects_metric') }}"
      - name: measure
        data_type: string
        description: >
          `cost_per_outcome`, which credits the ad with everything; `cost_per_incremental_outcome`; or
          `cost_per_bias_free_click`.
      - name: audience
        data_type: string
        description: "`targeted`, bought at targeted_cpm, or `everyone`, bought at cpm."
      - name: cost_per_user
        data_type: double precision
        description: The CPM times impressions per user, over 1,000.
      - name: estimate
        data_type: double precision
        description: The cost of one responder, or of one unit of value.
      - name: ci_low
        data_type: double precision
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double precision
        description: The upper end of the 95% interval; null when the gain may be zero.
      - name: status
        data_type: string
        description: >
          `no_price`: no CPM or no impressions. `no_gain`: the estimated gain is not positive. `unbounded`:
          the gain may be zero. Otherwise as in ad_effects__did_estimates.
