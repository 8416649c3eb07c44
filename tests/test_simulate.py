import json

import pandas as pd

from ad_effects.cli import main


def test_simulate_writes_inputs_with_their_truth_and_overwrites_nothing(tmp_path, capsys):
    command = ["simulate", str(tmp_path), "--users", "200", "--only", "campaign", "--no-effect"]
    assert main(command) == 0
    logs = pd.concat(pd.read_csv(tmp_path / f"{name}.csv") for name in ["impressions", "visits"])
    assert logs.user_id.nunique() == 200
    assert json.loads((tmp_path / "truth.json").read_text())["campaign"]["incremental_visits"] == 0

    before = (tmp_path / "visits.csv").read_bytes()
    assert main([*command, "--seed", "1"]) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert (tmp_path / "visits.csv").read_bytes() == before
