import os
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(PACKAGE))

from conftest import agent, calendar, mempane, new_mempane, owner  # noqa: E402, F401
from mempane import Client  # noqa: E402


@pytest.fixture
def new_client(mempane, agent, monkeypatch):  # noqa: F811
    """Makes clients of the agent `coder`. This process takes on the installation's environment."""
    for name in [name for name in os.environ if name.startswith(("MEMPANE_", "LANGSMITH_", "LANGCHAIN_"))]:
        monkeypatch.delenv(name)
    for name, value in mempane.environment(
        {"MEMPANE_TOKEN": agent.token, "PYTHONPATH": str(PACKAGE)}
    ).items():
        monkeypatch.setenv(name, value)
    made = []

    def make(*token, **options):
        made.append(Client(*token, **{"project": "shop"} | options))
        return made[-1]

    yield make
    for client in made:
        client.close()


@pytest.fixture
def client(new_client):
    return new_client()
