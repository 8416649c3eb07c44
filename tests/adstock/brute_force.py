"""One user's likelihood straight from the equations, with no code shared with the kernel."""

from itertools import pairwise

import numpy as np
from scipy.special import log_expit, logsumexp, softmax
from scipy.stats import multivariate_normal, qmc

RECENCY_DAYS = [1 / 24, 1, 3, 7, 14, 30]
AD_BAND_DAYS = [1, 3, 7, 14, 30, 60]


def population(p):
    pairs = [(i, j) for i in range(5) for j in range(i)]
    partial, correlation = dict(zip(pairs, p["user_partial_correlation"], strict=True)), np.eye(5)
    for (i, j), value in partial.items():
        for k in range(j - 1, -1, -1):
            value *= np.sqrt((1 - partial[i, k] ** 2) * (1 - partial[j, k] ** 2))
            value += partial[i, k] * partial[j, k]
        correlation[i, j] = correlation[j, i] = value
    mean = [
        p["log_ad_rate"],
        p["log_visit_rate"],
        1,
        p["logit_conversion_rate"],
        p["conversion_sensitivity"],
    ]
    covariance = correlation * np.outer(p["user_sd"], p["user_sd"])
    return multivariate_normal(mean, covariance)


def impression_effects(p, shown):
    for n, (day, creative) in enumerate(shown):
        total = 0
        for level, size, earlier in [
            ("campaign", p["campaign_effect"], [d for d, _ in shown[:n]]),
            (
                "creative",
                p["creative_effect"][creative],
                [d for d, c in shown[:n] if c == creative],
            ),
        ]:
            rest = p[f"{level}_restoration"] * (day // 7 - earlier[-1] // 7 if earlier else 0)
            worn = 1 - p[f"{level}_retention"] ** len(earlier)
            total += size * (1 - worn + rest / (1 + rest) * worn)
        yield day, total


def log_likelihood(p, *history):
    """By importance sampling: from the population, then from around what that found."""
    prior = proposal = population(p)
    for _ in range(2):
        effects = qmc.MultivariateNormalQMC(proposal.mean, proposal.cov, rng=0).random(2**14)
        log_weights = (
            given_effects(p, effects, *history) + prior.logpdf(effects) - proposal.logpdf(effects)
        )
        weights = softmax(log_weights)
        proposal = multivariate_normal(
            weights @ effects, 2 * np.cov(effects.T, aweights=weights) + prior.cov / 10
        )
    return logsumexp(log_weights) - np.log(len(effects))


def given_effects(p, effects, shown, visits, is_event, weeks):
    """For each row of `effects`. Every band informs the ad rate, and delivery is even."""
    ad_rate, visit_rate, visit_slope, logit, conversion_slope = effects.T
    added = [(day if is_event else day // 7 * 7, x) for day, x in impression_effects(p, shown)]

    def stock(day):
        return sum(x * p["carryover"] ** (day // 7 - d // 7) for d, x in added if d < day)

    def since_visit(day):
        return day - max((d for d, _ in visits if d < day), default=-np.inf)

    def log_visit_rate(day):
        shift = p["visit_week_effect"][int(day // 7)] - np.log(7)
        if is_event:
            shift += p["weekday_effect"][int(day % 7)]
            shift += [*p["recency_effect"], 0][np.searchsorted(RECENCY_DAYS, since_visit(day))]
        return visit_rate + visit_slope * stock(day) + shift

    def log_ad_rate(day):
        shift = p["impression_week_effect"][int(day // 7)]
        if is_event and since_visit(day) < np.inf:
            shift += p["retargeting_effect"][np.searchsorted(AD_BAND_DAYS, since_visit(day))]
        return ad_rate + shift

    cuts = {
        *range(7 * weeks + 1),
        *(d for d, _ in shown),
        *(d + x for d, _ in visits for x in [0, *RECENCY_DAYS]),
    }
    pieces = [(b - a, (a + b) / 2) for a, b in pairwise(sorted(cuts)) if b <= 7 * weeks]
    of_visits = sum(log_visit_rate(day) for day, _ in visits)
    of_visits -= sum(length * np.exp(log_visit_rate(day)) for length, day in pieces)
    of_ads = sum(log_ad_rate(day) for day, _ in shown)
    of_ads -= sum(length / 7 * np.exp(log_ad_rate(day)) for length, day in pieces)
    of_conversions = 0
    for day, converted in visits:
        odds = logit + conversion_slope * stock(day) + p["conversion_week_effect"][int(day // 7)]
        of_conversions += log_expit(odds if converted else -odds)
    total = 0
    for part, happened, name in [
        (of_ads, shown, "exposed"),
        (of_visits, visits, "visit"),
        (of_conversions, any(converted for _, converted in visits), "convert"),
    ]:
        never = p[f"never_{name}_share"]
        total += np.logaddexp(np.log(1 - never) + part, -np.inf if happened else np.log(never))
    return total
