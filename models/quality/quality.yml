models:
  - name: ad_effects__data_quality
    description: >
      One row per input and expectation. It is written even when the data fails, and a `fail`
      on an input stops the build before any result is replaced. Rows for output tables are added last.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: input, data_type: string, description: The input or output table that was checked.}
      - {name: expectation, data_type: string, description: What was expected of it.}
      - {name: status, data_type: string, description: "`pass`, `review` (the build goes on) or `fail` (it stops)."}
      - {name: observed, data_type: double precision, description: "The number that was judged, where there is one."}
      - {name: message, data_type: string, description: "What was found and, unless it passed, what to do."}

  - name: ad_effects__input_rows
    description: >
      One row per input and outcome: where the rows of each input went. An input's counts add up to its rows.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: input, data_type: string, description: The input.}
      - {name: outcome, data_type: string, description: "`used`, or the reason why the rows were set aside."}
      - {name: row_count, data_type: bigint, description: Rows with this outcome.}

  - name: ad_effects__input_profile
    description: One row per input and expectation, measured over every row, with the bounds that it is judged by.

  - name: ad_effects__creative_profile
    description: The creative half's rows of the input profile.

  - name: ad_effects__log_profile
    description: The rows of the creative profile that describe each event log, and never stop a build.

  - name: ad_effects__expected_inputs
    description: One row per input that the user has expectations of.

  - name: ad_effects__quality_gate
    description: Fails when an expectation fails. Every result depends on it.
