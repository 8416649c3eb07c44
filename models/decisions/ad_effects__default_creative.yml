models:
  - name: ad_effects__default_creative
    description: >
      One row per campaign: the creative for a user with no history. It heeds no max_share above 0, which limits a
      share of many users.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: "{{ doc('ad_effects_fit_campaign_id') }}"
      - name: fit_id
        data_type: string
        description: "{{ doc('ad_effects_fit_id') }}"
      - name: creative_id
        data_type: string
        description: The creative to show next; null when none is active, or all have reached their max_share.
      - name: expected_effect
        data_type: double precision
        description: >
          The posterior mean of all that the impression adds to the stock, which is on the scale of the log visit
          rate.
      - name: prob_best
        data_type: double precision
        description: The chance that it is the best of the active creatives, net of any difference in cpm.
      - name: runner_up_id
        data_type: string
        description: The best other active creative; null when there is none.
      - name: is_close_call
        data_type: boolean
        description: >
          Whether the data cannot tell the two apart, in that neither has a 90% chance of beating the other.
      - name: limited_by
        data_type: string
        description: "Why this is not the most effective creative: `inactive`, `max_share` or `cpm`; null when it is."
      - name: as_of
        data_type: date
        description: The day that the row is for. It holds for that day's week.
