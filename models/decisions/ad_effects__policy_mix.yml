models:
  - name: ad_effects__policy_mix
    description: >
      One row per campaign, policy and creative: how the replayed week's impressions are shared out (the paper's
      Table 14).
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: "{{ doc('ad_effects_fit_campaign_id') }}"
      - name: fit_id
        data_type: string
        description: "{{ doc('ad_effects_fit_id') }}"
      - name: policy
        data_type: string
        description: "`observed`, `best_creative` (the best fresh one, always), `even_rotation` or `recommended`."
      - name: creative_id
        data_type: string
        description: The creative.
      - name: replayed_week
        data_type: date
        description: "The start of the replayed week: the last whole one with impressions."
      - name: impressions
        data_type: double precision
        description: Its impressions; an estimate when the campaign is sampled.
      - name: share
        data_type: double precision
        description: Their share of the week's impressions.
      - name: spend
        data_type: double precision
        description: Their cost at the creative's cpm; null with no price.
