models:
  - name: ad_effects__frequency_caps
    description: >
      One row per campaign, period and creative: the cap that would have left the most value net of cost. Rows are
      alternatives, so their savings do not add up.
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
      - name: status
        data_type: string
        description: >
          `cap`; `no_cap_needed`, when no cap would have paid; or `no_price` or `no_value`, with no numbers.
      - name: cap
        data_type: integer
        description: >
          The most impressions for one user in the period; 0 means that none pays. Null unless the status is `cap`.
      - name: impressions_saved
        data_type: double precision
        description: The window's impressions past the cap.
      - name: share_saved
        data_type: double precision
        description: Their share of the impressions counted.
      - name: spend_saved
        data_type: double precision
        description: Their cost.
      - name: visits_lost
        data_type: double precision
        description: The posterior mean of the visits that they added.
      - name: visits_lost_q025
        data_type: double precision
        description: The lower end of the 95% interval of visits_lost.
      - name: visits_lost_q50
        data_type: double precision
        description: The posterior median of visits_lost.
      - name: visits_lost_q975
        data_type: double precision
        description: The upper end of the 95% interval of visits_lost.
      - name: net_saving
        data_type: double precision
        description: spend_saved, less the value of the outcomes lost.
      - name: net_saving_q025
        data_type: double precision
        description: The lower end of the 95% interval of net_saving.
      - name: net_saving_q50
        data_type: double precision
        description: The posterior median of net_saving.
      - name: net_saving_q975
        data_type: double precision
        description: The upper end of the 95% interval of net_saving.
      - name: prob_saving
        data_type: double precision
        description: The chance that net_saving is above zero.
