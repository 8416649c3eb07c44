"""Keeps each creative within its `max_share`, giving it to the users who gain most from it."""

import numpy as np
from numba import njit
from scipy.optimize import minimize

_TEMPERATURES = (0.03, 0.005, 0.001)
"""In units of effect. The last is the size of the noise that splits users who are alike."""
_PRICING_CELLS = 200_000
_LEAST_PRICING_USERS = 2000


def quotas(max_share: np.ndarray, users: int) -> np.ndarray:
    """Whole users for each creative. Rounding alone leaves nobody without one."""
    exact = max_share * users
    whole = np.floor(exact + 1e-9).astype(np.int64)
    short = min(users, int(exact.sum() + 1e-6)) - whole.sum()
    whole[np.argsort(whole - exact, kind="stable")[: max(short, 0)]] += 1
    return whole


class ShareKeeper:
    """Assigns a campaign's users, who come in batches and in random order.

    A creative in too much demand is charged a toll, the dual of the assignment problem, learnt
    from the first users. Quotas then make the limit exact.
    """

    def __init__(self, max_share: np.ndarray, users: int, seed: int) -> None:
        self.max_share = max_share
        self.left = quotas(max_share, users)
        self.tolls: np.ndarray | None = None
        self.rng = np.random.default_rng(seed)

    def assign(self, scores: np.ndarray) -> np.ndarray:
        """A column of `scores` for each row, or -1 once every quota is spent."""
        if self.tolls is None:
            users = max(_PRICING_CELLS // scores.shape[1], _LEAST_PRICING_USERS)
            self.tolls = _tolls(scores[:users], self.max_share / min(self.max_share.sum(), 1))
        # The free creatives share one draw of noise, which keeps their order among themselves.
        is_tolled = self.tolls > 0
        noise = _TEMPERATURES[-1] * self.rng.gumbel(size=(len(scores), is_tolled.sum() + 1))
        net = scores - self.tolls + noise[:, np.cumsum(is_tolled) * is_tolled]
        # Those with most to lose go first, so a quota runs out on users who hardly mind.
        top_two = np.partition(net, max(net.shape[1] - 2, 0), axis=1)[:, -2:]
        turns = np.argsort(top_two[:, 0] - top_two[:, -1], kind="stable")
        return _take_in_turn(net, turns, self.left)


def _tolls(scores: np.ndarray, max_share: np.ndarray) -> np.ndarray:
    tolls, is_bound = np.zeros(len(max_share)), np.zeros(len(max_share), bool)
    temperatures = list(_TEMPERATURES)
    while True:
        demand = np.bincount((scores - tolls).argmax(axis=1), minlength=len(tolls)) / len(scores)
        is_over = (demand > max_share) & ~is_bound
        is_bound |= is_over
        # Cool down only once no further creative is in too much demand.
        if not is_over.any():
            del temperatures[0]
        if not (temperatures and is_bound.any()):
            return tolls
        best_free = scores[:, ~is_bound].max(axis=1, initial=-np.inf)
        options = np.vstack([scores[:, is_bound].T, best_free])
        tolls[is_bound] = minimize(
            _dual,
            tolls[is_bound],
            args=(options, max_share[is_bound], temperatures[0]),
            jac=True,
            bounds=[(0, None)] * is_bound.sum(),
            options={"gtol": 1e-4, "ftol": 0, "maxiter": 50},
        ).x


def _dual(
    tolls: np.ndarray, options: np.ndarray, max_share: np.ndarray, temperature: float
) -> tuple[float, np.ndarray]:
    """With its gradient. `options` has a row for each tolled creative, and one for the rest."""
    net = options - np.append(tolls, 0)[:, None]
    best = net.max(axis=0)
    # The floor spares exp its slow path for results that underflow.
    odds = np.exp(np.maximum((net - best) / temperature, -40))
    total = odds.sum(axis=0)
    demand = (odds[:-1] / total).mean(axis=1)
    return (best + temperature * np.log(total)).mean() + tolls @ max_share, max_share - demand


@njit(cache=True)
def _take_in_turn(scores: np.ndarray, turns: np.ndarray, left: np.ndarray) -> np.ndarray:
    chosen = np.full(len(scores), -1)
    for user in turns:
        row = scores[user]
        for creative, score in enumerate(row):
            if left[creative] > 0 and (chosen[user] < 0 or score > row[chosen[user]]):
                chosen[user] = creative
        if chosen[user] >= 0:
            left[chosen[user]] -= 1
    return chosen
