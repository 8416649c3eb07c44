models:
  - name: ad_effects__policy_comparison
    description: >
      One row per campaign, policy, outcome and week ahead: the last week's impressions replayed under each policy,
      with no ads after them (the paper's Table 15).
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: "{{ doc('ad_effects_fit_campaign_id') }}"
      - name: fit_id
        data_type: string
        description: "{{ doc('ad_effects_fit_id') }}"
      - name: policy
        data_type: string
        description: "`observed`, `best_creative` (the best fresh one, always), `even_rotation` or `recommended`."
      - name: outcome
        data_type: string
        description: "`visits` or `conversions`."
      - name: replayed_week
        data_type: date
        description: "The start of the replayed week: the last whole one with impressions."
      - name: weeks_ahead
        data_type: integer
        description: Weeks after the replayed one, from 0 to 3; null for the four together.
      - name: users
        data_type: double precision
        description: The users who had an impression in the replayed week.
      - name: expected
        data_type: double precision
        description: Their expected outcomes, with or without the ads' help.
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
        description: The posterior mean of the outcomes gained over the observed rotation.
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
        description: The gain as a share of the outcomes under the observed rotation.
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
      - name: winners_curse
        data_type: double precision
        description: >
          What was taken off expected and gain because the policy was chosen on the same data that scores it.
      - name: basis
        data_type: string
        description: "Always `model-based`: a prediction of the model, not the result of an experiment."
