models:
  - name: ad_effects__user_weeks
    description: >
      One row per campaign, known user and week of the window, silent weeks included. A view.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: The campaign; `all` when the impressions name none.
      - name: user_id
        data_type: string
        description: The user.
      - name: week_start
        data_type: date
        description: The first day of the week, in ad_effects_time_zone.
      - name: week_index
        data_type: integer
        description: The week's number in the campaign's window, from 1.
      - name: impressions
        data_type: bigint
        description: Impressions in the week.
      - name: visits
        data_type: bigint
        description: Visits that began in the week.
      - name: conversions
        data_type: bigint
        description: Those visits that converted.
      - name: prior_impressions
        data_type: bigint
        description: Impressions before the week, those before the window included.
      - name: weeks_since_last_impression
        data_type: integer
        description: Weeks since the last earlier week with an impression; null if there is none.

  - name: ad_effects__user_creative_weeks
    description: >
      One row per campaign, user, creative and week with an impression. Weeks outside the window are here too,
      since they wear creatives out.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: The campaign; `all` when the impressions name none.
      - name: user_id
        data_type: string
        description: The user.
      - name: creative_id
        data_type: string
        description: The creative.
      - name: week_start
        data_type: date
        description: The first day of the week, in ad_effects_time_zone.
      - name: week_index
        data_type: integer
        description: The week's number, from 1. It is 0 or less before the window, and above the campaign's `weeks` after it.
      - name: impressions
        data_type: bigint
        description: Impressions of the creative in the week.
      - name: prior_impressions
        data_type: bigint
        description: Impressions of the creative before the week.
      - name: weeks_since_last_impression
        data_type: integer
        description: Weeks since the last earlier week with this creative; null if there is none.

  - name: ad_effects__campaigns
    description: >
      One row per campaign, with its window.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: The campaign; `all` when the impressions name none.
      - name: first_week_start
        data_type: date
        description: The first day of week 1.
      - name: weeks
        data_type: integer
        description: Weeks in the window.
      - name: observed_from
        data_type: double precision
        description: Days from first_week_start to the start of the window; 0 unless week 1 is partial.
      - name: observed_to
        data_type: double precision
        description: Days from first_week_start to the end of the window; 7 times weeks unless the last is partial.
      - name: as_of
        data_type: date
        description: The day that recommendations are for. Events from then on are set aside.
      - name: as_of_week_index
        data_type: integer
        description: The number of the week that holds as_of.
      - name: has_audience
        data_type: boolean
        description: Whether the `users` input covers the campaign.
      - name: has_conversions
        data_type: boolean
        description: Whether any visit in the window converted.
      - name: users
        data_type: bigint
        description: Known users.

  - name: ad_effects__campaign_users
    description: >
      One row per campaign and known user: anyone with an impression or a visit before as_of, or listed in
      `users`.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: The campaign; `all` when the impressions name none.
      - name: user_id
        data_type: string
        description: The user.
      - name: impressions
        data_type: bigint
        description: Impressions inside the window.
      - name: visits
        data_type: bigint
        description: Visits inside the window.

  - name: ad_effects__used_days
    description: One row per campaign and day with an impression that is used.

  - name: ad_effects__campaign_impressions
    description: >
      One row per impression that is used, inside the window or not.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: The campaign; `all` when the impressions name none.
      - name: user_id
        data_type: string
        description: The user.
      - name: creative_id
        data_type: string
        description: The creative.
      - name: event_day
        data_type: double precision
        description: Wall-clock days since the campaign's first_week_start; whole for a bare date.
      - name: is_date
        data_type: boolean
        description: Whether only the day is known.
      - name: week_index
        data_type: integer
        description: The week's number, from 1. It is 0 or less before the window, and above the campaign's `weeks` after it.
      - name: cost
        data_type: double precision
        description: What the impression cost, if given.

  - name: ad_effects__campaign_visits
    description: >
      One row per campaign and visit inside its window.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: The campaign; `all` when the impressions name none.
      - name: user_id
        data_type: string
        description: The user.
      - name: event_day
        data_type: double precision
        description: Wall-clock days since the campaign's first_week_start; whole for a bare date.
      - name: is_date
        data_type: boolean
        description: Whether only the day is known.
      - name: week_index
        data_type: integer
        description: The week's number in the campaign's window, from 1.
      - name: converted
        data_type: boolean
        description: Whether a conversion belongs to the visit.
      - name: value
        data_type: double precision
        description: The total value of the visit's conversions, if given.

  - name: ad_effects__campaign_creatives
    description: >
      One row per campaign and creative that it showed or lists.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: The campaign; `all` when the impressions name none.
      - name: creative_id
        data_type: string
        description: The creative.
      - name: name
        data_type: string
        description: The listed name, else the id.
      - name: is_active
        data_type: boolean
        description: Whether it may be recommended; true unless listed otherwise.
      - name: cpm
        data_type: double precision
        description: The listed price of a thousand impressions.
      - name: max_share
        data_type: double precision
        description: The largest share of impressions that it may take, if listed.
      - name: impressions
        data_type: bigint
        description: Impressions used, inside the window or not.

  - name: ad_effects__all_visits
    description: >
      One row per campaign and visit before as_of, inside the window or not, with its conversions.

  - name: ad_effects__log_checks
    description: >
      One row per finding about the logs that deserves a review.
