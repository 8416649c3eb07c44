models:
  - name: ad_effects__touched_outcomes
    description: >
      One row per campaign, outcome, week and last creative seen (null for none), with the amount observed.

  - name: ad_effects__weekly_spend
    description: >
      One row per campaign, creative and week of the window, with its cost where known.

  - name: ad_effects__caused_outcomes
    description: >
      One row per campaign, outcome and scope, with the incremental shares turned into amounts.

  - name: ad_effects__incrementality
    description: >
      One row per campaign, outcome and creative, and one with a null creative_id for the total: what the ads
      caused directly, with each user's past visits held as observed. A failed fit has no rows.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: campaign_id, data_type: string, description: '{{ doc("ad_effects_fit_campaign_id") }}'}
      - {name: fit_id, data_type: string, description: '{{ doc("ad_effects_fit_id") }}'}
      - {name: outcome, data_type: string, description: "`visits`, `conversions`, or `value` where conversions have one."}
      - {name: creative_id, data_type: string, description: The creative; null for the whole campaign.}
      - {name: observed, data_type: double precision, description: "The campaign's whole count in the window, the same on each of the outcome's rows."}
      - {name: mean, data_type: double precision, description: "The posterior mean of the outcomes caused. Unlike the quantiles, it adds up exactly."}
      - {name: q025, data_type: double precision, description: The low end of the 95% interval for the outcomes caused.}
      - {name: q50, data_type: double precision, description: The posterior median of the outcomes caused.}
      - {name: q975, data_type: double precision, description: The high end of the 95% interval for the outcomes caused.}
      - {name: with_returns_q025, data_type: double precision, description: The low end of the 95% interval for the total with the return visits that follow; null for a creative.}
      - {name: with_returns_q50, data_type: double precision, description: The posterior median of the total with the return visits that follow; null for a creative.}
      - {name: with_returns_q975, data_type: double precision, description: The high end of the 95% interval for the total with the return visits that follow; null for a creative.}
      - {name: last_touch, data_type: double precision, description: "The outcomes that last-touch attribution credits, within ad_effects_last_touch_days."}
      - {name: cost, data_type: double precision, description: What the impressions cost; null when it is not known for all of them.}
      - {name: cost_per_outcome_q025, data_type: double precision, description: The low end of the 95% interval for the cost of one outcome caused.}
      - {name: cost_per_outcome_q50, data_type: double precision, description: The cost of one outcome caused; null when the median caused is not above 0.}
      - {name: cost_per_outcome_q975, data_type: double precision, description: The high end; null when the ads may have caused none.}

  - name: ad_effects__weekly_incrementality
    description: >
      One row per campaign, outcome and week: what the ads so far caused in that week. A failed fit has no rows.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: campaign_id, data_type: string, description: '{{ doc("ad_effects_fit_campaign_id") }}'}
      - {name: fit_id, data_type: string, description: '{{ doc("ad_effects_fit_id") }}'}
      - {name: outcome, data_type: string, description: "`visits`, `conversions`, or `value` where conversions have one."}
      - {name: week_start, data_type: date, description: The week's first day.}
      - {name: week_index, data_type: integer, description: "The week's number, from 1."}
      - {name: observed, data_type: double precision, description: The week's count.}
      - {name: mean, data_type: double precision, description: "The posterior mean of the outcomes caused. Unlike the quantiles, it adds up exactly."}
      - {name: q025, data_type: double precision, description: The low end of the 95% interval for the outcomes caused.}
      - {name: q50, data_type: double precision, description: The posterior median of the outcomes caused.}
      - {name: q975, data_type: double precision, description: The high end of the 95% interval for the outcomes caused.}
      - {name: last_touch, data_type: double precision, description: "The outcomes that last-touch attribution credits, within ad_effects_last_touch_days."}
      - {name: cost, data_type: double precision, description: What the impressions cost; null when it is not known for all of them.}
      - {name: cost_per_outcome_q025, data_type: double precision, description: The low end of the 95% interval for the cost of one outcome caused.}
      - {name: cost_per_outcome_q50, data_type: double precision, description: The cost of one outcome caused; null when the median caused is not above 0.}
      - {name: cost_per_outcome_q975, data_type: double precision, description: The high end; null when the ads may have caused none.}
