models:
  - name: ad_effects__what_ifs
    description: >
      One row per campaign, scenario and candidate creative, shown at the start of the week after the history (the
      paper's Tables 11 to 13). A history that cannot be read has one row, with no numbers.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: "{{ doc('ad_effects_fit_campaign_id') }}"
      - name: fit_id
        data_type: string
        description: "{{ doc('ad_effects_fit_id') }}"
      - name: scenario_id
        data_type: string
        description: The scenario's name; its history when it has none.
      - name: history
        data_type: string
        description: The impressions so far, with commas between weeks.
      - name: creative_id
        data_type: string
        description: The candidate, active or not.
      - name: status
        data_type: string
        description: "`ok`, or why the history cannot be read."
      - name: expected_effect
        data_type: double precision
        description: The posterior mean of what the impression adds to the stock.
      - name: effect_q025
        data_type: double precision
        description: The lower end of the 95% interval of the effect.
      - name: effect_q50
        data_type: double precision
        description: The posterior median of the effect.
      - name: effect_q975
        data_type: double precision
        description: The upper end of the 95% interval of the effect.
      - name: prob_best
        data_type: double precision
        description: The chance that no candidate has a greater effect.
      - name: is_best
        data_type: boolean
        description: Whether it has the greatest expected_effect.
      - name: visits
        data_type: double precision
        description: The average user's expected visits in that week and the next four.
      - name: visits_q025
        data_type: double precision
        description: The lower end of the 95% interval of visits.
      - name: visits_q50
        data_type: double precision
        description: The posterior median of visits.
      - name: visits_q975
        data_type: double precision
        description: The upper end of the 95% interval of visits.
      - name: visits_without
        data_type: double precision
        description: The same, with no next impression.
      - name: conversions
        data_type: double precision
        description: The average user's expected conversions in those weeks; null when the campaign has none.
      - name: conversions_q025
        data_type: double precision
        description: The lower end of the 95% interval of conversions.
      - name: conversions_q50
        data_type: double precision
        description: The posterior median of conversions.
      - name: conversions_q975
        data_type: double precision
        description: The upper end of the 95% interval of conversions.
      - name: conversions_without
        data_type: double precision
        description: The same, with no next impression.
