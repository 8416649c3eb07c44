models:
  - name: ad_effects__user_activity
    description: >
      One row per user in any log, with their rows in each.

  - name: ad_effects__excluded_users
    description: >
      One row per placeholder user or bot. All their rows are set aside.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: user_id
        data_type: string
        description: The user.
      - name: events
        data_type: bigint
        description: The user's rows in the log that has most.
      - name: reason
        data_type: string
        description: "`placeholder_user` or `bot`."

  - name: ad_effects__visit_rows
    description: >
      One row per row of visits, grouped into sessions. The row that stands for a visit has no `set_aside`.

  - name: ad_effects__conversion_rows
    description: >
      One row per row of conversions, with the visit that it belongs to.

  - name: ad_effects__daily_rows
    description: >
      Row counts per input, campaign, day and reason so far. Days are numbered from 1970-01-01, in local time.

  - name: ad_effects__log_days
    description: >
      One row per day with an event, and why its events are set aside, if they are.

  - name: ad_effects__windows
    description: >
      One row per campaign with a window, as day numbers. `end_day` is the first day after it.

  - name: ad_effects__screened_rows
    description: >
      The daily row counts with their final reason for being set aside.
