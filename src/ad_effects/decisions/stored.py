"""The campaigns that get decisions, read back from the tables. Needs neither dbt nor PyMC."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np
from duckdb import DuckDBPyRelation

from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.timing import Timing
from ad_effects.adstock.warehouse import rows_of
from ad_effects.decisions.lineup import Lineup

FIT_TABLES = ("decision_campaigns", "decision_creatives", "draws")
"""What `read_campaigns` takes, in order."""


@dataclass(frozen=True, kw_only=True)
class Campaign:
    campaign_id: str
    fit_id: str
    timing: Timing
    users: int
    first_week_start: date
    week: int
    """The week that holds the as-of date, from 0."""
    time_zone: str
    visit_value: float
    conversion_value: float
    exploration_share: float
    plan_weeks: int
    plan_per_week: int
    seed: int
    posterior: Posterior
    lineup: Lineup


def read_campaigns(
    campaigns: DuckDBPyRelation, creatives: DuckDBPyRelation, draws: DuckDBPyRelation
) -> Iterator[Campaign]:
    for row in campaigns.order("campaign_id").to_arrow_table().to_pylist():
        campaign_id = row["campaign_id"]
        visit_value, conversion_value, weekly_value = np.array(
            [row["visit_value"], row["conversion_value"], row["weekly_value"]], float
        )
        posterior = Posterior.from_table(rows_of(draws, campaign_id).df())
        listed = rows_of(creatives, campaign_id).df()
        yield Campaign(
            campaign_id=campaign_id,
            fit_id=row["fit_id"],
            timing=row["timing"],
            users=row["users"],
            first_week_start=row["first_week_start"],
            week=row["as_of_week_index"] - 1,
            time_zone=row["time_zone"],
            visit_value=visit_value,
            conversion_value=conversion_value,
            exploration_share=row["exploration_share"],
            plan_weeks=row["plan_weeks"],
            plan_per_week=row["plan_per_week"],
            seed=row["seed"],
            posterior=posterior,
            lineup=Lineup.build(posterior, listed, weekly_value=weekly_value, seed=row["seed"]),
        )
