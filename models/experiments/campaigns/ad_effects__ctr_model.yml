models:
  - name: ad_effects__ctr_model
    description: >
      One row per family and term: how a segment's click-through rate varies across campaigns (Farahat &
      Bailey's Table 3).
    config:
      contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
    columns:
      - name: family
        data_type: string
        description: "`binomial`, `poisson`, `gaussian`, or `box_cox` for the best power of the rate."
      - name: term
        data_type: string
        description: "`constant`, `creative`, `clickiness`, `category_interest`, `brand_interest`, or `lambda`."
      - name: estimate
        data_type: double precision
        description: The change on the link's scale per standard deviation of the predictor, or λ.
      - name: std_error
        data_type: double precision
        description: Its robust standard error (HC3).
      - name: ci_low
        data_type: double precision
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double precision
        description: The upper end of the 95% interval.
      - name: p_value
        data_type: double precision
        description: The two-sided p-value, from Student's t.
      - name: multiplier
        data_type: double precision
        description: exp(estimate), as the paper prints it, for the binomial and Poisson fits.
      - name: hc0_std_error
        data_type: double precision
        description: The robust standard error with no small-sample correction.
      - name: campaigns
        data_type: bigint
        description: Comparisons that have all four predictors.
      - name: status
        data_type: string
        description: >
          `ok`, `too_few_campaigns`, `collinear`, `not_converged`; for λ also `zero_rate` or `unbounded`.
      - name: message
        data_type: string
        description: What a status other than `ok` means, and what to do.
