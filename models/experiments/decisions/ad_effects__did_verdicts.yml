models:
  - name: ad_effects__did_verdicts
    description: >
      One row per comparison, outcome and metric: whether money does more in the segment, at its price, than
      spent without targeting.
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
      - name: metric
        data_type: string
        description: "{{ doc('ad_effects_metric') }}"
      - name: verdict
        data_type: string
        description: >
          `worth it`, `not worth it` or `cannot tell yet`, for one look at a finished test. Null when the
          status says why.
      - name: always_valid_verdict
        data_type: string
        description: The same, safe to act on whenever it changes while the test runs.
      - name: reason
        data_type: string
        description: The verdict in a sentence.
      - name: premium
        data_type: double precision
        description: targeted_cpm over cpm.
      - name: break_even_premium
        data_type: double precision
        description: >
          The premium at which both buys gain the same per unit of money. Null when the untargeted buy gains
          nothing.
      - name: break_even_low
        data_type: double precision
        description: The lower end of its 95% interval; null when there is none.
      - name: break_even_high
        data_type: double precision
        description: The upper end; null when the untargeted buy may gain nothing.
      - name: naive_break_even_premium
        data_type: double precision
        description: The break-even premium if the ad is credited with every response.
      - name: gain_targeted
        data_type: double precision
        description: What the ad adds per user in the segment. For clicks, bias-free clicks.
      - name: gain_everyone
        data_type: double precision
        description: What it adds per user without targeting. For clicks, all clicks.
      - name: cost_per_gain_targeted
        data_type: double precision
        description: >
          The cost of one more responder or unit of value in the segment. Intervals are in
          ad_effects__did_costs.
      - name: cost_per_gain_everyone
        data_type: double precision
        description: The same without targeting.
      - name: segment_share
        data_type: double precision
        description: The segment's share of the users.
      - name: users
        data_type: bigint
        description: Users in the comparison.
      - name: status
        data_type: string
        description: >
          `failed_checks`, `empty_cell`, `no_placebo`, `no_impressions` and `no_price` have no verdict.
          Otherwise as in ad_effects__did_estimates.
