"""The paper's Models I to IV (Tables 4 to 7), fitted without the last week and scored on it."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import logsumexp

from ad_effects.adstock.analysis.predictions import OUTCOMES
from ad_effects.adstock.analysis.replay import Moments, Replay
from ad_effects.adstock.histories import build_histories
from ad_effects.adstock.kernel import layout as at
from ad_effects.adstock.kernel.layout import Inputs
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.population import Structure
from ad_effects.adstock.problem import Problem
from ad_effects.adstock.settings import FitSettings
from ad_effects.adstock.users import UNLOGGED, UserModel
from ad_effects.threads import in_threads

MODELS = {
    "I": Structure(campaign=False, creatives=False, history=False),
    "II": Structure(campaign=True, creatives=False, history=True),
    "III": Structure(campaign=False, creatives=True, history=False),
    "IV": Structure(campaign=True, creatives=True, history=True),
}
_DESCRIPTIONS = [
    "Ads do nothing",
    "All creatives alike, with carryover, wearout and restoration",
    "Creatives differ, with an effect in the week shown only",
    "Creatives differ, with carryover, wearout and restoration",
]
_MOST_USERS, _NODES, _USER_DRAWS = 10_000, 8, 24
_CLEAR_EVIDENCE = 3.0
"""The log of the odds by which a model must beat a simpler one: 20 to 1."""


def compare_models(logs: CampaignLogs, settings: FitSettings) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One row per model; and one per model, sample, subgroup and outcome with its MAPE.

    Both are empty when the weeks before the last leave nothing to fit.
    """
    split = 7 * (logs.weeks - 1)
    logs = logs.until(logs.observed_to)
    # A user first seen in the last week is in the log because of what is to be predicted.
    logs = logs.select(logs.until(split).is_logged()).thinned(_MOST_USERS)[0]
    before = logs.until(split)
    if logs.weeks < 3 or before.visits.empty or before.impressions.empty:
        return pd.DataFrame(), pd.DataFrame()

    problem = Problem(before, replace(settings, sampler=replace(settings.sampler, nodes=_NODES)))
    logs, before = logs.with_unlogged(UNLOGGED), before.with_unlogged(UNLOGGED)
    histories = build_histories(
        logs,
        settings.timing,
        merge=False,
        ad_bands=problem.histories.ad_bands,
        id_loss=problem.weekly_id_loss,
    )
    replay, groups = Replay(histories), _subgroups(before)
    unit = logs.user_weights[before.visits.user.unique()].mean()
    weights = logs.user_weights / unit
    evidence, scores, errors = {}, {}, []
    mode = None
    # Each model starts from the mode of the one before, which differs by the least in this order.
    for model in ("IV", "II", "III", "I"):
        problem.specify(MODELS[model], _NODES)
        mode = problem.approximate(mode)
        evidence[model] = problem.density(mode.mean)[0] + np.linalg.slogdet(mode.scale)[1]
        posterior = problem.publish(mode.mean[None, None])
        users = UserModel(before, posterior, settings.timing)
        point = users.inputs(posterior.point(0))
        inputs = users.inputs_for(logs, histories, posterior.point(0))
        # Every model gets the same random numbers, or their noise would swamp a small gain.
        rngs = np.random.default_rng(settings.seed).spawn(_USER_DRAWS)
        effects = in_threads(partial(users.effects_at, point), rngs)
        expected = replay.expected(inputs, *effects[::2])
        everyone = users.weights_with_unlogged(point) / unit
        user, is_held_out = replay.stretches.user, replay.stretches.week == logs.weeks - 1
        counted = expected * np.where(is_held_out, weights[user], everyone[user])
        errors.append(
            _percentage_errors(replay, counted, groups, weights, logs.weeks).assign(model=model)
        )
        scores[model] = _held_out_score(
            replay, inputs, effects, expected[0], weights, logs.weeks - 1
        )

    table = pd.DataFrame({"model": list(MODELS), "message": _DESCRIPTIONS})
    table["log_evidence"] = [evidence[model] - evidence["I"] for model in MODELS]
    gains = np.array([weights * (scores[model] - scores["I"]) for model in MODELS])
    totals = np.array([weights * scores[model] for model in MODELS])
    for name, by_user in (("log_score", totals), ("log_score_gain", gains)):
        table[name], table[f"{name}_se"] = (
            by_user.sum(axis=1),
            by_user.std(axis=1) * len(weights) ** 0.5,
        )
    support = table.log_evidence + table.log_score_gain
    simplest = (support >= support.max() - _CLEAR_EVIDENCE).idxmax()
    return table.assign(is_preferred=table.index == simplest), pd.concat(errors)


