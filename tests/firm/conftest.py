import pytest

from support.firm import Firm


@pytest.fixture
def firm(new_mempane, tmp_path):
    return Firm(new_mempane, tmp_path)


@pytest.fixture
def laptop(firm):
    """An employee's computer."""
    return firm.computer("laptop")


@pytest.fixture
def employee(laptop):
    """Its owner's connection, in the project `shop`."""
    return laptop.owner(project="shop")
