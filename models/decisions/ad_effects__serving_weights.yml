models:
  - name: ad_effects__serving_weights
    description: >
      One row per campaign and creative: a rotation that explores by Thompson sampling, for an ad server that cannot
      choose by user.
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
        description: The creative.
      - name: weight
        data_type: double precision
        description: Its share of impressions. They add up to 1, unless max_share allows less.
      - name: prob_best
        data_type: double precision
        description: The chance that it is the best for the user whom an impression finds.
      - name: floor_weight
        data_type: double precision
        description: The least weight that it can get.
      - name: limited_by
        data_type: string
        description: >
          `inactive`; `max_share`; `floor`, when its chance alone would earn it less than the floor; or null.
