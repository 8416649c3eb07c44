models:
  - name: ad_effects__questions
    description: >
      One row per campaign or experiment and question: whether the data can answer it, judged before any fit.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: subject, data_type: string, description: The campaign or experiment.}
      - {name: position, data_type: integer, description: The question's place in its subject's list.}
      - {name: question, data_type: string, description: The question.}
      - name: answer
        data_type: string
        description: "`No` when no user's data bears on it, `Only roughly` under 100 users, else `Yes`."
      - {name: evidence, data_type: string, description: The count behind the answer.}
