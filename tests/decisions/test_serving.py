import subprocess
import sys
from collections import Counter
from datetime import date, datetime, timedelta, timezone

import numpy as np
import pytest
from decision_cases import as_counts, fake_lineup, random_histories, world_with

from ad_effects.decisions.api import Recommender
from ad_effects.decisions.exploration import serving_weights
from ad_effects.decisions.exposure import Exposure
from ad_effects.decisions.recommend import recommend

MONDAY = date(2026, 1, 5)


def weights_for(lineup, histories=([],), reach=(1.0,)):
    exposure = Exposure.at(0, as_counts(histories), len(lineup.creative_ids))
    return serving_weights(lineup, exposure, np.array(reach), floor_share=0.1, seed=0)


def test_weights_are_the_chances_of_being_best_above_a_floor():
    lineup = fake_lineup(world_with([0.5, 0.45, -1, 0.9]), is_active=[True, True, True, False])
    chance = np.bincount(lineup.ads.creative_effect[:, :3].argmax(axis=1), minlength=3) / 100
    table = weights_for(lineup)
    np.testing.assert_allclose(table.weight, [*(0.9 * chance + 0.1 / 3), 0])
    assert table.limited_by.fillna("").tolist() == ["", "", "floor", "inactive"]


def test_weights_follow_the_wear_of_the_users_whom_ads_will_find():
    lineup = fake_lineup(world_with([0.6, 0.5]), noise=0)
    table = weights_for(lineup, [[], [(0, 0)]], reach=[1.0, 3.0])
    assert table.prob_best.tolist() == pytest.approx([0.25, 0.75], abs=0.005)


@pytest.mark.parametrize(
    ("max_share", "weights"),
    [([0.4, 1, 1], [0.4, 0.3, 0.3]), ([0.4, 0.1, 1], [0.4, 0.1, 0.5]), ([0.2] * 3, [0.2] * 3)],
)
def test_weight_above_max_share_goes_to_the_others(max_share, weights):
    table = weights_for(fake_lineup(world_with([0.9, 0.1, 0.1]), noise=0, max_share=max_share))
    assert table.weight.tolist() == pytest.approx(weights)
    assert list(table.limited_by == "max_share") == [share < 1 for share in max_share]


def test_the_api_gives_what_the_table_would():
    lineup = fake_lineup(is_active=np.arange(9) != 7, cpm=np.arange(9) * 3, weekly_value=0.1)
    histories, ids = random_histories(100, 9, 6), lineup.creative_ids
    table = recommend(lineup, Exposure.at(5, as_counts(histories), 9))
    recommender = Recommender(lineup, first_week_start=MONDAY)
    for user, history in enumerate(histories):
        dated = [(ids[c], MONDAY + timedelta(int(7 * w + c % 7))) for w, c in reversed(history)]
        answer = recommender.recommend(dated, on=MONDAY + timedelta(41))
        assert answer.creative_id == ids[table.creative[user]]
        assert answer.runner_up_id == ids[table.runner_up[user]]
        assert answer.expected_effect == pytest.approx(table.expected_effect[user])
        assert answer.prob_best == table.prob_best[user]
        assert answer.is_close_call == table.is_close_call[user]


def test_the_api_cuts_weeks_in_the_campaigns_time_zone():
    recommender = Recommender(fake_lineup(), first_week_start=MONDAY, time_zone="America/New_York")

    def effect(when):
        return recommender.recommend([("G", when)], on=date(2026, 1, 14)).expected_effect

    sunday, monday = effect(date(2026, 1, 11)), effect(date(2026, 1, 12))
    assert sunday > monday
    assert effect(datetime(2026, 1, 12, 3)) == sunday
    assert effect(datetime(2026, 1, 12, 3, tzinfo=timezone(timedelta(hours=-5)))) == monday
    assert effect(date(2026, 1, 15)) == recommender.recommend([]).expected_effect


def test_the_api_narrows_the_choice_and_counts_unknown_creatives_as_campaign_wear():
    recommender = Recommender(fake_lineup(noise=0), first_week_start=MONDAY)
    answer = recommender.recommend([("retired", MONDAY)], on=MONDAY, among=["B", "unlisted"])
    assert (answer.creative_id, answer.runner_up_id, answer.prob_best) == ("B", None, 1)
    assert answer.expected_effect == pytest.approx(0.747 * 0.222 + 0.454)
    assert recommender.recommend([], among=[]) is None
    assert recommender.explore([], np.random.default_rng(0), among=[]) is None


def test_the_api_explores_at_the_serving_weights():
    lineup, rng = fake_lineup(world_with([0.9, 0.5, -1])), np.random.default_rng(0)
    recommender = Recommender(lineup, first_week_start=MONDAY)
    served = Counter(recommender.explore([("A", MONDAY)], rng, on=MONDAY) for _ in range(4000))
    weights = weights_for(lineup, [[(0, 0)]]).weight.tolist()
    assert [served[creative] / 4000 for creative in "ABC"] == pytest.approx(weights, abs=0.025)


def test_the_api_imports_neither_dbt_nor_pymc():
    code = "import sys, ad_effects.decisions.api; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "ad_effects.decisions.api" in modules
    assert not {"dbt", "pymc", "pytensor", "nutpie", "great_expectations"} & set(modules)
