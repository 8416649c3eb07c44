models:
  - name: ad_effects__output_profile
    description: One row per output table and expectation, measured over every row, with its bounds.

  - name: ad_effects__expected_outputs
    description: One row per output table that the user has expectations of.

  - name: ad_effects__output_quality
    description: One row per output table and expectation. The rows are also added to ad_effects__data_quality.

  - name: ad_effects__output_gate
    description: Fails when an expectation of an output fails. A model that exports results should depend on it.
