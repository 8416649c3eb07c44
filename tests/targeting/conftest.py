import functools

import pytest
import targeting_cases as cases
from targeting_reference import user_rows

from ad_effects.targeting import simulate_experiments


@pytest.fixture(scope="session")
def tangled():
    return {design: cases.tangled(design, design, seed=7) for design in ["split", "holdout"]}


@pytest.fixture(scope="session")
def reference(tangled):
    """The user rows of each comparison in the tangled logs, by design and segment."""
    return {
        (design, comparison.target_segment): user_rows(case, comparison)
        for design, case in tangled.items()
        for comparison in case["experiments"].itertuples()
    }


@pytest.fixture(scope="session")
def simulated():
    return simulate_experiments()


@pytest.fixture(scope="session")
def built(new_warehouse, tangled, reference, simulated):
    totals = reference["split", "auto"].groupby(["is_targeted", "saw_ad"])["search"]
    counts = cases.COUNTS | {"split_as_counts": list(zip(totals.sum(), totals.size(), strict=True))}
    inputs = cases.merged(
        *(cases.counted(name, n, **cases.SETTINGS.get(name, {})) for name, n in counts.items()),
        *tangled.values(),
        cases.unlike_before(),
        cases.one_uneven_segment("plainly_uneven", 11_000),
        cases.one_uneven_segment("barely_uneven", 10_520),
        cases.broockman(),
        simulated.inputs(),
    )
    inputs["exposures"]["clicked"] = inputs["exposures"]["clicked"].astype("Float64")
    return new_warehouse().build(inputs)


@pytest.fixture(scope="session")
def rows(built):
    """Reads a table of the shared build, keeping the rows with the given values."""
    table = functools.cache(built.table)

    def read(name, experiment_id=None, **values):
        found = table(name)
        for column, value in ({"experiment_id": experiment_id} | values).items():
            found = found if value is None else found[found[column] == value]
        assert len(found), f"{name} has no row for {experiment_id} {values}"
        return found

    return read


@pytest.fixture(scope="session")
def row(rows):
    def read(*arguments, **values):
        (found,) = rows(*arguments, **values).itertuples()
        return found

    return read
