models:
  - name: ad_effects__did_summary
    description: >
      One row per outcome role and statistic: the mean and median rows of Farahat & Bailey's Table 1, and
      their Table 2. Each campaign counts once; a campaign whose value is null is left out of that column.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: outcome_role
        data_type: string
        description: >
          `brand`, `category`, `click`, `other_advertiser` for another campaign's brand or category outcome,
          else the outcome's own name.
      - name: statistic
        data_type: string
        description: "`mean` or `median`, across campaigns."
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
      - name: campaigns
        data_type: bigint
        description: Comparisons with this outcome role.
