models:
  - name: ad_effects__did_decomposition
    description: >
      One row per comparison, outcome and measure: the naive lift taken apart into selection and real effect.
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
      - name: measure
        data_type: string
        description: "{{ doc('ad_effects_measure') }}"
      - name: unit
        data_type: string
        description: "`rate`, where 0.01 is one point, or `ratio`, where 0.01 is 1%."
      - name: estimate
        data_type: double precision
        description: The estimate.
      - name: std_error
        data_type: double precision
        description: Its standard error; by the delta method for a ratio, whose interval does not rest on it.
      - name: ci_low
        data_type: double precision
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double precision
        description: The upper end of the 95% interval.
      - name: status
        data_type: string
        description: >
          `unbounded`: the ratio's denominator may be zero, so the interval has no ends. Otherwise as in
          ad_effects__did_estimates.
