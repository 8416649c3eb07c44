"""Each user's best sequence of creatives over the coming weeks."""

from typing import NamedTuple

import numpy as np

from ad_effects.decisions.effects import States, mean_campaign_effect, mean_creative_effect
from ad_effects.decisions.exposure import Counts, Exposure, Impressions
from ad_effects.decisions.lineup import Lineup
from ad_effects.decisions.response import later_weeks, stock_in
from ad_effects.decisions.search import Problem, plan_users
from ad_effects.decisions.shares import quotas

MOST_NODES = 10_000
"""Partial plans tried for one user, before the best so far has to do."""


class Plans(NamedTuple):
    creative: np.ndarray
    """By user and step; -1 where no creative may be served."""
    expected_effect: np.ndarray
    is_exact: np.ndarray
    """By user: whether no better plan exists."""


class Planner:
    """Plans a campaign's users, who may come in batches, at each impression's mean effect.

    With `most_nodes=0` every plan is the greedy one.
    """

    def __init__(
        self,
        lineup: Lineup,
        *,
        users: int,
        weeks: int = 4,
        per_week: int = 1,
        most_nodes: int = MOST_NODES,
    ) -> None:
        self.lineup, self.most_nodes = lineup, most_nodes
        self.week_of_step = np.repeat(np.arange(weeks), per_week)
        self._least_gap = int(per_week == 1)
        self._allowance = np.append(quotas(lineup.max_share * lineup.can_serve, users) / users, 0)
        self._used = np.zeros((len(self.week_of_step), len(self._allowance)), np.int64)

    def plan(self, counts: Counts, week: int) -> Plans:
        """From `week` on, given all that the users have seen up to and in it."""
        ads, creatives = self.lineup.ads, len(self.lineup.creative_ids)
        carryover = float(ads.carryover.mean())
        exposure = Exposure.at(week, counts, creatives)
        states = States.of(exposure)
        effect = self._creative_effects(states)
        problem = Problem(
            effect,
            self._reuse_ceilings(effect),
            self.week_of_step,
            carryover,
            *later_weeks(carryover),
            self.most_nodes,
        )
        past = Impressions.from_counts(counts)
        past_effects = mean_campaign_effect(ads, past.campaign_seen, past.campaign_gap)
        past_effects += mean_creative_effect(
            ads, past.creative, past.creative_seen, past.creative_gap
        )
        nothing = np.full((counts.users, 1), len(effect) - 1, np.int32)
        creative, net_effect, is_exact = plan_users(
            problem,
            np.hstack([states.of_user, nothing]),
            self._campaign_effects(exposure),
            stock_in(week, past, past_effects, carryover, counts.users),
            self._allowance,
            self._used,
        )
        expected_effect = net_effect + np.append(self.lineup.surcharge, np.nan)[creative]
        return Plans(np.where(creative < creatives, creative, -1), expected_effect, is_exact)

    def _campaign_effects(self, exposure: Exposure) -> np.ndarray:
        steps = np.arange(len(self.week_of_step))
        gap = np.diff(self.week_of_step, prepend=0) + exposure.campaign_gap[:, None] * (steps == 0)
        return mean_campaign_effect(self.lineup.ads, exposure.campaign_seen[:, None] + steps, gap)

    def _creative_effects(self, states: States) -> np.ndarray:
        """`Problem.effect`, net of surcharges, with a last state for serving nothing."""
        uses, weeks = np.indices((len(self.week_of_step), self.week_of_step[-1] + 1))
        creative, seen, gap = (column[:, None, None] for column in states[1:])
        effect = mean_creative_effect(
            self.lineup.ads, creative, seen + uses, weeks + gap * (uses == 0)
        )
        return np.concatenate([effect - self.lineup.surcharge[creative], np.zeros_like(effect[:1])])

    def _reuse_ceilings(self, effect: np.ndarray) -> np.ndarray:
        reuses = (
            effect[:, 1 : step + 1, self._least_gap : week + 1].max(axis=(1, 2), initial=-np.inf)
            for step, week in enumerate(self.week_of_step)
        )
        return np.stack(list(reuses), axis=1)
