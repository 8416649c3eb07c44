models:
  - name: ad_effects__histories
    description: One row per campaign, user, creative and week, and one with no creative for each user.

  - name: ad_effects__histories_to_score
    description: The histories that Python scores. When users are grouped, one from each group.

  - name: ad_effects__histories_to_plan
    description: The histories of the campaigns that get plans.

  - name: ad_effects__user_wear
    description: >
      One row per campaign, user and creative seen, with the impressions so far and the weeks since the last.
      A null creative stands for the campaign as a whole.

  - name: ad_effects__wear_states
    description: One row per distinct state in `ad_effects__user_wear`, and for each fresh one.

  - name: ad_effects__user_groups
    description: >
      One row per campaign and known user, with a user who must get the same recommendation, and how much
      more the campaign's own effect is for this one.
