models:
  - name: ad_effects__fit_users
    description: >
      One row per campaign and user that the fit reads: all of the window's users, or a stratified
      sample of a large campaign. `weight` is the number of users that each stands for.

  - name: ad_effects__fit_events
    description: One row per impression and visit of the users fitted. A visit has no `creative_id`.

  - name: ad_effects__holdouts
    description: >
      One row per campaign, holdout experiment and outcome that the fit can be compared with: the campaign's ads
      reached the ad arm and not the control, and the outcome is the campaign's visits or conversions.

  - name: ad_effects__holdout_users
    description: One row per campaign, holdout and user fitted, with the arm and the outcome window in days.

  - name: ad_effects__fit_checks
    description: One row per fit, check and subject, for `ad_effects__checks`.

  - name: ad_effects__fit_gate
    description: Fails the build when a campaign's fit has failed.

  - name: ad_effects__fits
    description: One row per campaign, for its current fit. Read `verdict` before anything made from it.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - &campaign_id {name: campaign_id, data_type: string, description: '{{ doc("ad_effects_fit_campaign_id") }}'}
      - &fit_id {name: fit_id, data_type: string, description: '{{ doc("ad_effects_fit_id") }}'}
      - name: verdict
        data_type: string
        description: "The worst of the fit's checks: `pass`, `review`, or `fail`, which withholds its decisions."
      - {name: users, data_type: bigint, description: The campaign's known users.}
      - {name: users_fitted, data_type: bigint, description: "The users that the fit read: those of the window, or a sample of them."}
      - {name: timing, data_type: string, description: "`event` or `weekly`."}
      - {name: method, data_type: string, description: "How the posterior was drawn; `none` when the logs left nothing to fit."}
      - {name: calibrated_to, data_type: string, description: "The holdout experiment that the fit was calibrated to, if any."}
      - {name: chains, data_type: bigint, description: The number of Markov chains.}
      - {name: draws, data_type: bigint, description: The draws kept from each chain.}
      - {name: nodes, data_type: bigint, description: The points at which a typical user's effects were integrated.}
      - {name: gradients, data_type: bigint, description: "The gradients that the sampler evaluated, warm-up included."}
      - {name: cpu_seconds, data_type: double precision, description: "The fit's time on all threads, with warm-up and without compilation."}
      - {name: fitted_at, data_type: timestamp, description: "When the fit was made, in UTC. It stays the same while data and settings do."}

  - name: ad_effects__draws
    description: One row per campaign, chain, draw, parameter and label, for every population parameter.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - *campaign_id
      - *fit_id
      - {name: chain, data_type: bigint, description: "The Markov chain, from 0."}
      - {name: draw, data_type: bigint, description: "The draw within the chain, from 0."}
      - &parameter {name: parameter, data_type: string, description: '{{ doc("ad_effects_parameter") }}'}
      - &label {name: label, data_type: string, description: '{{ doc("ad_effects_label") }}'}
      - {name: value, data_type: double precision, description: The parameter's value in this draw.}

  - name: ad_effects__parameters
    description: One row per campaign, parameter and label, with its posterior interval.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - *campaign_id
      - *fit_id
      - *parameter
      - *label
      - &mean {name: mean, data_type: double precision, description: The posterior mean.}
      - &sd {name: sd, data_type: double precision, description: The posterior standard deviation.}
      - &q025 {name: q025, data_type: double precision, description: The low end of the 95% interval.}
      - &q50 {name: q50, data_type: double precision, description: The posterior median.}
      - &q975 {name: q975, data_type: double precision, description: The high end of the 95% interval.}
      - {name: r_hat, data_type: double precision, description: "Agreement of the chains, best below 1.01; null for a value fixed by definition."}
      - {name: ess_bulk, data_type: double precision, description: The number of independent draws that these are worth.}

  - name: ad_effects__fit_history
    description: >
      One row per campaign, fit ever made, ad parameter and label, to chart drift. It outlives a full refresh,
      and a campaign's leaving the logs.
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - *campaign_id
      - *fit_id
      - {name: fitted_at, data_type: timestamp, description: "When the fit was made, in UTC."}
      - {name: format_version, data_type: bigint, description: The format in which the fit was stored.}
      - {name: verdict, data_type: string, description: "That fit's verdict: `pass`, `review` or `fail`."}
      - {name: users_fitted, data_type: bigint, description: The users that it read.}
      - *parameter
      - *label
      - *mean
      - *sd
      - *q025
      - *q50
      - *q975
