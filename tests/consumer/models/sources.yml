sources:
  - name: site
    description: The package's simulated demo, standing in for a shop's own tables.
    config:
      meta:
        external_location: dbt_packages/ad_effects/seeds/ad_effects_demo_{name}.csv
    tables:
      - name: impressions
      - name: visits
      - name: conversions
