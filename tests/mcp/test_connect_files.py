"""`connect` and `disconnect`: hooks and permissions, over several files."""

import json
import shutil
import subprocess

import pytest

from support.desk import (
    HOOKS,
    SERVERS,
    hook_commands,
    hooks_file,
    parsed,
    put,
    server_entry,
    servers_file,
    tree,
)
from support.hook import HookedSession
from support.installation import EXECUTABLE
from support.waiting import PATIENCE

RULE = "Always write commit messages in the imperative."


def start_event(client):
    return "sessionStart" if client == "cursor" else "SessionStart"


def own_hook(client, command):
    handler = {"command": command}
    return handler if client == "cursor" else {"hooks": [{"type": "command"} | handler]}


def furnish(mempane, client):
    """A user's own settings, in a layout that no program would write."""
    settings = {"hooks": {start_event(client): [own_hook(client, "greet")], "Stop": []}}
    settings |= {"version": 1} if client == "cursor" else {}
    settings |= {"permissions": {"allow": ["Bash(ls)"], "deny": []}} if client == "claude-code" else {}
    servers = "# Größe\r\n[tui]\r\ntheme   = 'dark'" if client == "codex" else '{ "theme" :"größer" }'
    put(servers_file(mempane, client), servers)
    put(hooks_file(mempane, client), json.dumps(settings, indent=3).replace("\n", "\r\n"))


def files(mempane):
    return tree(mempane.user_home)


@pytest.mark.parametrize("client", SERVERS)
def test_files_and_folders_that_were_not_there_go_again(mempane, client):
    for options in ([], ["--no-hooks", "--no-deny-rules"], []):
        mempane.run("connect", client, "--yes", *options)
    mempane.run("disconnect", client, "--yes")
    assert files(mempane) == {}
    assert list((mempane.home / "clients").glob(f"{client}.*")) == []


@pytest.mark.parametrize("client", HOOKS)
def test_the_users_own_hooks_stay_and_every_byte_comes_back(mempane, client):
    furnish(mempane, client)
    before = files(mempane)
    mempane.run("connect", client, "--yes")
    connected = files(mempane)
    users, mempanes = hook_commands(mempane, client)[start_event(client)]
    assert (users, f" hook {client} " in mempanes) == ("greet", True)
    assert "stays as it is" in mempane.run("connect", client, "--yes").stderr
    assert files(mempane) == connected
    mempane.run("disconnect", client, "--yes")
    assert files(mempane) == before


@pytest.mark.parametrize("client", HOOKS)
@pytest.mark.parametrize("content", ["", "{}\n", '{"hooks": {}}'])
def test_a_file_or_member_that_was_empty_stays(mempane, client, content):
    put(hooks_file(mempane, client), content)
    before = files(mempane)
    mempane.run("connect", client, "--yes")
    mempane.run("disconnect", client, "--yes")
    assert files(mempane) == before


@pytest.mark.parametrize("client", HOOKS)
def test_later_edits_outlast_disconnecting_and_nothing_of_mempanes_does(mempane, client):
    mempane.run("connect", client, "--yes")
    path, event = hooks_file(mempane, client), start_event(client)
    settings = parsed(path) | {"theme": "dark"}
    # Into Mempane's own group, where there are groups.
    handlers = settings["hooks"][event][0].get("hooks", settings["hooks"][event])
    handlers.append({"command": "greet"})
    put(path, settings)
    mempane.run("disconnect", client, "--yes")
    left = {"command": "greet"} if client == "cursor" else {"hooks": [{"command": "greet"}]}
    needed = {"version": 1} if client == "cursor" else {}
    assert parsed(path) == {"hooks": {event: [left]}, "theme": "dark"} | needed
    assert [name for name, content in files(mempane).items() if content is not None] == [HOOKS[client]]


