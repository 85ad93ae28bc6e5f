import pytest

from .computer import Computer


@pytest.fixture
def computer(request, mempane):
    # A service keeps the clock that it started with.
    if "calendar" in request.fixturenames:
        request.getfixturevalue("calendar")
    return Computer(mempane)
