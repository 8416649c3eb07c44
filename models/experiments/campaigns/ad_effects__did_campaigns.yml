models:
  - name: ad_effects__did_campaigns
    description: >
      One row per comparison and outcome: the rows of Farahat & Bailey's Table 1, with the rates and lifts
      behind Table 2. Intervals are in ad_effects__did_decomposition.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: experiment_id
        data_type: string
        description: "{{ doc('ad_effects_experiment_id') }}"
      - name: ad_arm
        data_type: string
        description: "{{ doc('ad_effects_ad_arm') }}"
      - name: target_segment
        data_type: string
        description: "{{ doc('ad_effects_target_segment') }}"
      - name: outcome
        data_type: string
        description: "{{ doc('ad_effects_outcome') }}"
      - name: ad_rate_targeted
        data_type: double precision
        description: The segment's rate with the ad.
      - name: control_rate_targeted
        data_type: double precision
        description: The segment's rate without it.
      - name: ad_rate_untargeted
        data_type: double precision
        description: The rest's rate with the ad.
      - name: control_rate_untargeted
        data_type: double precision
        description: The rest's rate without it.
      - name: ad_rate_everyone
        data_type: double precision
        description: The rate with the ad, without targeting.
      - name: outcome_role
        data_type: string
        description: >
          `brand`, `category`, `click`, `other_advertiser` for another campaign's brand or category outcome,
          else the outcome's own name.
      - name: naive_lift
        data_type: double precision
        description: The segment over the rest, both with the ad; 1 is +100%.
      - name: targeting_effect
        data_type: double precision
        description: The difference in differences of the rates; 0.01 is one point.
      - name: did_lift
        data_type: double precision
        description: The targeting effect over the rest's rate with the ad.
      - name: selection_bias_share
        data_type: double precision
        description: The share of the naive lift that is there without the ad. It can be negative or above 1.
      - name: selection_lift
        data_type: double precision
        description: The segment over the rest, both without the ad.
      - name: lift_targeted
        data_type: double precision
        description: The ad over the control, in the segment.
      - name: lift_untargeted
        data_type: double precision
        description: The ad over the control, in the rest.
      - name: quotient_of_quotients
        data_type: double precision
        description: How much larger the ad's multiplier is in the segment than in the rest.
      - name: naive_p_value
        data_type: double precision
        description: The p-value of the segment against the rest, both with the ad.
      - name: targeting_p_value
        data_type: double precision
        description: The p-value of the targeting effect.
      - name: status
        data_type: string
        description: "{{ doc('ad_effects_cell_status') }}"
