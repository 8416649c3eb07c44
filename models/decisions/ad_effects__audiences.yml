models:
  - name: ad_effects__audiences
    description: "One row per campaign and user with a next creative: the lists to upload, one for each creative."
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: campaign_id
        data_type: string
        description: "{{ doc('ad_effects_fit_campaign_id') }}"
      - name: fit_id
        data_type: string
        description: "{{ doc('ad_effects_fit_id') }}"
      - name: creative_id
        data_type: string
        description: The creative whose list the user is on.
      - name: creative_name
        data_type: string
        description: Its name.
      - name: user_id
        data_type: string
        description: The user.
      - name: is_suppressed
        data_type: boolean
        description: Whether the user is in ad_effects__suppressions. An export leaves these off the lists.
      - name: as_of
        data_type: date
        description: The day that the row is for. It holds for that day's week.
