models:
  - name: ad_effects__visitor_counts
    description: >
      One row per campaign and visitor, with their visits and conversions in the window.

  - name: ad_effects__creative_exposure
    description: >
      One row per campaign, creative and kind of user, by visits and conversions, with impressions and reach.

  - name: ad_effects__event_counts
    description: >
      One row per campaign, event and count per user in the window: the paper's Table 2.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: campaign_id, data_type: string, description: '{{ doc("ad_effects_fit_campaign_id") }}'}
      - {name: event, data_type: string, description: "`impressions`, `visits` or `conversions`."}
      - {name: events_per_user, data_type: integer, description: "0 to 5, or 6 for more than 5."}
      - {name: users, data_type: bigint, description: The known users with that many.}
      - {name: events, data_type: bigint, description: Their events.}
      - {name: campaign_average, data_type: double precision, description: The campaign's events per known user.}

  - name: ad_effects__creative_reach
    description: >
      One row per campaign and creative: the paper's Table 3.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: campaign_id, data_type: string, description: '{{ doc("ad_effects_fit_campaign_id") }}'}
      - {name: creative_id, data_type: string, description: The creative.}
      - {name: name, data_type: string, description: "Its name, or its id."}
      - {name: is_active, data_type: boolean, description: Whether it may be recommended.}
      - {name: impressions, data_type: bigint, description: Its impressions before the as-of date.}
      - {name: reach, data_type: bigint, description: The users who saw it.}
      - {name: frequency, data_type: double precision, description: Impressions per user reached; null if never shown.}

  - name: ad_effects__creative_mix
    description: >
      One row per campaign, outcome, count per user and creative: the paper's Figure 1. Under a random rotation, a
      creative's share is the same at every count.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: campaign_id, data_type: string, description: '{{ doc("ad_effects_fit_campaign_id") }}'}
      - {name: outcome, data_type: string, description: "`visits` or `conversions`."}
      - {name: outcomes_per_user, data_type: integer, description: "0 to 5, or 6 for more than 5."}
      - {name: creative_id, data_type: string, description: The creative.}
      - {name: impressions, data_type: bigint, description: Its impressions to such users.}
      - {name: share, data_type: double precision, description: Its share of all impressions to such users.}
