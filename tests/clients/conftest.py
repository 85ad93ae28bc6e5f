import pytest

from support.hook import EVENTS, HookedSession
from support.shop import Shop

from .rig import ClaudeCode, Codex, Gemini


@pytest.fixture
def shop(mempane):
    return Shop(mempane)


@pytest.fixture(params=[ClaudeCode, Codex, Gemini], ids=lambda kind: kind.name)
def client(request, mempane, shop):
    """Each real client in turn, connected, in the folder of the project `shop`."""
    return request.param(mempane, shop.folder).connect()


@pytest.fixture
def claude(mempane, shop):
    return ClaudeCode(mempane, shop.folder).connect()


@pytest.fixture
def codex(mempane, shop):
    return Codex(mempane, shop.folder).connect()


@pytest.fixture
def gemini(mempane, shop):
    return Gemini(mempane, shop.folder).connect()


@pytest.fixture
def new_session(mempane, shop):
    """Connects a client, and begins a session whose events the test sends."""

    def begin(client, *options, folder=None):
        mempane.run("connect", client, "--yes", *options)
        return HookedSession(mempane, client, folder or shop.folder).warm()

    return begin


@pytest.fixture(params=EVENTS)
def session(request, new_session):
    """One of each client that has hooks, in turn."""
    return new_session(request.param)
