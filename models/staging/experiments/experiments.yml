models:
  - name: ad_effects__stg_experiments
    description: One row per row of experiments.

  - name: ad_effects__stg_exposures
    description: One row per row of exposures.

  - name: ad_effects__stg_segments
    description: One row per row of segments.

  - name: ad_effects__stg_outcomes
    description: One row per row of outcomes.

  - name: ad_effects__stg_cell_counts
    description: One row per row of cell_counts.

  - name: ad_effects__experiment_designs
    description: One row per experiment, with its design, its window and the time at which the data ends.

  - name: ad_effects__assignments
    description: >
      One row per experiment and user, with their arm and outcome window under the design's rules, or why they
      are set aside.

  - name: ad_effects__exposure_rows
    description: The rows of exposures, counted by their own or their user's reason for being set aside.
