"""Fit, serve and refit, with a strong new creative added midway: does exploring beat greedy?

Each arm meets the same people and opportunities. Fits use Laplace's approximation, and the score
is the visits that the ads truly add once the new creative is listed.
"""

import argparse
from copy import deepcopy
from datetime import date, timedelta

import numpy as np
import pandas as pd

from ad_effects.adstock.fit import approximate_posterior
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.settings import FitSettings
from ad_effects.adstock.wearout import AdParameters, impression_effect
from ad_effects.decisions.api import Recommender
from ad_effects.decisions.lineup import Lineup

START = date(2026, 1, 5)
CREATIVES = {"A": 0.0, "B": 0.15, "C": 0.3, "D": 0.55, "new": 0.9}
IDS = list(CREATIVES)
FITS_BEFORE, NEW_FROM, WEEKS = (4, 7, 9), 5, 11
"""Weeks from 0. Until the first fit, the old creatives rotate at random."""


class Market:
    """Simulated people under weekly timing, with the log of what has happened to them."""

    def __init__(self, people: int, creative_retention: float, seed: int) -> None:
        rng, effects = np.random.default_rng(seed), np.array(list(CREATIVES.values()))
        self.ads = AdParameters(0.3, effects, 0.35, 0.6, creative_retention, 0.2, 0.1)
        self.opportunities = rng.poisson(rng.lognormal(-1.4, 0.5, people), (WEEKS, people))
        self.visit_rate = rng.lognormal(-2.0, 0.6, people)
        self.sensitivity = rng.normal(1, 0.15, people)
        self.seed, self.stock = seed, np.zeros(people)
        self.seen: list[list[tuple[int, int]]] = [[] for _ in range(people)]
        self.visits: list[np.ndarray] = []
        self.added_visits = self.new_share = 0.0

    def run_week(self, week: int, recommender: Recommender | None, *, explores: bool) -> None:
        rng, today = np.random.default_rng([self.seed, week]), START + timedelta(weeks=week)
        self.stock *= self.ads.carryover
        served = []
        for user in np.repeat(np.arange(len(self.stock)), self.opportunities[week]):
            seen = self.seen[user]
            history = [(IDS[c], START + timedelta(weeks=w)) for c, w in seen]
            if recommender is None:
                creative = rng.integers(len(IDS) - 1)
            elif explores:
                creative = IDS.index(recommender.explore(history, rng, on=today))
            else:
                creative = IDS.index(recommender.recommend(history, on=today).creative_id)
            weeks = [w for _, w in seen], [w for c, w in seen if c == creative]
            wear = [n for some in weeks for n in (len(some), week - max(some, default=week))]
            effect = self.ads.creative_effect[creative]
            self.stock[user] += impression_effect(self.ads, effect, *wear)
            seen.append((creative, week))
            served.append(IDS[creative])
        expected = self.visit_rate * np.exp(self.sensitivity * self.stock)
        self.visits.append(rng.poisson(expected))
        self.added_visits += (week >= NEW_FROM) * (expected - self.visit_rate).sum()
        self.new_share = served.count("new") / len(served)

    def logs(self) -> CampaignLogs:
        shown = [(user, c, 7.0 * w) for user, seen in enumerate(self.seen) for c, w in seen]
        counts = np.array(self.visits)
        week, user = np.indices(counts.shape).reshape(2, -1).repeat(counts.ravel(), axis=1)
        return CampaignLogs(
            impressions=pd.DataFrame(shown, columns=["user", "creative", "day"]).assign(
                is_date=True
            ),
            visits=pd.DataFrame({"user": user, "day": 7.0 * week}).assign(
                is_date=True, converted=False
            ),
            user_weights=np.ones(len(self.stock)),
            creative_ids=IDS,
            observed_from=0.0,
            observed_to=7.0 * len(self.visits),
            has_audience=True,
        ).with_shown_creatives()


def recommender_for(posterior: Posterior, week: int, seed: int) -> Recommender:
    listed = pd.DataFrame({"creative_id": IDS if week >= NEW_FROM else IDS[:-1]})
    lineup = Lineup.build(posterior, listed, seed=seed)
    return Recommender(lineup, first_week_start=START)


def one_loop(seed: int, people: int, creative_retention: float) -> dict[str, float]:
    def refit(market: Market) -> Posterior:
        return approximate_posterior(
            market.logs(), FitSettings(timing="weekly", seed=seed), draws=400
        )

    start = Market(people, creative_retention, seed)
    for week in range(FITS_BEFORE[0]):
        start.run_week(week, None, explores=False)
    first_fit, result = refit(start), {}
    for arm in ("greedy", "exploring"):
        market, posterior = deepcopy(start), first_fit
        for week in range(FITS_BEFORE[0], WEEKS):
            if week in FITS_BEFORE[1:]:
                posterior = refit(market)
            market.run_week(week, recommender_for(posterior, week, seed), explores=arm != "greedy")
        result |= {arm: market.added_visits, f"{arm}_new_share": market.new_share}
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loops", type=int, default=12)
    parser.add_argument("--people", type=int, default=4000)
    options = parser.parse_args()
    for retention in (0.9, 0.6):
        runs = pd.DataFrame(one_loop(s, options.people, retention) for s in range(options.loops))
        gain = runs.exploring / runs.greedy - 1
        print(
            f"Creative retention {retention}: exploring adds {gain.mean():+.1%} (standard error "
            f"{gain.sem():.1%}) to the visits that ads cause, and wins {(gain > 0).sum()} of "
            f"{len(gain)} loops. The new creative's last share: greedy "
            f"{runs.greedy_new_share.mean():.0%}, exploring {runs.exploring_new_share.mean():.0%}.",
            flush=True,
        )


if __name__ == "__main__":
    main()
