"""The population-level results, in one table whose `section` says which each row belongs to.

They share one pass over the users' posteriors, and a dbt Python model returns one table.
"""

from collections.abc import Iterable, Iterator, Sequence

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from ad_effects.adstock.analysis.intervals import QUANTILES
from ad_effects.adstock.warehouse import rows_of
from ad_effects.decisions.caps import Values, frequency_tables
from ad_effects.decisions.draw_sample import read_sample
from ad_effects.decisions.exploration import serving_weights
from ad_effects.decisions.exposure import Exposure
from ad_effects.decisions.policies import compare_policies, plan_gains, policy_mix, replay
from ad_effects.decisions.sample import Sample
from ad_effects.decisions.scenarios import what_ifs
from ad_effects.decisions.stored import Campaign

_TEXT = "section campaign_id fit_id creative_id policy outcome period history status limited_by"
_NUMBERS = """
    week_index weeks_ahead frequency users impressions share spend cost
    expected q025 q50 q975 prob_gain changed_share expected_effect prob_best weight floor
    visits_without conversions_without prob_pays winners_curse
    cap impressions_saved share_saved spend_saved prob_saving
"""
_WITH_QUANTILES = "gain gain_share effect visits conversions value visits_lost net_saving"
SCHEMA = pa.schema(
    dict.fromkeys(_TEXT.split(), pa.string())
    | dict.fromkeys([*_NUMBERS.split(), *_WITH_QUANTILES.split()], pa.float64())
    | {f"{name}_{q}": pa.float64() for name in _WITH_QUANTILES.split() for q in QUANTILES}
)


def all_results(
    decided: Iterable[Campaign], scenarios: DuckDBPyRelation, **log_tables: DuckDBPyRelation
) -> pa.Table:
    """`log_tables` are what `read_logs` takes."""
    tables = [SCHEMA.empty_table()]
    for campaign in decided:
        campaign_id = campaign.campaign_id
        sample, _ = read_sample(campaign, **log_tables)
        histories = sorted(set(rows_of(scenarios, campaign_id).df().history))
        for section, rows in campaign_results(campaign, sample, histories):
            rows = rows.assign(section=section, campaign_id=campaign_id, fit_id=campaign.fit_id)
            schema = pa.schema(map(SCHEMA.field, rows))
            tables.append(pa.Table.from_pandas(rows.astype(object), schema, preserve_index=False))
    return pa.concat_tables(tables, promote_options="default")


def campaign_results(
    campaign: Campaign, sample: Sample, histories: Sequence[str]
) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each section's name and rows."""
    lineup, week, seed = campaign.lineup, campaign.week, campaign.seed
    values = Values(campaign.visit_value, campaign.conversion_value)

    if histories:
        yield "what_ifs", what_ifs(lineup, sample, histories)
    if sample.in_window.any():
        worths, caps = frequency_tables(sample, values)
        yield "frequency_values", worths
        yield "frequency_caps", caps
    if not lineup.can_serve.any():
        return
    if sample.in_window.any():
        choices, replayed = replay(sample), {"week_index": sample.last_week + 1}
        yield "policy_mix", policy_mix(sample, choices).assign(**replayed)
        yield "policy_comparison", compare_policies(sample, choices).assign(**replayed)
    horizon = {"weeks": campaign.plan_weeks, "per_week": campaign.plan_per_week}
    yield "plan_gains", plan_gains(sample, week, **horizon)

    exposure = Exposure.at(week, sample.impressions.counts(sample.users), len(lineup.creative_ids))
    # Those who were shown many ads are the ones whom the next ads will find.
    reach = sample.weights * (exposure.campaign_seen + 1)
    floor_share = campaign.exploration_share
    yield (
        "serving_weights",
        serving_weights(lineup, exposure, reach, floor_share=floor_share, seed=seed),
    )
