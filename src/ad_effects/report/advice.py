"""A campaign's decisions in plain words."""

from dataclasses import dataclass

from ad_effects.report.tables import Row, Rows, first, where
from ad_effects.report.wording import (
    about,
    chance,
    change,
    count,
    number,
    percent,
    quantiles,
    ranged,
)

PERIODS = {"week": "a week", "campaign": "per campaign"}
SMALL_SAVING = 0.01
"""A cap that saves under this share of impressions is not worth a marketer's trouble."""


@dataclass(frozen=True)
class Advice:
    topic: str
    answer: str
    detail: str


def advise(rows: Rows, names: dict[str, str]) -> list[Advice]:
    found = [_next_creative(rows, names), _gain(rows), _caused(rows), _cap(rows)]
    return [advice for advice in found if advice]


def best_cap(rows: Rows) -> Row | None:
    """The cap on all creatives together that saves the most."""
    caps = where(rows["frequency_caps"], creative_id=None, status="cap")
    return max(caps, key=lambda cap: cap["net_saving"], default=None)


def _next_creative(rows: Rows, names: dict[str, str]) -> Advice | None:
    if not (default := first(rows["default_creative"])):
        return None
    if default["creative_id"] is None:
        return Advice("Show new users", "Nothing", "No creative may be served.")
    name = names.get(default["creative_id"]) or default["creative_id"]
    runner_up = names.get(default["runner_up_id"]) or default["runner_up_id"]
    if runner_up is None:
        detail = "It is the only creative that may be served."
    else:
        detail = f"Its chance of being best is {chance(default['prob_best'])}"
        detail += f", in a close call with {runner_up}." if default["is_close_call"] else "."
    if limit := default["limited_by"]:
        reason = {"inactive": "is inactive", "max_share": "has no share", "cpm": "costs too much"}
        detail += f" A stronger one {reason[limit]}."
    own = first(rows["creative_scorecard"], creative_id=default["creative_id"])
    if runner_up is not None and own and own["share_next"] is not None:
        detail += f" It is also next for {percent(own['share_next'])} of known users."
    return Advice("Show new users", name, detail)


def _gain(rows: Rows) -> Advice | None:
    if not (policy := first(rows["policy_comparison"], policy="recommended")):
        return None
    topic = "Choosing per user brings"
    low, middle, high = quantiles(policy, "gain_share_")
    if low is None or max(-low, high) < 0.0005:
        return Advice(topic, "No gain", "It would do as well as the present rotation.")
    detail = (
        f"Likely {change(low)} to {change(high)} against the present rotation, "
        f"among last week's {count(policy['users'])} users."
    )
    return Advice(
        topic, "No clear gain" if low <= 0 <= high else f"{change(middle)} visits", detail
    )


def _caused(rows: Rows) -> Advice | None:
    if not (total := first(rows["incrementality"], outcome="visits", creative_id=None)):
        return None
    low, middle, high = quantiles(total)
    detail = (
        f"Likely {number(low)} to {number(high)} of all {count(total['observed'])}, "
        f"where last-touch credits {count(total['last_touch'])}."
    )
    converted = first(rows["incrementality"], outcome="conversions", creative_id=None)
    if converted and converted["observed"]:
        detail += f" Conversions: {ranged(quantiles(converted))}."
    if low <= 0 <= high:
        return Advice("The ads caused", "No clear effect", detail)
    if total["cost_per_outcome_q50"] is not None:
        detail += f" Cost per visit caused: {number(total['cost_per_outcome_q50'], 2)}."
    return Advice("The ads caused", f"{number(middle)} visits", detail)


def _cap(rows: Rows) -> Advice | None:
    topic = "Frequency cap"
    if not (overall := first(rows["frequency_caps"], creative_id=None)):
        return None
    missing = {
        "no_price": "Give a cpm or a cost to find where an impression stops paying.",
        "no_value": "Set ad_effects_visit_value or ad_effects_conversion_value to get a cap.",
    }
    if overall["status"] in missing:
        return Advice(topic, "Not known", missing[overall["status"]])
    if not (cap := best_cap(rows)):
        return Advice(topic, "None needed", "No cap on all creatives together would have paid.")
    limit = f"{cap['cap']:,} {PERIODS[cap['period']]}"
    saving = f"{percent(cap['share_saved'])} of impressions"
    if cap["share_saved"] < SMALL_SAVING:
        return Advice(topic, "Little to gain", f"The best cap, {limit}, would save only {saving}.")
    detail = (
        f"It would have saved {saving}, which cost {number(cap['spend_saved'])}. "
        f"Visits lost: {about(cap['visits_lost_q50'])}. "
        f"The chance that it pays is {chance(cap['prob_saving'])}."
    )
    return Advice(topic, limit if cap["cap"] else "No impression pays", detail)
