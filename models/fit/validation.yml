models:
  - name: ad_effects__predictions
    description: >
      One row per campaign, outcome, grouping and step: what was observed, and what the fit expects.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: campaign_id, data_type: string, description: '{{ doc("ad_effects_fit_campaign_id") }}'}
      - {name: fit_id, data_type: string, description: '{{ doc("ad_effects_fit_id") }}'}
      - {name: outcome, data_type: string, description: "`visits` or `conversions`."}
      - {name: grouped_by, data_type: string, description: "`total`, `week`, `impressions_seen` or `weeks_since_impression`."}
      - {name: step, data_type: bigint, description: "The week's index, the impressions seen so far (8 means 8 or more) or the weeks since the last (4 means 4 or more)."}
      - {name: observed, data_type: double precision, description: "The count in the logs, or its estimate from the sample in a large campaign."}
      - {name: mean, data_type: double precision, description: The count that the fit expects.}
      - {name: q025, data_type: double precision, description: The low end of the 95% interval for the count in a rerun.}
      - {name: q50, data_type: double precision, description: The posterior median of the count in a rerun.}
      - {name: q975, data_type: double precision, description: The high end of the 95% interval for the count in a rerun.}

  - name: ad_effects__model_comparison
    description: >
      One row per campaign and model, for Braun and Moe's Models I to IV, each fitted without the last week. A
      campaign of under three weeks has none.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: campaign_id, data_type: string, description: '{{ doc("ad_effects_fit_campaign_id") }}'}
      - {name: fit_id, data_type: string, description: '{{ doc("ad_effects_fit_id") }}'}
      - {name: model, data_type: string, description: "`I`, `II`, `III` or `IV`, the full model that the other tables use."}
      - {name: description, data_type: string, description: What the model assumes.}
      - {name: is_preferred, data_type: boolean, description: Whether this is the simplest model whose log evidence plus log score gain is within 3 of the best.}
      - {name: log_evidence, data_type: double precision, description: "The log marginal likelihood of the weeks fitted, less Model I's."}
      - {name: log_score, data_type: double precision, description: The log predictive density of the held-out week. Higher is better.}
      - {name: log_score_se, data_type: double precision, description: Its standard error over users.}
      - {name: log_score_gain, data_type: double precision, description: The log score less Model I's.}
      - {name: log_score_gain_se, data_type: double precision, description: The standard error of that difference.}

  - name: ad_effects__model_errors
    description: >
      One row per campaign, model, sample, subgroup and outcome: the paper's Tables 5 and 7.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - {name: campaign_id, data_type: string, description: '{{ doc("ad_effects_fit_campaign_id") }}'}
      - {name: fit_id, data_type: string, description: '{{ doc("ad_effects_fit_id") }}'}
      - {name: model, data_type: string, description: "`I`, `II`, `III` or `IV`."}
      - {name: sample, data_type: string, description: "`in_sample` for the weeks fitted, or `held_out` for the last week."}
      - {name: subgroup, data_type: string, description: "`all users`, or one of the paper's nine groups of impression histories."}
      - {name: outcome, data_type: string, description: "`visits` or `conversions`."}
      - {name: mape, data_type: double precision, description: "The mean over weeks of the absolute error in the group's weekly total, as a share of it; null with none observed."}
