models:
  - name: ad_effects__did_power
    description: >
      One row per comparison, outcome, metric and term: what the test can detect with 80% power at the 5%
      level, at today's rates and shares.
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
        description: "`effect_targeted`, `effect_everyone` or `targeting_effect`."
      - name: users
        data_type: bigint
        description: Users in the comparison now.
      - name: minimum_detectable_effect
        data_type: double precision
        description: The smallest true effect that this many users detect.
      - name: minimum_detectable_lift
        data_type: double precision
        description: >
          That effect over the control rate (the segment's, or everyone's); null if that rate is zero.
      - name: planned_lift
        data_type: double precision
        description: The lift that users_needed is for, from the var ad_effects_planned_lift.
      - name: users_needed
        data_type: double precision
        description: Users needed in all four cells together to detect the planned lift.
      - name: status
        data_type: string
        description: "{{ doc('ad_effects_cell_status') }}"
