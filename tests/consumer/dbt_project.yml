name: shop
config-version: 2
profile: shop

flags:
  send_anonymous_usage_stats: false

models:
  shop:
    +materialized: view
  ad_effects:
    +schema: ads

vars:
  ad_effects_impressions: "{{ ref('ad_log') }}"
  ad_effects_visits: "{{ source('site', 'visits') }}"
  ad_effects_conversions: "{{ source('site', 'conversions') }}"
  ad_effects_columns:
    impressions: {user_id: cookie, event_at: served_at, creative_id: upper(banner)}

  # A prior of our own: earlier campaigns kept about a third of their stock each week.
  ad_effects_priors:
    carryover: {mean: -0.7, sd: 0.1}

  # An expectation of our own.
  ad_effects_expectations:
    impressions:
      - type: expect_column_values_to_match_regex
        column: creative_id
        regex: "^[A-Z]$"