def test_a_hook_and_a_permission_made_by_hand_come_back(mempane):
    own = {"hooks": {"SessionStart": [own_hook("claude-code", "mempane hook claude-code")]}}
    own |= {"permissions": {"allow": ["mcp__mempane"]}}
    path = put(hooks_file(mempane, "claude-code"), own)
    mempane.run("connect", "claude-code", "--yes")
    assert len(hook_commands(mempane, "claude-code")["SessionStart"]) == 1
    assert parsed(path)["permissions"]["allow"] == ["mcp__mempane"]
    put(path, parsed(path) | {"theme": "dark"})
    mempane.run("disconnect", "claude-code", "--yes")
    assert parsed(path) == own | {"theme": "dark"}


@pytest.mark.parametrize("client", HOOKS)
def test_one_preview_names_every_file_and_hook(mempane, client):
    furnish(mempane, client)
    before = files(mempane)
    shown = mempane.run("connect", client, "--dry-run").stdout
    assert files(mempane) == before
    mempane.run("connect", client, "--yes")
    changed = [name for name, content in files(mempane).items() if content != before.get(name)]
    assert [name for name in changed if name not in shown] == []
    events = [event for event, commands in hook_commands(mempane, client).items() if commands]
    assert [event for event in events if f"+ hooks.{event}:" not in shown] == []
    assert "greet" not in shown


def set_up(mempane, client):
    """Which of the three offers are in the client's configuration."""
    path, entry = hooks_file(mempane, client), server_entry(mempane, client)
    permissions = parsed(path).get("permissions", {}) if path.exists() else {}
    parts = {
        "--no-hooks": hook_commands(mempane, client),
        "--ask-for-tools": permissions.get("allow") or {"trust", "default_tools_approval_mode"} & set(entry),
        "--no-deny-rules": permissions.get("deny") or list(mempane.user_home.glob(".gemini/policies/*")),
    }
    return {option for option, is_there in parts.items() if is_there}


@pytest.mark.parametrize("client", ["claude-code", "codex", "gemini"])
def test_each_offer_can_be_declined_also_later(mempane, client):
    offers = {"--no-hooks", "--ask-for-tools"} | (set() if client == "codex" else {"--no-deny-rules"})
    for declined in [offers, set(), *({offer} for offer in sorted(offers)), offers]:
        mempane.run("connect", client, "--yes", *declined)
        assert set_up(mempane, client) == offers - declined
    assert [name for name, content in files(mempane).items() if content is not None] == [SERVERS[client][0]]


def test_no_file_changes_if_one_cannot_be_read(mempane):
    put(servers_file(mempane, "claude-code"), {"theme": "dark"})
    for broken in ('{"hooks": ', '{"hooks": []}', '{"permissions": {"deny": "all"}}'):
        path = put(hooks_file(mempane, "claude-code"), broken)
        before = files(mempane)
        assert str(path) in mempane.run("connect", "claude-code", "--yes", code=1).stderr
        assert files(mempane) == before
    assert mempane.owner().call("agent.list")["items"] == []


def test_codex_is_never_told_to_trust_the_hooks(mempane):
    assert "/hooks" in mempane.run("connect", "codex", "--yes").stdout
    assert parsed(servers_file(mempane, "codex")).keys() == {"mcp_servers"}


def test_paths_may_have_spaces_and_quotes(new_mempane):
    mempane = new_mempane(data="Zoë's $data")
    program = mempane.root / "my programs" / "mempane"
    program.parent.mkdir()
    shutil.copy(EXECUTABLE, program)
    mempane.owner().store(RULE, project="Personal")
    for client in HOOKS:
        command = [program, "connect", client, "--yes"]
        subprocess.run(command, env=mempane.env, check=True, capture_output=True, timeout=PATIENCE)
        assert server_entry(mempane, client)["command"] == str(program)
        assert RULE in HookedSession(mempane, client, mempane.user_home).warm().begin().context
        mempane.run("disconnect", client, "--yes")
    assert files(mempane) == {}
