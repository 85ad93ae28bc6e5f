from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("support")

from support import Calendar  # noqa: E402
from support.installation import installed  # noqa: E402
from support.large_store import LargeStore  # noqa: E402


@pytest.fixture
def new_mempane():
    """Makes further installations, which share nothing. Takes what `Mempane` takes after its folder."""
    with ExitStack() as made:
        yield lambda **options: made.enter_context(installed(**options))


@pytest.fixture
def mempane(new_mempane):
    """A fresh installation. Its service starts on first use."""
    return new_mempane()


@pytest.fixture
def calendar(mempane):
    """Lets days pass for the installation."""
    return Calendar(mempane)


@pytest.fixture
def owner(request, mempane):
    """The owner's connection. The project `shop` exists, and is the default for its calls."""
    # A service keeps the clock that it started with.
    if "calendar" in request.fixturenames:
        request.getfixturevalue("calendar")
    mempane.owner().call("project.create", name="shop")
    return mempane.owner(project="shop")


@pytest.fixture
def agent(mempane, owner):
    """The connection of an agent that may write to `shop`, the default for its calls."""
    return mempane.agent("shop", name="coder")


@pytest.fixture(scope="session")
def large_store():
    with installed() as mempane:
        yield LargeStore(mempane)


@pytest.fixture
def large(large_store):
    """A large store. Its installation is `large.mempane`."""
    with large_store.lent() as lent:
        yield lent
