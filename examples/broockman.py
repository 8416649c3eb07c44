"""Broockman's 2013 field experiment on US state legislators, through the targeting half.

Each legislator got an e-mail from a putatively Black sender, who at random lived inside or far
outside their district. Here the out-of-district e-mail is the "ad", Black legislators are the
"segment", and a reply is the outcome. The data comes from the PyPI package causaldata.

    pip install '.[examples]'
    python examples/broockman.py out/broockman
"""

import sys
from pathlib import Path

import duckdb
import pandas as pd
from causaldata import black_politicians

from ad_effects.project import run_dbt


def broockman_inputs() -> dict[str, pd.DataFrame]:
    people = black_politicians.load_pandas().data.rename_axis("user_id").reset_index()
    people = people.assign(
        experiment_id="broockman",
        user_id="legislator_" + people["user_id"].astype(str),
        arm=people["treat_out"].map({1: "out_of_district", 0: "in_district"}),
        segment="black_legislators",
        outcome="responded",
    )
    comparison = {
        "experiment_id": "broockman",
        "ad_arm": "out_of_district",
        "control_arm": "in_district",
        "target_segment": "black_legislators",
        "ad_share": 0.5,
    }
    return {
        "experiments": pd.DataFrame([comparison]),
        "exposures": people[["experiment_id", "user_id", "arm"]],
        "segments": people.loc[people["leg_black"] == 1, ["user_id", "segment"]],
        "outcomes": people.loc[people["responded"] == 1, ["experiment_id", "user_id", "outcome"]],
    }


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    database = folder / "ad_effects.duckdb"
    inputs = broockman_inputs()
    with duckdb.connect(database) as connection:
        for name, rows in inputs.items():
            connection.register("given", rows)
            connection.execute(f"create or replace table {name} as from given")
    variables = {f"ad_effects_{name}": name for name in inputs}
    run = run_dbt(["build"], database=database, variables=variables)
    if not run.success:
        sys.exit("\n".join(run.errors))
    with duckdb.connect(database) as connection:
        connection.sql(
            "select saw_ad, is_targeted, users, responders, rate "
            "from ad_effects__did_cells order by is_targeted, saw_ad"
        ).show()
        connection.sql(
            "select link, estimate, std_error, status "
            "from ad_effects__did_estimates where term = 'targeting_effect' order by link"
        ).show()


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "out/broockman"))
