models:
  - name: ad_effects__comparisons
    description: One row per listed comparison, with the ids that later models join on.

  - name: ad_effects__experiment_outcomes
    description: One row per experiment and outcome measured in it.

  - name: ad_effects__repeated_spells
    description: One row per row of segments whose user and segment repeat, trimmed so that none overlap.

  - name: ad_effects__segment_spells
    description: >
      One row per user, segment and spell of membership. Spells never overlap, so a join needs no distinct.

  - name: ad_effects__control_members
    description: One row per experiment, control segment and user who was in it at their first exposure.

  - name: ad_effects__experiment_responses
    description: One row per experiment, user and outcome that they had in or before their window.

  - name: ad_effects__segment_totals
    description: >
      One row per experiment, arm, segment, control segment and outcome: sums over the users in both segments.
      The last model that reads user rows.

  - name: ad_effects__segment_cells
    description: >
      One row per audience, segment, outcome and cell, for every segment in the data, from user rows or from
      cell counts.

  - name: ad_effects__comparison_cells
    description: One row per listed comparison, outcome and cell.
