"""`connect` and `disconnect`: the server's entry. Each test has its own HOME and XDG folders."""

import json
from pathlib import Path

import pytest

from support import fails, made_up
from support.desk import SERVERS, parsed, put, server_entry, servers_file, token_of

PORT = "Staging listens on port 8081."


def in_use(client):
    if client == "codex":
        return '# Mine\nmodel = "large"\n\n[mcp_servers.other]\ncommand = "other" # keep\n'
    return (
        json.dumps({"theme": "größer", SERVERS[client][1]: {"other": {"command": "other"}}}, indent=4) + "\n"
    )


@pytest.mark.parametrize("client", SERVERS)
def test_a_client_is_connected_and_disconnected(mempane, launch, client):
    path = put(servers_file(mempane, client), in_use(client))
    before = parsed(path)
    done = mempane.run("connect", client, "--yes")

    after, token = parsed(path), token_of(mempane, client)
    token_file = Path(after[SERVERS[client][1]].pop("mempane")["env"]["MEMPANE_TOKEN_FILE"])
    after.pop("hooks", None)
    assert after == before
    assert Path(f"{path}.before-mempane").read_text() == in_use(client)
    assert token not in path.read_text() + done.stdout + done.stderr
    assert token_file.stat().st_mode & 0o077 == 0

    launch(client).says("remember", text=PORT)
    project = "Personal" if client == "claude-desktop" else "site"
    assert len(mempane.owner().listed(project=project)) == 1

    mempane.run("disconnect", client, "--yes")
    assert path.read_text() == in_use(client)
    assert not token_file.exists()
    with fails("unauthenticated"):
        mempane.connect(token)


@pytest.mark.parametrize("client", ["vscode", "codex"])
def test_a_missing_file_is_made_and_later_edits_outlast_disconnecting(mempane, client):
    mempane.run("connect", client, "--yes")
    path, comment = servers_file(mempane, client), "# Mine\nmodel = 1\n" if client == "codex" else "// Mine\n"
    assert server_entry(mempane, client)["args"][0] == "mcp"
    path.write_text(comment + path.read_text())
    mempane.run("disconnect", client, "--yes")
    assert path.read_text().startswith(comment)
    assert "mempane" not in path.read_text()


def test_a_client_with_no_folder_open_uses_personal(mempane, new_bridge):
    mempane.run("connect", "cursor", "--yes")
    token = token_of(mempane, "cursor")
    for number, folder in enumerate([mempane.user_home, "/", "${workspaceFolder}"]):
        new_bridge("--cwd", folder, token=token).says("remember", text=f"Shelf {number} holds cables.")
    assert len(mempane.owner().listed(project="Personal")) == 3


def test_comments_links_and_permissions_are_kept(mempane):
    target = mempane.user_home / "dotfiles.json"
    target.write_text('{\n\t// Mine\n\t"inputs": [],\n}\n')
    target.chmod(0o640)
    link = servers_file(mempane, "vscode")
    link.parent.mkdir(parents=True)
    link.symlink_to(target)
    mempane.run("connect", "vscode", "--yes")
    assert (link.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o640)
    assert target.read_text().startswith('{\n\t// Mine\n\t"inputs": [],\n\t"servers"')


@pytest.mark.parametrize(
    ("client", "variable", "file"),
    [
        ("claude-code", "CLAUDE_CONFIG_DIR", ".claude.json"),
        ("codex", "CODEX_HOME", "config.toml"),
        ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"),
    ],
)
def test_a_clients_own_variable_moves_its_file(mempane, client, variable, file):
    mempane.run("connect", client, "--yes", env={variable: str(mempane.user_home / "moved")})
    assert (mempane.user_home / "moved" / file).exists()


def test_nothing_changes_without_consent_or_in_a_broken_file(mempane, agent):
    path = put(servers_file(mempane, "cursor"), in_use("cursor"))
    assert "MEMPANE_TOKEN_FILE" in mempane.run("connect", "cursor", "--dry-run").stdout
    assert mempane.run("connect", "cursor", code=None).returncode != 0
    mempane.run("connect", "cursor", "--yes", env={"MEMPANE_TOKEN": agent.token}, code=1)
    assert path.read_text() == in_use("cursor")
    for broken in ('{"mcpServers": ', "[]", '{"mcpServers": 3}'):
        path.write_text(broken)
        assert str(path) in mempane.run("connect", "cursor", "--yes", code=1).stderr
        assert path.read_text() == broken
    assert len(mempane.owner().call("agent.list")["items"]) == 1


def test_the_preview_shows_no_other_servers_secret(mempane):
    secret = made_up.token()
    for indent in (2, None):
        servers = {"mcpServers": {"other": {"command": "other", "env": {"KEY": secret}}}}
        put(servers_file(mempane, "cursor"), json.dumps(servers, indent=indent))
        assert secret not in mempane.run("connect", "cursor", "--dry-run").stdout


def test_a_hand_written_entry_is_backed_up_and_comes_back(mempane):
    own = json.dumps({"mcpServers": {"mempane": {"command": "mempane", "args": ["mcp", "--tools", "graph"]}}})
    path = put(servers_file(mempane, "cursor"), own)
    for _ in range(2):
        mempane.run("connect", "cursor", "--yes")
        assert Path(f"{path}.before-mempane").read_text() == own != path.read_text()
    mempane.run("disconnect", "cursor", "--yes")
    assert path.read_text() == own


def test_a_hand_written_entry_comes_back_after_other_edits_and_its_token_is_not_shown(mempane):
    own = {"command": "mempane", "args": ["mcp"], "env": {"MEMPANE_TOKEN": made_up.token()}}
    path = put(servers_file(mempane, "claude-code"), {"mcpServers": {"mempane": own}})
    connected = mempane.run("connect", "claude-code", "--yes")
    put(path, parsed(path) | {"numStartups": 2})
    disconnected = mempane.run("disconnect", "claude-code", "--yes")
    assert parsed(path) == {"mcpServers": {"mempane": own}, "numStartups": 2}
    for done in (connected, disconnected):
        assert own["env"]["MEMPANE_TOKEN"] not in done.stdout + done.stderr


def test_the_preview_shows_and_checks_the_grant(mempane, owner):
    shown = mempane.run("connect", "cursor", "--project", "shop", "--access", "read", "--dry-run")
    assert "Grant: read access to shop" in shown.stdout
    mempane.run("connect", "cursor", "--project", "nowhere", "--dry-run", code=1)
