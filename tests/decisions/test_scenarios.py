import numpy as np
import pytest
from decision_cases import (
    fake_lineup,
    fake_sample,
    outcomes_by_week,
    random_histories,
    stock_by_week,
)

from ad_effects.decisions.scenarios import parse_history, what_ifs

PAPER = ["G,G,G,G", "G,A,G,A", "GG,,GG,", "GA,,GA,", "GGGG,,,", "GAGA,,,"]


def table_for(histories, **options):
    lineup = fake_lineup(**options)
    sample = fake_sample(lineup, random_histories(20, 9, 3))
    return sample, what_ifs(lineup, sample, histories).set_index(["history", "creative_id"])


@pytest.mark.parametrize(
    ("history", "weeks"),
    [
        ("", []),
        ("GG,,GA,", [[0, 0], [], [0, 1], []]),
        (" G , G A ", [[0], [0, 1]]),
        ("12,1 2,1+2", [[4], [2, 3], [2, 3]]),
        ("summer sale+G,summer sale", [[5, 0], [5]]),
    ],
)
def test_histories_are_read_with_whole_ids_first(history, weeks):
    assert parse_history(history, ["G", "A", "1", "2", "12", "summer sale"]) == weeks


def test_the_effects_are_those_of_table_11():
    printed = {"": (1.536, 1.290), "G": (0.681, 0.725), "G,": (0.719, 0.740)}
    printed |= {"G,,": (0.753, 0.754), "G,A": (0.578, 0.399)}
    effect = table_for(list(printed), noise=0, draws=2)[1].expected_effect
    for history, effects in printed.items():
        assert (effect[history, "G"], effect[history, "A"]) == pytest.approx(effects, abs=0.001)


def test_the_best_of_g_a_and_c_after_the_papers_six_histories():
    visits = table_for(PAPER, noise=0, draws=2)[1].visits
    assert [visits[history][["G", "A", "C"]].idxmax() for history in PAPER] == list("ACACAC")


def test_outcomes_equal_a_plain_walk_for_the_average_user():
    sample, table = table_for(["GA,,GA,"], draws=4)
    history = [(0, 6), (0, 0), (2, 6), (2, 0)]
    for added, suffix in {((4, 2),): "", (): "_without"}.items():
        plain = [
            outcomes_by_week(people, user, stock_by_week(ads, [*history, *added], 9)[4:]).sum(1)
            for people, ads in zip(sample.people, map(sample.scoring.point, (0, 1)), strict=True)
            for user in range(20)
        ]
        ours = table.loc[("GA,,GA,", "C"), [f"visits{suffix}", f"conversions{suffix}"]]
        np.testing.assert_allclose(ours.astype(float), np.mean(plain, axis=0), rtol=1e-6)


def test_an_unknown_creative_is_named_and_gets_no_numbers():
    table = table_for(["G,Z9", "G"])[1]
    assert table.status["G,Z9"].tolist() == ["The campaign has no creative Z9."]
    assert table.expected_effect["G,Z9"].isna().all()
    assert table.prob_best["G"].sum() == pytest.approx(1)
