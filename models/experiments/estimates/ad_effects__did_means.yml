models:
  - name: ad_effects__did_means
    description: >
      One row per comparison, outcome and term: effects on value per user (on the response rate, for an
      outcome with no values), plain and adjusted for the same outcome before exposure. Clicks and cell counts
      have no rows.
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
      - name: term
        data_type: string
        description: "`effect_targeted`, `effect_untargeted`, `effect_everyone` or `targeting_effect`."
      - name: estimate
        data_type: double precision
        description: The difference of means.
      - name: std_error
        data_type: double precision
        description: Its standard error, from each cell's own variance.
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
      - name: adjusted_estimate
        data_type: double precision
        description: >
          The estimate less what earlier behaviour predicts (CUPED). The plain one where a cell is sparse or
          there is no history.
      - name: adjusted_std_error
        data_type: double precision
        description: Its standard error.
      - name: adjusted_ci_low
        data_type: double precision
        description: The lower end of its 95% interval.
      - name: adjusted_ci_high
        data_type: double precision
        description: The upper end of its 95% interval.
      - name: adjusted_p_value
        data_type: double precision
        description: Its two-sided p-value.
      - name: variance_reduction
        data_type: double precision
        description: The share of the variance that the adjustment removed.
      - name: status
        data_type: string
        description: "{{ doc('ad_effects_cell_status') }}"
