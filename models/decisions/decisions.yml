models:
  - name: ad_effects__decision_campaigns
    description: >
      One row per campaign whose fit did not fail, with the values and settings that its decisions use.
      `weekly_value` is what the average user's visits and conversions are worth in a week.

  - name: ad_effects__decision_creatives
    description: >
      One row per campaign and creative, with its constraints. `usual_cpm` is its price when it lists no cpm: its
      logged cost, else ad_effects_cpm, else the campaign's average.

  - name: ad_effects__activity_groups
    description: >
      One row per campaign and known user, with a number shared by users who have about as many visits and
      impressions. A view.

  - name: ad_effects__campaign_scenarios
    description: One row per campaign and what-if history.

  - name: ad_effects__decision_checks
    description: The decisions' rows of ad_effects__checks.

  - name: ad_effects__fit_user_groups
    description: One row per campaign and user fitted, with their activity group.
