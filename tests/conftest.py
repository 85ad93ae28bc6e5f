import shutil
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("support")

from support import Calendar, Mempane  # noqa: E402


@pytest.fixture
def new_mempane():
    """Makes further installations, which share nothing. Takes what `Mempane` takes after its folder."""
    made = []

    def make(**options):
        # Not `tmp_path`: its long names would move the socket out of the data folder.
        made.append(Mempane(Path(tempfile.mkdtemp(prefix="mempane-")).resolve(), **options))
        return made[-1]

    yield make
    for mempane in made:
        mempane.stop()
        shutil.rmtree(mempane.root)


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
