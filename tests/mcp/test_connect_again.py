"""Connecting a client that is connected already, by this version or by the one before hooks."""

import json
from pathlib import Path

import pytest

from support import fails
from support.desk import HOOKS, agent_of, hook_commands, put, servers_file, sessions, token_of, tree
from support.installation import EXECUTABLE

PORT = "Staging listens on port 8081."


def test_the_agent_its_token_pause_sessions_and_grant_stay(mempane, owner, launch):
    mempane.run("connect", "gemini", "--yes", "--project", "shop")
    launch("gemini").says("session", step="Built it")
    agent, token = agent_of(mempane, "gemini")["id"], token_of(mempane, "gemini")
    owner.call("agent.update", id=agent, name="My Gemini", review_all=True)
    owner.call("agent.pause", id=agent)
    before = agent_of(mempane, "gemini")

    mempane.run("connect", "gemini", "--yes")
    [after] = owner.call("agent.list")["items"]
    assert (after, token_of(mempane, "gemini")) == (before, token)
    assert "paused" in launch("gemini").says("session")
    owner.call("agent.resume", id=agent)
    assert "Built it" in launch("gemini").says("session")
    assert len(sessions(owner)) == 1


def test_another_grant_takes_the_place_of_the_first(mempane, owner, launch):
    path = put(servers_file(mempane, "gemini"), "{}")
    mempane.run("connect", "gemini", "--yes")
    token = token_of(mempane, "gemini")
    mempane.run("connect", "gemini", "--yes", "--project", "shop", "--access", "read")
    assert token_of(mempane, "gemini") == token
    assert Path(f"{path}.before-mempane").read_text() == "{}"
    owner.store(PORT)
    bridge = launch("gemini")
    assert PORT in bridge.says("recall", query="staging")
    bridge.objects("remember", text="Orders ship from Leipzig.")
    with fails("not_found"):
        mempane.connect(token).call("memory.recall", project="Personal", query="staging")


def test_narrowing_the_access_alone_opens_no_other_project(mempane, owner):
    mempane.run("connect", "cursor", "--yes", "--project", "shop")
    before = agent_of(mempane, "cursor")["grant"]
    mempane.run("connect", "cursor", "--yes", "--access", "read")
    assert agent_of(mempane, "cursor")["grant"] == before | {"access": "read"}


def test_a_revoked_agent_is_replaced(mempane, owner, launch):
    mempane.run("connect", "cursor", "--yes")
    revoked = token_of(mempane, "cursor")
    owner.call("agent.revoke", id=agent_of(mempane, "cursor")["id"])
    mempane.run("connect", "cursor", "--yes")
    launch("cursor").says("remember", text=PORT)
    with fails("unauthenticated"):
        mempane.connect(revoked)


def connect_as_before_hooks(mempane, client, had_file):
    """Just the server's entry, a token and the agent's id. Returns the home folder's files before that."""
    path, clients = servers_file(mempane, client), mempane.home / "clients"
    path.parent.mkdir(exist_ok=True)
    original = 'model = "large"\n' if client == "codex" else '{\n  "theme": "dark"\n}\n'
    if had_file:
        put(path, original)
    before = tree(mempane.user_home)
    if had_file:
        put(Path(f"{path}.before-mempane"), original)
    created = mempane.owner().call("agent.create", name=client, projects=["shop"], access="write")
    put(clients / f"{client}.agent", created["id"])
    token_file = put(clients / f"{client}.token", created["token"])
    env = {"MEMPANE_HOME": str(mempane.home), "MEMPANE_TOKEN_FILE": str(token_file)}
    if client == "codex":
        variables = ", ".join(f'{name} = "{value}"' for name, value in env.items())
        entry = f'[mcp_servers.mempane]\ncommand = "{EXECUTABLE}"\nargs = ["mcp"]\nenv = {{ {variables} }}\n'
        put(path, f"{original}\n{entry}" if had_file else entry)
    else:
        servers = {"mcpServers": {"mempane": {"command": EXECUTABLE, "args": ["mcp"], "env": env}}}
        put(path, (json.loads(original) if had_file else {}) | servers)
    return before


@pytest.mark.parametrize("had_file", [True, False], ids=["with a file", "without"])
@pytest.mark.parametrize("client", HOOKS)
def test_an_earlier_connection_gets_hooks_once_the_owner_agrees(mempane, owner, launch, client, had_file):
    (mempane.user_home / "site").mkdir()
    before = connect_as_before_hooks(mempane, client, had_file)
    agent, token = agent_of(mempane, client), token_of(mempane, client)
    launch(client).says("remember", text=PORT)
    assert hook_commands(mempane, client) == {}

    mempane.run("connect", client, "--yes")
    assert hook_commands(mempane, client) != {}
    assert (agent_of(mempane, client)["grant"], token_of(mempane, client)) == (agent["grant"], token)
    mempane.run("disconnect", client, "--yes")
    assert tree(mempane.user_home) == before


@pytest.mark.parametrize("had_file", [True, False], ids=["with a file", "without"])
@pytest.mark.parametrize("client", ["claude-code", "codex"])
def test_an_earlier_connection_is_disconnected(mempane, owner, client, had_file):
    before = connect_as_before_hooks(mempane, client, had_file)
    token = token_of(mempane, client)
    assert f"mempane connect {client}" in mempane.run("doctor").stdout
    mempane.run("disconnect", client, "--yes")
    assert tree(mempane.user_home) == before
    with fails("unauthenticated"):
        mempane.connect(token)
