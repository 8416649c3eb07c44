models:
  - name: ad_effects__segment_ranking
    description: >
      One row per pair of arms, outcome and segment in the data, listed or not, ranked by the ad's effect on
      the response rate. Clicks have no rows.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: experiment_id
        data_type: string
        description: "{{ doc('ad_effects_experiment_id') }}"
      - name: ad_arm
        data_type: string
        description: "{{ doc('ad_effects_ad_arm') }}"
      - name: control_arm
        data_type: string
        description: The arm it is compared with.
      - name: control_segment
        data_type: string
        description: The segment whose members were left out, if any.
      - name: outcome
        data_type: string
        description: "{{ doc('ad_effects_outcome') }}"
      - name: segment
        data_type: string
        description: The segment ranked.
      - name: rank
        data_type: bigint
        description: "1 for the largest shrunk_effect."
      - name: finding
        data_type: string
        description: >
          `better than the rest`, `worse than the rest` or `no clear difference`, at a false-discovery rate of
          5%.
      - name: shrunk_effect
        data_type: double precision
        description: >
          The effect to expect if you buy the segment: the measured one, pulled towards everyone's as far as
          it may be luck.
      - name: q025
        data_type: double precision
        description: The lower end of its 95% posterior interval.
      - name: q975
        data_type: double precision
        description: The upper end of that interval.
      - name: effect
        data_type: double precision
        description: The measured effect in the segment.
      - name: effect_everyone
        data_type: double precision
        description: The effect without targeting.
      - name: targeting_effect
        data_type: double precision
        description: The measured effect in the segment less that in the rest.
      - name: p_value
        data_type: double precision
        description: The two-sided p-value of the targeting effect; never smaller than the usual one.
      - name: q_value
        data_type: double precision
        description: >
          The p-value adjusted for all segments of this pair of arms and outcome (Benjamini-Hochberg).
      - name: users
        data_type: bigint
        description: Users in the segment.
      - name: segment_share
        data_type: double precision
        description: Their share of all users.
      - name: status
        data_type: string
        description: >
          `ok`; `sparse`; `empty_cell`, which is not ranked; or `failed_checks`, which has no finding.
