import pytest
from warehouse import Warehouse


@pytest.fixture
def warehouse(tmp_path):
    return Warehouse(tmp_path)


@pytest.fixture(scope="session")
def new_warehouse(tmp_path_factory):
    """Makes empty warehouses, for fixtures that share one build among many tests."""
    return lambda: Warehouse(tmp_path_factory.mktemp("warehouse"))
