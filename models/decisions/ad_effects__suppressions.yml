models:
  - name: ad_effects__suppressions
    description: >
      One row per campaign and user who is not worth another impression this week, even of their best creative.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: "{{ doc('ad_effects_fit_campaign_id') }}"
      - name: fit_id
        data_type: string
        description: "{{ doc('ad_effects_fit_id') }}"
      - name: user_id
        data_type: string
        description: The user.
      - name: creative_id
        data_type: string
        description: Their next creative.
      - name: reason
        data_type: string
        description: "`not_worth_price`, or `no_effect` when the expected effect is zero or less."
      - name: expected_effect
        data_type: double precision
        description: What that impression would add to the stock.
      - name: break_even_effect
        data_type: double precision
        description: >
          The effect that would just pay for it, among users with about as many visits and impressions; null with no
          price or value.
      - name: break_even_q025
        data_type: double precision
        description: The lower end of the 95% interval of break_even_effect.
      - name: break_even_q975
        data_type: double precision
        description: The upper end of the 95% interval of break_even_effect.
      - name: as_of
        data_type: date
        description: The day that the row is for. It holds for that day's week.
