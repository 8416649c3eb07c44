import pytest
from warehouse import Warehouse


@pytest.fixture
def warehouse(tmp_path):
    return Warehouse(tmp_path)


@pytest.fixture(scope="session")
def new_warehouse(tmp_path_factory):
    """Makes empty warehouses, for fixtures that share one build among many tests."""
    return lambda: Warehouse(tmp_path_factory.mktemp("warehouse"))


@pytest.fixture(scope="session")
def three_campaigns(new_warehouse):
    """Both halves, built once, with one fit that fails. Copy the file before you change it."""
    from three_campaigns import SETTINGS, make_inputs

    warehouse = new_warehouse()
    warehouse.inputs = make_inputs()
    warehouse.result = warehouse.run(warehouse.inputs, **SETTINGS)
    return warehouse
