models:
  - name: ad_effects__stg_impressions
    description: >
      One row per row of impressions, typed and under our names, with why it is set aside, if it is.
      `event_at` is local time. Where the table is incremental, `part_key` is the checksum of the rows read with this one.

  - name: ad_effects__stg_visits
    description: >
      One row per row of visits, typed and under our names, with why it is set aside, if it is. `event_at` is
      local time.

  - name: ad_effects__stg_conversions
    description: >
      One row per row of conversions, typed and under our names, with why it is set aside, if it is.
      `event_at` is local time.

  - name: ad_effects__stg_creatives
    description: >
      One row per row of creatives, typed and under our names, with why it is set aside, if it is.

  - name: ad_effects__stg_users
    description: >
      One row per row of users, typed and under our names, with why it is set aside, if it is.

  - name: ad_effects__stg_id_map
    description: >
      One row per row of id_map, typed and under our names, with why it is set aside, if it is.

  - name: ad_effects__stg_scenarios
    description: >
      One row per row of scenarios, typed and under our names, with why it is set aside, if it is.
