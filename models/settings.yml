models:
  - name: ad_effects__settings
    description: One row, with every setting of the latest build as JSON. Python models read their vars here.
