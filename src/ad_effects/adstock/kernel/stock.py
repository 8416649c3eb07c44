"""Equation 1 along one history, forwards for the stock and backwards for the gradient."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, log_expit

from ad_effects.adstock.histories import Events
from ad_effects.adstock.kernel import layout as at
from ad_effects.adstock.kernel.layout import Block, Inputs, inlined


class Tables(NamedTuple):
    """What every history looks up. A clock's row is the total before a period, and its rate."""

    ad_clock: np.ndarray
    visit_clock: np.ndarray
    ad_band: np.ndarray
    recency: np.ndarray
    never: np.ndarray
    log_can: np.ndarray


def new_tables(inputs: Inputs) -> Tables:
    clocks = []
    for log_rates in (inputs.log_ad_rate, inputs.log_visit_rate):
        clocks.append(clock := np.zeros((len(log_rates) + 1, 2)))
        clock[1:, 0] = np.exp(log_rates, out=clock[:-1, 1]).cumsum()
    never, log_can = expit(inputs.logit_never), log_expit(-inputs.logit_never)
    ad_band, recency = np.exp(inputs.log_ad_band), np.exp(inputs.log_recency)
    return Tables(clocks[0], clocks[1], ad_band, recency, never, log_can)


def clock_spans(
    starts: np.ndarray, ends: np.ndarray, weights: np.ndarray, periods: int
) -> csr_array:
    """The matrix that gives, from a flattened clock, each weight times the clock's advance."""
    times = np.column_stack([starts, ends])
    period, sign = times.astype(int), weights[:, None] * [-1.0, 1.0]
    amounts = np.hstack([sign, sign * (times - period)])
    columns, rows = np.hstack([2 * period, 2 * period + 1]), 4 * np.arange(len(times) + 1)
    return csr_array((amounts.ravel(), columns.ravel(), rows), (len(times), 2 * (periods + 1)))


@inlined
def differentiate_clock(clock: np.ndarray, d_clock: np.ndarray, d_log_rates: np.ndarray) -> None:
    later = 0.0
    for period in range(len(d_log_rates) - 1, -1, -1):
        later += d_clock[period + 1, 0]
        d_log_rates[period] += (later + d_clock[period, 1]) * clock[period, 1]


@inlined
def _read(clock: np.ndarray, time: float) -> float:
    period = np.uint32(time)
    return clock[period, 0] + (time - period) * clock[period, 1]


@inlined
def _credit(d_clock: np.ndarray, time: float, amount: float) -> None:
    period = np.uint32(time)
    d_clock[period, 0] += amount
    d_clock[period, 1] += amount * (time - period)


@inlined
def accumulate(events: Events, history: int, inputs: Inputs, stocks: np.ndarray) -> None:
    """Set `stocks[n]` to the stock just after the history's nth impression."""
    first, last = events.histories[history].impressions, events.histories[history + 1].impressions
    stock = stocks[0] = 0.0
    for row in range(first, last):
        shown = events.impressions[row]
        own = (
            inputs.creative_effect[shown.creative] * inputs.creative_freshness[shown.creative_wear]
        )
        stock = stock * inputs.decay[shown.gap] + inputs.campaign_effect[shown.campaign_wear] + own
        stocks[np.uint64(row - first + 1)] = stock


