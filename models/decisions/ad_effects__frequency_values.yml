models:
  - name: ad_effects__frequency_values
    description: >
      One row per campaign, period, creative and frequency: what a user's nth impression added to those before it,
      against its cost.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: "{{ doc('ad_effects_fit_campaign_id') }}"
      - name: fit_id
        data_type: string
        description: "{{ doc('ad_effects_fit_id') }}"
      - name: period
        data_type: string
        description: "What impressions are counted over: the whole `campaign`, or each `week`."
      - name: creative_id
        data_type: string
        description: The creative whose impressions are counted; null for those of any creative.
      - name: frequency
        data_type: integer
        description: The impression's number for its user, from 1. The row for 200 holds all later ones too.
      - name: impressions
        data_type: double precision
        description: Such impressions in the window; an estimate when the campaign is sampled.
      - name: cost
        data_type: double precision
        description: The average cost of one; null with no price.
      - name: visits
        data_type: double precision
        description: The posterior mean of the visits that one adds, in its week and all later ones.
      - name: visits_q025
        data_type: double precision
        description: The lower end of the 95% interval of visits.
      - name: visits_q50
        data_type: double precision
        description: The posterior median of visits.
      - name: visits_q975
        data_type: double precision
        description: The upper end of the 95% interval of visits.
      - name: conversions
        data_type: double precision
        description: The conversions that one adds; null when the campaign has none.
      - name: conversions_q025
        data_type: double precision
        description: The lower end of the 95% interval of conversions.
      - name: conversions_q50
        data_type: double precision
        description: The posterior median of conversions.
      - name: conversions_q975
        data_type: double precision
        description: The upper end of the 95% interval of conversions.
      - name: value
        data_type: double precision
        description: Those outcomes in money; null when they have no value.
      - name: value_q025
        data_type: double precision
        description: The lower end of the 95% interval of value.
      - name: value_q50
        data_type: double precision
        description: The posterior median of value.
      - name: value_q975
        data_type: double precision
        description: The upper end of the 95% interval of value.
      - name: prob_pays
        data_type: double precision
        description: The chance that value exceeds cost.
      - name: cost_per_visit
        data_type: double precision
        description: The cost of each added visit; null when it adds none.
