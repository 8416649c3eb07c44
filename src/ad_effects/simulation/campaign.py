"""A simulated campaign as the input tables that the package reads."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.wearout import AdParameters
from ad_effects.simulation.events import Calendar, People, draw_events
from ad_effects.simulation.world import Behaviour, World

START = pd.Timestamp("2026-06-15")
USER_EFFECTS = (
    "log_ad_rate",
    "log_visit_rate",
    "logit_conversion_rate",
    "visit_sensitivity",
    "conversion_sensitivity",
)
_PEOPLE_PER_BATCH = 50_000
_MOST_EMPTY_BATCHES = 20


@dataclass(frozen=True)
class SimulatedCampaign:
    """Input tables, and the truth that a fit should find."""

    world: World
    impressions: pd.DataFrame
    visits: pd.DataFrame
    conversions: pd.DataFrame
    creatives: pd.DataFrame
    people: pd.DataFrame
    """Everyone simulated, silent people included, with their true effects and holdout arm."""
    incremental_visits: float
    """The visits that the stock caused, with each person's past visits held as they were."""
    incremental_conversions: float

    def logs(self) -> CampaignLogs:
        """For fitting in memory, without dbt."""
        return CampaignLogs.from_tables(self.impressions, self.visits, self.conversions)

    def inputs(self, *, with_audience: bool = False) -> dict[str, pd.DataFrame]:
        names = ("impressions", "visits", "conversions", "creatives")
        audience = {"users": self.people[["user_id"]]} if with_audience else {}
        return {name: getattr(self, name) for name in names} | audience


def simulate_campaign(
    world: World | None = None, *, users: int = 5803, seed: int = 0, cpm: float = 4.0
) -> SimulatedCampaign:
    """Simulate people until `users` of them have an impression or a visit."""
    if users < 1:
        raise ValueError("Simulate at least one user.")
    world = world or World()
    rng = np.random.default_rng(seed)
    people, impressions, visits = _draw_until_logged(world, users, rng)

    effects = people.iloc[visits.person]
    stock, week = visits.stock.to_numpy(), (visits.day.to_numpy() // 7).astype(int)
    organic = np.exp(-effects.visit_sensitivity.to_numpy() * stock)
    logit = effects.logit_conversion_rate + np.resize(world.conversion_weeks, world.weeks)[week]
    organic_conversion = expit(logit) / expit(logit + effects.conversion_sensitivity * stock)
    caused_conversions = (1 - organic * organic_conversion.to_numpy())[visits.converted]

    cookies = _cookie_numbers(world, len(people), rng)
    visit_log = _as_log(visits, people, cookies)
    visit_log["visit_id"] = "v" + pd.RangeIndex(1, len(visits) + 1).astype(str)
    conversion_log = visit_log[visits.converted].reset_index(drop=True)
    conversion_log["value"] = rng.lognormal(3.5, 0.6, len(conversion_log)).round(2)
    creative_ids = pd.Series(world.creative_ids)
    return SimulatedCampaign(
        world=world,
        impressions=_as_log(impressions, people, cookies).assign(
            creative_id=creative_ids.array[impressions.creative.to_numpy()]
        ),
        visits=visit_log,
        conversions=conversion_log,
        creatives=pd.DataFrame(
            {"creative_id": creative_ids, "name": "Simulated creative " + creative_ids}
        ).assign(is_active=True, cpm=cpm),
        people=people,
        incremental_visits=float(np.sum(1 - organic)),
        incremental_conversions=float(caused_conversions.sum()),
    )


def _draw_until_logged(
    world: World, users: int, rng: np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    batches: list[list[pd.DataFrame]] = []
    drawn = logged = 0
    while logged < users:
        if not logged and len(batches) == _MOST_EMPTY_BATCHES:
            raise ValueError("Nobody in this world sees an ad or visits.")
        size = min(max(2 * users, 1000), _PEOPLE_PER_BATCH)
        people, impressions, visits = _draw_batch(world, size, rng)
        active = np.union1d(impressions.person, visits.person)
        if logged + len(active) >= users:
            size = active[users - logged - 1] + 1
        logs = [log[log.person < size] for log in (impressions, visits)]
        batches.append([people[:size], *(log.assign(person=log.person + drawn) for log in logs)])
        drawn, logged = drawn + size, logged + len(active)
    people, impressions, visits = (
        pd.concat(part, ignore_index=True) for part in zip(*batches, strict=True)
    )
    people.insert(0, "user_id", "u" + pd.RangeIndex(1, drawn + 1).astype(str))
    return people, impressions, visits


def _draw_batch(
    world: World, size: int, rng: np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    # One type for each field, so that the loop is compiled once.
    how = Behaviour._make(type(d)(v) for d, v in zip(Behaviour(), world.behaviour, strict=True))
    held_out = rng.random(size) < how.holdout_share
    people = People(
        effects=rng.multivariate_normal(world.user_means, world.user_covariance, size),
        can_see_ads=(rng.random(size) >= world.never_exposed_share) & ~held_out,
        can_visit=rng.random(size) >= world.never_visit_share,
        can_convert=rng.random(size) >= world.never_convert_share,
        is_matched=(rng.random(size) < how.retargeting_match_rate) & ~held_out,
    )

    def by_day(week_effects: object, day_weights: object) -> np.ndarray:
        weeks = np.exp(np.resize(np.asarray(week_effects, float), world.weeks))
        return np.repeat(weeks, 7) * np.resize(np.asarray(day_weights, float), 7 * world.weeks) / 7

    calendar = Calendar(
        ad_rate=by_day(world.impression_weeks, world.impression_days),
        visit_rate=by_day(world.visit_weeks, world.visit_days),
        conversion_shift=np.resize(np.asarray(world.conversion_weeks, float), world.weeks),
        is_weekly=world.timing == "weekly",
    )
    ads = AdParameters(*(np.asarray(value, float)[()] for value in world.ads))
    rotation = np.cumsum(world.rotation, dtype=float)
    impressions, visits = draw_events(people, calendar, ads, rotation, how, rng)
    event = [("person", int), ("day", float)]
    return (
        pd.DataFrame(people.effects, columns=list(USER_EFFECTS)).assign(
            can_visit=people.can_visit, can_convert=people.can_convert, held_out=held_out
        ),
        pd.DataFrame(np.array(impressions, [*event, ("creative", int)])),
        pd.DataFrame(np.array(visits, [*event, ("stock", float), ("converted", bool)])),
    )


def _cookie_numbers(world: World, people: int, rng: np.random.Generator) -> np.ndarray | None:
    """How many cookies each person has lost by each week."""
    loss = world.behaviour.cookie_loss_per_week
    return (rng.random((people, world.weeks)) < loss).cumsum(axis=1) if loss else None


def _as_log(events: pd.DataFrame, people: pd.DataFrame, cookies: np.ndarray | None) -> pd.DataFrame:
    person, day = events.person.to_numpy(), events.day.to_numpy()
    user_id = pd.Series(people.user_id.array[person])
    if cookies is not None:
        lost = pd.Series(cookies[person, (day // 7).astype(int)])
        user_id = user_id.where(lost == 0, user_id + "-" + lost.astype(str))
    seconds = (day * 86400).astype(np.int64).astype("timedelta64[s]")
    return pd.DataFrame({"user_id": user_id, "event_at": START + seconds})
