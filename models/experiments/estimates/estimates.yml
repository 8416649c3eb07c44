models:
  - name: ad_effects__cell_rates
    description: One row per cell and link, with the rate's variance and how far its interval reaches each way.

  - name: ad_effects__cell_means
    description: >
      One row per cell and scale, with the same for value per user, plain and adjusted for earlier behaviour.

  - name: ad_effects__term_cells
    description: One row per term, scale and cell in the term, with the cell's weight.

  - name: ad_effects__contrasts
    description: One row per comparison, outcome, scale and term, with its intervals.

  - name: ad_effects__ratios
    description: One row per comparison, outcome, scale and ratio of two terms, with Fieller's interval.
