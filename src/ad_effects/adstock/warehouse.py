"""Reads the fit's users from the SQL models, one campaign at a time."""

import numpy as np
import pandas as pd
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation

from ad_effects.adstock.logs import CampaignLogs, Holdout


def rows_of(table: DuckDBPyRelation, campaign_id: str) -> DuckDBPyRelation:
    return table.filter(ColumnExpression("campaign_id") == ConstantExpression(campaign_id))


def read_logs(
    campaign_id: str,
    *,
    campaigns: DuckDBPyRelation,
    creatives: DuckDBPyRelation,
    users: DuckDBPyRelation,
    events: DuckDBPyRelation,
) -> tuple[CampaignLogs, pd.Index]:
    """A campaign's logs up to its as-of date, and the id of each of their users.

    The tables are `campaigns`, `campaign_creatives`, `fit_users` and `fit_events`.
    """
    [campaign] = rows_of(campaigns, campaign_id).df().itertuples()
    creative_ids = sorted(rows_of(creatives, campaign_id).df().creative_id)
    sample = rows_of(users, campaign_id).order("user_id").df()
    user_ids = pd.Index(sample.user_id)
    rows = (
        rows_of(events, campaign_id)
        .order("user_id, event_day, creative_id, is_date, converted, value, cost")
        .df()
    )
    rows["user"], rows["day"] = user_ids.get_indexer(rows.user_id), rows.event_day
    rows["creative"] = pd.Index(creative_ids).get_indexer(rows.creative_id)
    is_visit = rows.creative_id.isna()
    logs = CampaignLogs(
        impressions=rows.loc[~is_visit, ["user", "creative", "day", "is_date", "cost"]],
        visits=rows.loc[is_visit, ["user", "day", "is_date", "converted", "value"]],
        user_weights=sample.weight.to_numpy(float),
        creative_ids=creative_ids,
        observed_from=campaign.observed_from,
        observed_to=campaign.observed_to,
        has_audience=campaign.has_audience,
    )
    return logs, user_ids


def read_holdouts(
    campaign_id: str, user_ids: pd.Index, holdouts: DuckDBPyRelation, members: DuckDBPyRelation
) -> list[Holdout]:
    """The campaign's holdouts, from the tables `holdouts` and `holdout_users`."""
    everyone, found = rows_of(members, campaign_id).df(), []
    for row in (
        rows_of(holdouts, campaign_id).order("experiment_id, ad_arm, outcome").df().itertuples()
    ):
        own = everyone[everyone.experiment_id == row.experiment_id].set_index("user_id")
        own = own.fillna({"from_day": -np.inf, "to_day": np.inf}).reindex(user_ids)
        found.append(
            Holdout(
                experiment_id=row.experiment_id,
                outcome=row.outcome,
                counts_conversions=row.measure == "conversions",
                ad_users=row.ad_users,
                ad_responders=row.ad_responders,
                control_users=row.control_users,
                control_responders=row.control_responders,
                windows=own[["from_day", "to_day"]].where(own.arm == row.ad_arm).to_numpy(float),
                is_control=(own.arm == row.control_arm).to_numpy(),
            )
        )
    return found
