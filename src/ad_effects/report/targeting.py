"""Whether each segment is worth its price, on the outcomes that matter most."""

from dataclasses import dataclass

from ad_effects.report.charts import Chart
from ad_effects.report.concerns import Concern, concerns_in
from ad_effects.report.tables import Row, Rows, grouped
from ad_effects.report.targeting_charts import break_even_chart, lift_chart, ranking_chart

COMPARISON = ("experiment_id", "ad_arm", "target_segment")
ACTIONS = {
    "worth it": "Worth the premium",
    "not worth it": "Not worth the premium",
    "mixed": "Depends on the outcome",
    "cannot tell yet": "Cannot tell yet",
    "no verdict": "No verdict",
}
_LESSER_ROLES = ("category", "click", "other_advertiser")
"""Outcomes that decide only when there is no better one, the best first."""


@dataclass(frozen=True)
class Group:
    """The segments with one verdict."""

    verdict: str
    segments: list[str]
    example: Row

    @property
    def action(self) -> str:
        return ACTIONS[self.verdict]


@dataclass(frozen=True, kw_only=True)
class Targeting:
    groups: list[Group]
    outcomes: list[str]
    """The outcomes that the groups were judged on."""
    may_change: bool
    """Whether some verdict holds only for one look at a finished test."""
    concerns: list[Concern]
    charts: list[Chart]
    rankings: list[Chart]
    verdicts: list[Row]


def read_targeting(rows: Rows) -> Targeting | None:
    verdicts = _verdicts(rows)
    concerns = concerns_in([check for check in rows["checks"] if not check["campaign_id"]])
    if not verdicts and not concerns:
        return None
    deciding = [_deciding(found) for found in grouped(verdicts, *COMPARISON).values()]
    deciding.sort(key=lambda found: (list(ACTIONS).index(_agreed(found)), -_margin(found[0])))
    leads = [row for found in deciding for row in found]
    clicks = [row for row in verdicts if row["outcome_role"] == "click" and row not in leads]
    clicks.sort(key=lambda row: -_margin(row))
    charts = [
        draw(shown, qualifier)
        for shown, qualifier in ((leads, ""), (clicks, " in clicks"))
        for draw in (break_even_chart, lift_chart)
    ]
    ranked = grouped(rows["segment_ranking"], "experiment_id", "ad_arm", "outcome")
    judged = dict.fromkeys((row["experiment_id"], row["ad_arm"], row["outcome"]) for row in leads)
    return Targeting(
        groups=[
            Group(verdict, [found[0]["segment"] for found in members], members[0][0])
            for verdict in ACTIONS
            if (members := [found for found in deciding if _agreed(found) == verdict])
        ],
        outcomes=sorted({row["outcome_role"] for row in leads}),
        may_change=any(row["verdict"] != row["always_valid_verdict"] for row in leads),
        concerns=concerns,
        charts=[chart for chart in charts if chart],
        rankings=[ranking_chart(ranked[key]) for key in judged if len(ranked.get(key, [])) > 1],
        verdicts=leads + [row for row in verdicts if row not in leads],
    )


def _verdicts(rows: Rows) -> list[Row]:
    """Each verdict, with its lifts and a name that tells its comparison from the others."""
    key = (*COMPARISON, "outcome")
    lifts, real = (grouped(rows[name], *key) for name in ("did_campaigns", "did_decomposition"))
    uses = grouped(rows["did_verdicts"], "target_segment")
    verdicts = []
    for row in rows["did_verdicts"]:
        at = tuple(row[column] for column in key)
        lift, did = lifts.get(at, [{}])[0], real.get(at, [{}])[0]
        same = uses[(row["target_segment"],)]
        apart = [row[x] for x in ("experiment_id", "ad_arm") if len(grouped(same, x)) > 1]
        verdicts.append(
            row
            | {
                "segment": row["target_segment"] + (f" ({', '.join(apart)})" if apart else ""),
                "measured": row["outcome"] + (" value" if row["metric"] == "value" else ""),
                "verdict": row["verdict"] or "no verdict",
                "always_valid_verdict": row["always_valid_verdict"] or "no verdict",
                "outcome_role": lift.get("outcome_role", row["outcome"]),
                "naive_lift": lift.get("naive_lift"),
                "real_lift": [did.get(x) for x in ("ci_low", "estimate", "ci_high")],
            }
        )
    return verdicts


def _deciding(verdicts: list[Row]) -> list[Row]:
    """A comparison's verdicts on its best kind of outcome, by value where an outcome has one."""

    def rank(row: Row) -> int:
        role = row["outcome_role"]
        return _LESSER_ROLES.index(role) if role in _LESSER_ROLES else -1

    best = min(map(rank, verdicts))
    outcomes = grouped((row for row in verdicts if rank(row) == best), "outcome")
    return [max(found, key=lambda row: row["metric"] == "value") for found in outcomes.values()]


def _agreed(verdicts: list[Row]) -> str:
    given = {row["verdict"] for row in verdicts} - {"no verdict"}
    return "mixed" if len(given) > 1 else next(iter(given), "no verdict")


def _margin(row: Row) -> float:
    return (row["break_even_premium"] or 0) / (row["premium"] or 1)