@inlined
def load_lane(
    block: Block,
    lane: np.uint64,
    events: Events,
    history: int,
    inputs: Inputs,
    tables: Tables,
    stocks: np.ndarray,
) -> float:
    """Write a history into its lane, and return the terms that no user effect touches."""
    own, following = events.histories[history], events.histories[history + 1]
    accumulate(events, history, inputs, stocks)
    fixed = 0.0
    for row in range(own.impressions, following.impressions):
        shown = events.impressions[row]
        fixed += shown.counted * (inputs.log_ad_rate[shown.week] + inputs.log_ad_band[shown.band])

    watched = 0.0
    for row in range(own.spells, following.spells):
        spell = events.spells[row]
        length = _read(tables.ad_clock, spell.end) - _read(tables.ad_clock, spell.start)
        watched += length * tables.ad_band[spell.band]

    before = _read(tables.visit_clock, own.start)
    for row in range(own.stretches, following.stretches):
        stretch, s = events.stretches[row], np.uint64(row - own.stretches)
        now = _read(tables.visit_clock, stretch.end)
        block.stock[s, lane] = stocks[stretch.after] * inputs.decay[stretch.gap]
        block.exposure[s, lane] = (now - before) * tables.recency[stretch.recency] * own.presence
        before = now

    total_stock = 0.0
    for row in range(own.visits, following.visits):
        visit, v = events.visits[row], np.uint64(row - own.visits)
        stock = stocks[visit.after] * inputs.decay[visit.gap]
        total_stock += stock
        fixed += inputs.log_visit_rate[visit.day] + inputs.log_recency[visit.recency]
        block.visit_stock[v, lane] = stock
        if len(inputs.conversion_shift):
            block.visit_shift[v, lane] = inputs.conversion_shift[visit.day // 7]
            block.visit_sign[v, lane] = 1 if visit.converted else -1

    visits = float(following.visits - own.visits)
    block.totals[at.ADS, lane] = own.ads_counted
    block.totals[at.WATCHED, lane] = watched * own.presence
    block.totals[at.VISITS, lane] = visits
    block.totals[at.STOCK_AT_VISITS, lane] = total_stock
    for process, count in enumerate((own.ads_counted, visits, own.conversions)):
        block.totals[at.NO_ADS + process, lane] = count == 0
        fixed += tables.log_can[process] * (count > 0)
    return fixed


@inlined
def unload_lane(
    block: Block,
    lane: np.uint64,
    events: Events,
    history: int,
    inputs: Inputs,
    tables: Tables,
    stocks: np.ndarray,
    weight: float,
    d_inputs: Inputs,
    d_tables: Tables,
    d_stocks: np.ndarray,
) -> None:
    """Add `weight` times a lane's gradient to `d_inputs` and `d_tables`. `d_stocks` stays 0."""
    own, following = events.histories[history], events.histories[history + 1]
    d_watched = weight * block.results[at.D_WATCHED, lane] * own.presence
    for row in range(own.spells, following.spells):
        spell = events.spells[row]
        length = _read(tables.ad_clock, spell.end) - _read(tables.ad_clock, spell.start)
        d_length = d_watched * tables.ad_band[spell.band]
        d_inputs.log_ad_band[spell.band] += d_length * length
        _credit(d_tables.ad_clock, spell.end, d_length)
        _credit(d_tables.ad_clock, spell.start, -d_length)
    for process in range(3):
        can = block.results[at.CAN_SEE_ADS + process, lane]
        d_inputs.logit_never[process] += weight * (1 - can - tables.never[process])

    for row in range(own.visits, following.visits):
        visit, v = events.visits[row], np.uint64(row - own.visits)
        d_inputs.log_visit_rate[visit.day] += weight
        d_inputs.log_recency[visit.recency] += weight
        if len(inputs.conversion_shift):
            d_inputs.conversion_shift[visit.day // 7] += weight * block.d_visit_shift[v, lane]
        d_stock = weight * block.d_visit_stock[v, lane]
        d_stocks[visit.after] += d_stock * inputs.decay[visit.gap]
        d_inputs.decay[visit.gap] += d_stock * stocks[visit.after]

    start, d_before = own.start, 0.0
    for row in range(own.stretches, following.stretches):
        stretch, s = events.stretches[row], np.uint64(row - own.stretches)
        d_exposure, d_stock = weight * block.d_exposure[s, lane], weight * block.d_stock[s, lane]
        d_length = d_exposure * tables.recency[stretch.recency] * own.presence
        _credit(d_tables.visit_clock, start, d_before - d_length)
        start, d_before = stretch.end, d_length
        d_inputs.log_recency[stretch.recency] += d_exposure * block.exposure[s, lane]
        d_stocks[stretch.after] += d_stock * inputs.decay[stretch.gap]
        d_inputs.decay[stretch.gap] += d_stock * stocks[stretch.after]
    _credit(d_tables.visit_clock, start, d_before)

    d_stock = 0.0
    for n in range(np.int64(following.impressions - own.impressions), 0, -1):
        shown = events.impressions[np.uint64(own.impressions + n - 1)]
        d_stock += d_stocks[np.uint64(n)]
        d_stocks[np.uint64(n)] = 0
        d_inputs.log_ad_rate[shown.week] += weight * shown.counted
        d_inputs.log_ad_band[shown.band] += weight * shown.counted
        d_inputs.campaign_effect[shown.campaign_wear] += d_stock
        freshness = inputs.creative_freshness[shown.creative_wear]
        d_inputs.creative_effect[shown.creative] += d_stock * freshness
        effect = inputs.creative_effect[shown.creative]
        d_inputs.creative_freshness[shown.creative_wear] += d_stock * effect
        d_inputs.decay[shown.gap] += d_stock * stocks[np.uint64(n - 1)]
        d_stock *= inputs.decay[shown.gap]
    d_stocks[0] = 0