def _subgroups(logs: CampaignLogs) -> dict[str, np.ndarray]:
    """Table 6, by user."""
    users, shown = len(logs.user_weights), logs.impressions.assign(week=logs.impressions.day // 7)
    count = np.bincount(shown.user, minlength=users)
    kinds = np.bincount(shown.drop_duplicates(["user", "creative"]).user, minlength=users)
    shown = shown.sort_values("week")
    rested = shown.user[shown.groupby(["user", "creative"]).week.diff() > 1]
    doubled = shown.user[shown.duplicated(["user", "week"])]
    return {
        "all users": count >= 0,
        "(a) no impressions": count == 0,
        "(b) one impression": count == 1,
        "(c) two impressions": count == 2,
        "(d) three or more impressions": count >= 3,
        "(e) one creative": kinds == 1,
        "(f) two or more creatives": kinds >= 2,
        "(g) three or more creatives": kinds >= 3,
        "(h) restoration": np.isin(np.arange(users), rested),
        "(i) two impressions in a week": np.isin(np.arange(users), doubled),
    }


def _percentage_errors(
    replay: Replay, expected: np.ndarray, groups: dict, weights: np.ndarray, weeks: int
) -> pd.DataFrame:
    """The mean over weeks of |predicted - observed| / observed, for the weeks that have any."""
    stretches, visits, rows = replay.stretches, replay.visits, []
    for group, members in groups.items():
        counted = weights * members
        for outcome, mean, events in zip(
            OUTCOMES, expected, (1, visits.rows["converted"]), strict=True
        ):
            predicted = np.bincount(stretches.week, mean * members[stretches.user], weeks)
            observed = np.bincount(visits.week, events * counted[visits.user], weeks)
            error = pd.Series(abs(predicted - observed) / np.where(observed > 0, observed, np.nan))
            rows += [
                ("in_sample", group, outcome, error[:-1].mean()),
                ("held_out", group, outcome, error.iloc[-1]),
            ]
    return pd.DataFrame(rows, columns=["scope", "label", "outcome", "value"])


def _held_out_score(
    replay: Replay,
    inputs: Inputs,
    draws: list[np.ndarray],
    expected: np.ndarray,
    weights: np.ndarray,
    week: int,
) -> np.ndarray:
    """Each user's log predictive density for the week's visits and conversions.

    Every model is given the week's total, so that the score is for who visits and when, and not
    for a lucky guess at the week's effect.
    """
    users, stocks = len(weights), replay.stocks(inputs)
    stretches, visits = replay.stretches, replay.visits
    in_week, visited = stretches.week == week, visits.week == week
    level = (weights[visits.user] @ visited + 0.5) / (
        weights[stretches.user] @ (expected * in_week) + 0.5
    )
    base = level * replay.base_visits(inputs)[in_week]
    stretches = Moments(*(column[in_week] for column in stretches))
    stretch_stock, visit_stock = (replay.stock_at(x, inputs, stocks) for x in (stretches, visits))
    converted = visits.rows["converted"] > 0

    def by_user(values: np.ndarray) -> np.ndarray:
        return np.bincount(visits.user, np.where(visited, values, 0), users)

    def inflate(log_chance: np.ndarray, can: np.ndarray, events: np.ndarray) -> np.ndarray:
        can = can.clip(1e-12, 1 - 1e-12)
        return np.logaddexp(np.log(can) + log_chance, np.where(events > 0, -np.inf, np.log1p(-can)))

    scores = []
    for effects in draws:
        rate = replay.visit_rate(visits, inputs, effects, visit_stock)
        log_chance = by_user(np.log(level * rate) + inputs.log_visit_rate[visits.rows["day"]])
        log_chance -= np.bincount(
            stretches.user,
            base * replay.visit_rate(stretches, inputs, effects, stretch_stock),
            users,
        )
        score = inflate(log_chance, effects[:, at.CHANCE_TO_VISIT], by_user(visited))
        if len(inputs.conversion_shift):
            chance = replay.conversion_chance(visits, inputs, effects, visit_stock)
            log_chance = by_user(np.log(np.where(converted, chance, 1 - chance).clip(1e-300)))
            score += inflate(log_chance, effects[:, at.CHANCE_TO_CONVERT], by_user(converted))
        scores.append(score)
    return logsumexp(scores, axis=0) - np.log(len(draws))
