"""Each simulated person's impressions and visits, drawn in continuous time."""

from typing import NamedTuple

import numpy as np
from numba import njit

from ad_effects.adstock.wearout import AdParameters, impression_effect
from ad_effects.simulation.world import Behaviour


class People(NamedTuple):
    effects: np.ndarray
    can_see_ads: np.ndarray
    can_visit: np.ndarray
    can_convert: np.ndarray
    is_matched: np.ndarray


class Calendar(NamedTuple):
    """Rate multipliers by day, per day; and the conversion logit's shift by week."""

    ad_rate: np.ndarray
    visit_rate: np.ndarray
    conversion_shift: np.ndarray
    is_weekly: bool


@njit(cache=True)
def _show(
    ads: AdParameters, creative: int, week: int, seen: np.ndarray, last_week: np.ndarray
) -> float:
    """Record an impression and return its effect. The last slot counts the whole campaign."""
    effect = impression_effect(
        ads,
        ads.creative_effect[creative],
        seen[-1],
        week - last_week[-1],
        seen[creative],
        week - last_week[creative],
    )
    for slot in (creative, len(seen) - 1):
        seen[slot] += 1
        last_week[slot] = week
    return effect


@njit(cache=True)
def _choose_creative(
    rotation: np.ndarray, how: Behaviour, last: int, has_visited: bool, rng: np.random.Generator
) -> int:
    if has_visited and how.visitor_creative >= 0:
        return how.visitor_creative
    if last >= 0 and rng.random() < how.repeat_share:
        return last
    return int(np.searchsorted(rotation, rng.random() * rotation[-1], side="right"))


@njit(cache=True)
def draw_events(
    people: People,
    calendar: Calendar,
    ads: AdParameters,
    rotation: np.ndarray,
    how: Behaviour,
    rng: np.random.Generator,
) -> tuple[list, list]:
    """Impressions as (person, day, creative) and visits as (person, day, stock, converted).

    `rotation` is cumulative. Within a day no rate rises between events, so thinning is exact.
    """
    impressions = [(0, 0.0, 0) for _ in range(0)]
    visits = [(0, 0.0, 0.0, False) for _ in range(0)]
    seen = np.zeros(len(rotation) + 1, np.int64)
    last_week = np.zeros(len(rotation) + 1, np.int64)
    for person in range(len(people.effects)):
        log_ads, log_visits, logit, visit_slope, conversion_slope = people.effects[person]
        own_ads = np.exp(log_ads) * people.can_see_ads[person]
        seen[:] = 0
        last_week[:] = 0
        stock, last_visit, creative = 0.0, -np.inf, -1
        for week in range(len(calendar.conversion_shift)):
            stock *= ads.carryover
            noise = how.weekly_noise_sd * (rng.standard_normal() - how.weekly_noise_sd / 2)
            if calendar.is_weekly:
                expected = own_ads * calendar.ad_rate[7 * week : 7 * week + 7].sum()
                for when in np.sort(7 * (week + rng.random(rng.poisson(expected)))):
                    creative = _choose_creative(rotation, how, creative, last_visit >= 0, rng)
                    stock += _show(ads, creative, week, seen, last_week)
                    impressions.append((person, when, creative))
            for day in range(7 * week, 7 * week + 7):
                now, ceiling = float(day), 0.0
                while now < day + 1:
                    ad_rate = 0.0 if calendar.is_weekly else own_ads * calendar.ad_rate[day]
                    if people.is_matched[person] and now - last_visit < how.retargeting_days:
                        ad_rate *= how.retargeting_multiplier
                        ad_rate += how.retargeted_ads_per_week / 7
                    returning = how.return_effect * np.exp((last_visit - now) / how.return_days)
                    visit_rate = np.exp(log_visits + noise + returning + visit_slope * stock)
                    visit_rate *= calendar.visit_rate[day] * people.can_visit[person]
                    if ceiling == 0:
                        ceiling = ad_rate + visit_rate + 1e-300
                        now += rng.standard_exponential() / ceiling
                        continue
                    pick, ceiling = rng.random() * ceiling, 0.0
                    if pick < ad_rate:
                        creative = _choose_creative(rotation, how, creative, last_visit >= 0, rng)
                        stock += _show(ads, creative, week, seen, last_week)
                        impressions.append((person, now, creative))
                    elif pick < ad_rate + visit_rate:
                        odds = logit + conversion_slope * stock + calendar.conversion_shift[week]
                        converted = people.can_convert[person] and rng.logistic() < odds
                        visits.append((person, now, stock, converted))
                        last_visit = now
    return impressions, visits
