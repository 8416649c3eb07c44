models:
  - name: ad_effects__checks
    description: >
      One row per check and subject, within a campaign or an experiment. Read the rows that do not
      pass before acting on any result. Expectations on the inputs appear here when they need review.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: campaign_id, data_type: string, description: The campaign checked; null for a check of an input or an experiment.}
      - {name: fit_id, data_type: string, description: The fit checked; null for a check that needs no fit.}
      - {name: experiment_id, data_type: string, description: The experiment checked; null for other checks.}
      - {name: check_name, data_type: string, description: What was checked.}
      - {name: subject, data_type: string, description: "What it was checked on, such as an input, a parameter or a comparison."}
      - name: status
        data_type: string
        description: "`pass`; `review`, when the result stands but deserves a look; or `fail`, when it is withheld."
        data_tests:
          - accepted_values: {arguments: {values: [pass, review, fail]}}
      - {name: value, data_type: double precision, description: The number that was judged.}
      - {name: message, data_type: string, description: What was found and what to do.}
