models:
  - name: ad_effects__experiment_users
    description: >
      One row per experiment and user who counts in it. A view of the latest inputs, for models to build on.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: experiment_id
        data_type: string
        description: "{{ doc('ad_effects_experiment_id') }}"
      - name: user_id
        data_type: string
        description: The user.
      - name: arm
        data_type: string
        description: The arm of their first exposure.
      - name: window_start
        data_type: timestamp
        description: Their first exposure, in UTC; null if exposures have no times.
      - name: window_end
        data_type: timestamp
        description: >
          When outcomes stop counting, in UTC: the window's end or, in a split, the next impression. Null for
          never.
      - name: clicked
        data_type: boolean
        description: Whether they clicked; null if clicks were not given.
      - name: impressions
        data_type: double precision
        description: The impressions paid for; 1 where none are given.
