models:
  - name: ad_effects__did_cells
    description: One row per comparison, outcome and cell of the 2x2.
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
      - name: saw_ad
        data_type: boolean
        description: True in the ad arm, false in the control arm.
      - name: is_targeted
        data_type: boolean
        description: Whether these users were in the segment at their first exposure.
      - name: users
        data_type: bigint
        description: Users in the cell.
      - name: responders
        data_type: bigint
        description: Users with the outcome at least once in their window.
      - name: rate
        data_type: double precision
        description: Responders over users; null in an empty cell.
      - name: impressions_per_user
        data_type: double precision
        description: In the ad arm, the impressions paid for per user; 1 where none are given.
      - name: value_per_user
        data_type: double precision
        description: The outcome's total value over users; null if it has no values.
      - name: status
        data_type: string
        description: "{{ doc('ad_effects_cell_status') }}"
