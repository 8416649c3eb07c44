models:
  - name: ad_effects__plan_gains
    description: >
      One row per campaign and outcome: what plans gain over choosing greedily at each step, if every user gets
      every opportunity. It is there whether or not the plans were built.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: "{{ doc('ad_effects_fit_campaign_id') }}"
      - name: fit_id
        data_type: string
        description: "{{ doc('ad_effects_fit_id') }}"
      - name: outcome
        data_type: string
        description: "`visits` or `conversions`."
      - name: users
        data_type: double precision
        description: The users planned for.
      - name: changed_share
        data_type: double precision
        description: The share of them whose plan is not the greedy one.
      - name: expected
        data_type: double precision
        description: Their expected outcomes over the plans' weeks, plus what the stock adds afterwards.
      - name: q025
        data_type: double precision
        description: The lower end of the 95% interval of expected.
      - name: q50
        data_type: double precision
        description: The posterior median of expected.
      - name: q975
        data_type: double precision
        description: The upper end of the 95% interval of expected.
      - name: gain
        data_type: double precision
        description: The posterior mean of the outcomes gained over greedy choices.
      - name: gain_q025
        data_type: double precision
        description: The lower end of the 95% interval of gain.
      - name: gain_q50
        data_type: double precision
        description: The posterior median of gain.
      - name: gain_q975
        data_type: double precision
        description: The upper end of the 95% interval of gain.
      - name: gain_share
        data_type: double precision
        description: The gain as a share of the outcomes under greedy choices.
      - name: gain_share_q025
        data_type: double precision
        description: The lower end of the 95% interval of gain_share.
      - name: gain_share_q50
        data_type: double precision
        description: The posterior median of gain_share.
      - name: gain_share_q975
        data_type: double precision
        description: The upper end of the 95% interval of gain_share.
      - name: prob_gain
        data_type: double precision
        description: The chance that the gain is above zero.
      - name: basis
        data_type: string
        description: "Always `model-based`: a prediction of the model, not the result of an experiment."
