seeds:
  - name: ad_effects_demo_experiments
    description: One row per simulated campaign. Two are holdouts; the others are eight splits, read both ways.
    config:
      enabled: &demo >-
        {{ (project_name == 'ad_effects' and var('ad_effects_impressions', '') == ''
        and var('ad_effects_experiments', '') == '') | as_bool }}
      column_types: {ad_share: double precision, cpm: double precision, targeted_cpm: double precision}

  - name: ad_effects_demo_exposures
    description: One row per assignment in the simulated holdouts, and per impression in the first split.
    config:
      enabled: *demo
      column_types: {user_id: string, event_at: timestamp, clicked: integer, impressions: integer}

  - name: ad_effects_demo_segments
    description: One row per simulated user and segment.
    config:
      enabled: *demo
      column_types: {user_id: string, segment: string}

  - name: ad_effects_demo_outcomes
    description: One row per simulated purchase or search.
    config:
      enabled: *demo
      column_types: {user_id: string, event_at: timestamp, value: double precision}

  - name: ad_effects_demo_cell_counts
    description: One row per cell and outcome of seven simulated splits, as a clean room would export them.
    config:
      enabled: *demo
      column_types: {is_targeted: boolean, users: bigint, responders: bigint}
