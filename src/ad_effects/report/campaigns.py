"""Everything that the report says of each campaign."""

from collections import Counter
from dataclasses import dataclass

from ad_effects.report.advice import PERIODS, Advice, advise
from ad_effects.report.campaign_charts import (
    curve_charts,
    decision_charts,
    first_impression_lift,
    prediction_charts,
)
from ad_effects.report.charts import Chart
from ad_effects.report.concerns import Concern, concerns_in
from ad_effects.report.tables import CREATIVE, Row, Rows, first, grouped
from ad_effects.report.wording import (
    about,
    chance,
    change,
    count,
    day,
    number,
    percent,
    plural,
    ranged,
)

TRUST = {
    "pass": "Checks passed",
    "review": "Use with care",
    "fail": "Do not act",
    "unfitted": "Not fitted",
    "unfinished": "Build unfinished",
}


@dataclass(frozen=True, kw_only=True)
class Campaign:
    name: str
    scope: str
    status: str
    """A key of TRUST."""
    basis: str
    """What the numbers rest on, or why there are none."""
    concerns: list[Concern]
    advice: list[Advice]
    charts: list[Chart]
    curves: list[Chart]
    predictions: list[Chart]
    creatives: list[dict[str, str]]
    caps: list[dict[str, str]]

    @property
    def trust(self) -> str:
        return TRUST[self.status]


def read_campaigns(rows: Rows) -> list[Campaign]:
    """The campaigns, the largest first."""
    tables = {name: grouped(rows[name], "campaign_id") for name in (*CREATIVE, "checks")}
    return [
        _campaign(row, {name: x.get((row["campaign_id"],), []) for name, x in tables.items()})
        for row in sorted(rows["campaigns"], key=lambda row: -row["users"])
    ]


def _campaign(window: Row, rows: Rows) -> Campaign:
    status, basis = _trust(rows)
    if status == "unfinished":
        rows = {table: [] for table in rows}
    names = _creative_names(rows["creative_scorecard"])
    name = window["campaign_id"]
    return Campaign(
        name="Your campaign" if name == "all" else name,
        scope=(
            f"{plural(window['users'], 'user')} over {plural(window['weeks'], 'week')}. "
            f"Advice for {day(window['as_of'])}."
        ),
        status=status,
        basis=basis,
        concerns=concerns_in(rows["checks"]),
        advice=advise(rows, names),
        charts=decision_charts(rows, names),
        curves=curve_charts(rows),
        predictions=prediction_charts(rows),
        creatives=_creative_table(rows["creative_scorecard"], names),
        caps=_cap_table(rows["frequency_caps"], names),
    )


def _trust(rows: Rows) -> tuple[str, str]:
    fit = first(rows["fits"])
    if not fit:
        return "unfitted", "The creative model has not run. It needs ad_effects_python_models."
    if fit["verdict"] == "fail":
        return "fail", "The fit failed its checks, so this campaign has no advice."
    if not first(rows["checks"], fit_id=fit["fit_id"]):
        return (
            "unfinished",
            "The checks of this fit are not built, so it has no advice. Build again.",
        )
    basis = (
        f"The model is calibrated to the holdout {fit['calibrated_to']}."
        if fit["calibrated_to"]
        else "These are a model's estimates: confirm a large move with a holdout."
    )
    return "review" if fit["verdict"] == "review" or concerns_in(rows["checks"]) else "pass", basis


def _creative_names(creatives: list[Row]) -> dict[str, str]:
    uses = Counter(row["name"] for row in creatives)
    return {
        row["creative_id"]: row["name"] + (f" ({row['creative_id']})" * (uses[row["name"]] > 1))
        for row in creatives
    }


def _creative_table(creatives: list[Row], names: dict[str, str]) -> list[dict[str, str]]:
    return [
        {
            "Creative": names[row["creative_id"]] + ("" if row["is_active"] else " (inactive)"),
            "First impression's lift": ranged(first_impression_lift(row), change),
            "Chance it is best": chance(row["prob_best"]),
            "Worn out": percent(row["worn_out"]),
            "Next for": percent(row["share_next"]),
            "Impressions": count(row["impressions"]),
            "Users reached": count(row["reach"]),
        }
        for row in sorted(creatives, key=lambda row: (-(row["effect_q50"] or 0), -row["reach"]))
    ]


def _cap_table(caps: list[Row], names: dict[str, str]) -> list[dict[str, str]]:
    paying = [cap for cap in caps if cap["status"] == "cap"]
    return [
        {
            "Creative": names.get(cap["creative_id"], cap["creative_id"] or "All together"),
            "Cap": f"{cap['cap']:,} {PERIODS[cap['period']]}",
            "Impressions saved": count(cap["impressions_saved"]),
            "Spend saved": number(cap["spend_saved"]),
            "Visits lost": about(cap["visits_lost_q50"]),
            "Chance it pays": chance(cap["prob_saving"]),
        }
        for cap in sorted(paying, key=lambda cap: -cap["net_saving"])
    ]
