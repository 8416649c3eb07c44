models:
  - name: ad_effects__creative_scorecard
    description: >
      One row per campaign and creative: how good, how seen and how worn it is. After a failed fit, only the
      counts are filled.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: campaign_id, data_type: string, description: '{{ doc("ad_effects_fit_campaign_id") }}'}
      - {name: fit_id, data_type: string, description: '{{ doc("ad_effects_fit_id") }}'}
      - {name: creative_id, data_type: string, description: The creative.}
      - {name: name, data_type: string, description: "Its name, or its id."}
      - {name: is_active, data_type: boolean, description: Whether it may be recommended.}
      - {name: impressions, data_type: bigint, description: Its impressions before the as-of date.}
      - {name: reach, data_type: bigint, description: The users who saw it.}
      - {name: frequency, data_type: double precision, description: Impressions per user reached; null if never shown.}
      - {name: effect_q025, data_type: double precision, description: The low end of the 95% interval for what a first impression adds to the log visit rate (AD + C).}
      - {name: effect_q50, data_type: double precision, description: The posterior median of what a first impression adds to the log visit rate (AD + C).}
      - {name: effect_q975, data_type: double precision, description: The high end of the 95% interval for what a first impression adds to the log visit rate (AD + C).}
      - {name: rank_q025, data_type: integer, description: "The best plausible rank by that effect, from 1."}
      - {name: rank_q50, data_type: integer, description: The median rank.}
      - {name: rank_q975, data_type: integer, description: The worst plausible rank.}
      - {name: prob_best, data_type: double precision, description: The chance that it is the best first impression.}
      - {name: worn_out, data_type: double precision, description: "The share of its own effect that is worn away now, averaged over the users it reached."}
      - {name: share_next, data_type: double precision, description: The share of known users for whom it is the next creative.}

  - name: ad_effects__response_curves
    description: >
      One row per campaign, curve, level and step, ready to chart. A failed fit has no rows.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: campaign_id, data_type: string, description: '{{ doc("ad_effects_fit_campaign_id") }}'}
      - {name: fit_id, data_type: string, description: '{{ doc("ad_effects_fit_id") }}'}
      - {name: curve, data_type: string, description: "`wearout`, `restoration` (after three impressions) or `carryover`."}
      - {name: level, data_type: string, description: "`campaign`, for what all ads share, or `creative`, for a creative's own part."}
      - {name: step, data_type: bigint, description: The impression's number for wearout; otherwise the weeks gone by.}
      - {name: q025, data_type: double precision, description: The low end of the 95% interval for the share of the fresh effect that is left.}
      - {name: q50, data_type: double precision, description: The posterior median of the share of the fresh effect that is left.}
      - {name: q975, data_type: double precision, description: The high end of the 95% interval for the share of the fresh effect that is left.}
