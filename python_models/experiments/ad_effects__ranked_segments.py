def model(dbt, session):
    from ad_effects.targeting.ranking import rank_segments

    cells = dbt.ref("ad_effects__segment_cells")
    return rank_segments(cells.df())
