"""The paper's weekly model as a PyMC textbook would have it: five effects sampled for each user.

It shares the priors with the package and nothing else, so it checks the package's likelihood as
well as its speed. It is non-centred, touches only the user-weeks that have events wherever it
can, and runs on nutpie.
"""

import numpy as np
import pymc as pm
import pytensor.tensor as pt
from numpy.polynomial.hermite_e import hermegauss

from ad_effects.adstock.model import add_priors


def reference_model(logs, population):
    """`logs` hold whole weeks with no impression before them."""
    users, weeks = len(logs.user_weights), logs.weeks
    shown = logs.impressions.assign(week=(logs.impressions.day // 7).astype(int))
    shown = shown.sort_values(["user", "day"])
    visit_user, visit_week = logs.visits.user.to_numpy(), (logs.visits.day // 7).to_numpy(int)
    converted = logs.visits.converted.to_numpy()
    ads, visits = (np.bincount(user, minlength=users) for user in (shown.user, visit_user))
    conversions = np.bincount(visit_user, converted, users)

    with pm.Model() as model:
        _, p = add_priors(population)
        factor = p["user_sd"][:, None] * _correlation_factor(p["user_partial_correlation"])
        means = ["log_ad_rate", "log_visit_rate", None, "logit_conversion_rate"]
        mean = pt.stack([p[name] if name else 1.0 for name in [*means, "conversion_sensitivity"]])
        effects = mean[:, None] + factor @ pm.Normal("user_z", shape=(5, users))
        log_ad_rate, log_visit_rate, visit_slope, logit, conversion_slope = (
            effects[i] for i in range(5)
        )

        # Equations 1 to 3.
        effect = p["campaign_effect"] * _freshness(p, "campaign", shown, ["user"])
        effect += p["creative_effect"][shown.creative.to_numpy()] * _freshness(
            p, "creative", shown, ["user", "creative"]
        )
        cell = (shown.user * weeks + shown.week).to_numpy()
        added = pt.inc_subtensor(pt.zeros(users * weeks)[cell], effect).reshape((users, weeks))
        lag = np.arange(weeks) - np.arange(weeks)[:, None]
        stock = added @ (p["carryover"] ** lag.clip(0) * (lag >= 0))
        stock_at_visit = stock.ravel()[visit_user * weeks + visit_week]

        # Equations 4 to 6 and 8 to 10.
        ad_weeks, visit_weeks = p["impression_week_effect"], p["visit_week_effect"]
        ad_time, visit_time = pt.exp(ad_weeks).sum(), pt.exp(visit_weeks).sum()
        of_ads = ads * log_ad_rate - pt.exp(log_ad_rate) * ad_time
        expected = pt.exp(visit_slope[:, None] * stock) @ pt.exp(visit_weeks)
        of_visits = visits * log_visit_rate - pt.exp(log_visit_rate) * expected
        odds = logit[visit_user] + conversion_slope[visit_user] * stock_at_visit
        odds += p["conversion_week_effect"][visit_week]
        of_conversions = pt.inc_subtensor(
            pt.zeros(users)[visit_user], -pt.softplus((1 - 2 * converted) * odds)
        )
        total = (
            _zero_inflated(of_ads, ads, p["never_exposed_share"])
            + _zero_inflated(of_visits, visits, p["never_visit_share"])
            + _zero_inflated(
                of_conversions[np.flatnonzero(visits)],
                conversions[visits > 0],
                p["never_convert_share"],
            )
            + (ad_weeks * np.bincount(shown.week, minlength=weeks)).sum()
            + (visit_weeks * np.bincount(visit_week, minlength=weeks)).sum()
            + (visit_slope[visit_user] * stock_at_visit).sum()
        )

        # Equation 7, with the chance of being logged integrated over the population.
        points, weights = hermegauss(30)
        grid = np.stack(np.meshgrid(points, points)).reshape(2, -1)
        rates = pt.exp(mean[:2, None] + factor[:2, :2] @ grid)
        no_ads = 1 + (1 - p["never_exposed_share"]) * pt.expm1(-rates[0] * ad_time)
        no_visits = 1 + (1 - p["never_visit_share"]) * pt.expm1(-rates[1] * visit_time)
        silent = (no_ads * no_visits) @ np.outer(weights, weights).ravel() / (2 * np.pi)
        pm.Potential("likelihood", total - users * pt.log1p(-silent))
    return model


def _freshness(p, level, shown, by):
    weeks = shown.groupby(by).week
    history = np.stack([weeks.cumcount(), weeks.diff().fillna(0)])
    (seen, gap), index = np.unique(history, axis=1, return_inverse=True)
    worn = 1 - p[f"{level}_retention"] ** seen
    restored = p[f"{level}_restoration"] * gap / (1 + p[f"{level}_restoration"] * gap)
    return (1 - worn + restored * worn)[index]


def _zero_inflated(log_likelihoods, counts, never):
    some, none = np.flatnonzero(counts), np.flatnonzero(counts == 0)
    with_events = log_likelihoods[some].sum() + len(some) * pt.log1p(-never)
    return with_events + pt.log(never + (1 - never) * pt.exp(log_likelihoods[none])).sum()


def _correlation_factor(partial):
    rows, position = [], 0
    for i in range(5):
        row, left = [], 1.0
        for _ in range(i):
            row.append(partial[position] * left)
            left, position = left * pt.sqrt(1 - partial[position] ** 2), position + 1
        rows.append(pt.stack([*row, left, *[0.0] * (4 - i)]))
    return pt.stack(rows)
