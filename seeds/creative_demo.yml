seeds:
  - name: ad_effects_demo_impressions
    description: One row per impression of a simulated campaign.
    config:
      enabled: &demo >-
        {{ (project_name == 'ad_effects' and var('ad_effects_impressions', '') == ''
        and var('ad_effects_experiments', '') == '') | as_bool }}
      column_types: {user_id: string, event_at: timestamp, creative_id: string}

  - name: ad_effects_demo_visits
    description: One row per visit of the simulated campaign.
    config:
      enabled: *demo
      column_types: {user_id: string, event_at: timestamp, visit_id: string}

  - name: ad_effects_demo_conversions
    description: One row per conversion of the simulated campaign.
    config:
      enabled: *demo
      column_types: {user_id: string, event_at: timestamp, visit_id: string, value: double precision}

  - name: ad_effects_demo_creatives
    description: One row per creative of the simulated campaign.
    config:
      enabled: *demo
      column_types: {creative_id: string, name: string, is_active: boolean, cpm: double precision}

  - name: ad_effects_demo_scenarios
    description: The six impression histories of Tables 12 and 13 in Braun and Moe (2013).
    config:
      enabled: *demo
      column_types: {scenario_id: string, history: string}
