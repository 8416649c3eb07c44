name: ad_effects
version: "0.1.0"
config-version: 2
require-dbt-version: ">=1.11.0"
profile: ad_effects

model-paths: [models, python_models]
test-paths: [tests/dbt]

flags:
  send_anonymous_usage_stats: false

models:
  ad_effects:
    +materialized: table
