models:
  - name: ad_effects__plans
    description: >
      One row per campaign, known user and step: the sequence of creatives with the most expected visits, carryover
      past the last week included. Above 100,000 users, only with ad_effects_plans set to true.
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
      - name: step
        data_type: integer
        description: The opportunity's number, from 1.
      - name: week_start
        data_type: date
        description: The first day of its week. Step 1 is in the week of the as-of date.
      - name: creative_id
        data_type: string
        description: The creative to show; null when none may be served.
      - name: expected_effect
        data_type: double precision
        description: The posterior mean of what it adds to the stock, after the plan's earlier steps.
      - name: is_exact
        data_type: boolean
        description: >
          Whether the search proved that no plan is better. If not, the plan is still at least as good as greedy.
