models:
  - name: ad_effects__did_estimates
    description: >
      One row per comparison, outcome, link and term of the saturated 2x2 model. Money follows the identity
      link.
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
      - name: link
        data_type: string
        description: >
          `identity` for differences of rates, `log` for log ratios of rates, `logit` for log odds ratios.
      - name: term
        data_type: string
        description: "{{ doc('ad_effects_term') }}"
      - name: estimate
        data_type: double precision
        description: The maximum-likelihood estimate, on the link's scale.
      - name: std_error
        data_type: double precision
        description: Its usual standard error. Unless the status is `ok`, go by the interval instead.
      - name: ci_low
        data_type: double precision
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double precision
        description: The upper end of the 95% interval.
      - name: p_value
        data_type: double precision
        description: The two-sided p-value against zero. Below 0.05 exactly when the interval leaves out zero.
      - name: always_valid_low
        data_type: double precision
        description: The lower end of a 95% interval that holds however often you look.
      - name: always_valid_high
        data_type: double precision
        description: The upper end of that interval.
      - name: status
        data_type: string
        description: "{{ doc('ad_effects_cell_status') }}"
