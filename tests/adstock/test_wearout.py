import numpy as np
import pytest

from ad_effects.adstock.wearout import impression_effect
from ad_effects.simulation.world import PAPER_ADS

EFFECTS = dict(zip("ABCDEFGHI", PAPER_ADS.creative_effect, strict=True))


def next_effect(history, week, creative):
    """`history` lists (week, creative)."""
    weeks = [shown for shown, _ in history]
    own = [shown for shown, name in history if name == creative]
    gaps = [week - max(seen) if seen else 0 for seen in (weeks, own)]
    return impression_effect(PAPER_ADS, EFFECTS[creative], len(weeks), gaps[0], len(own), gaps[1])


@pytest.mark.parametrize(
    ("history", "week", "g", "a"),
    [
        ([], 1, 1.536, 1.290),
        ([(1, "G")], 2, 0.681, 0.725),
        ([(1, "G")], 3, 0.719, 0.740),
        ([(1, "G")], 4, 0.753, 0.754),
        ([(1, "G"), (2, "A")], 3, 0.578, 0.399),
    ],
)
def test_reproduces_table_11_of_braun_and_moe(history, week, g, a):
    effects = [next_effect(history, week, creative) for creative in "GA"]
    np.testing.assert_allclose(effects, [g, a], atol=0.001, rtol=0)


def test_a_weeks_total_does_not_depend_on_the_order_within_it():
    def total(order):
        history = [(1, "G"), *((3, creative) for creative in order)]
        return sum(next_effect(history[:n], *history[n]) for n in range(1, len(history)))

    assert total("GAAG") == pytest.approx(total("AGGA"))
