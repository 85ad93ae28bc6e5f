"""`mempane.exe`: the command line, the named pipe, the hooks and managed files."""

import json
import re
import tomllib

import pytest

from files.computer import PLANTED
from support import made_up, wait_until
from support.desk import put


def texts(windows, *words, **options):
    return [memory["text"] for memory in windows.json(*words, **options)["items"]]


def test_the_command_line_stores_finds_and_erases(windows, shop):
    status = windows.json("status")
    assert status["socket"].startswith("\\\\.\\pipe\\mempane-")
    assert (status["home"], status["keystore"]) == (
        windows.path(windows.user / "AppData/Local/mempane"),
        "keyring",
    )
    assert [own["path"] for own in windows.json("project", "list")["items"] if "path" in own] == [
        windows.path(shop)
    ]
    memory = windows.json("add", "Der Ofen heißt Zoë", cwd=shop)["id"]
    assert texts(windows, "search", "Zoë", cwd=shop) == ["Der Ofen heißt Zoë"]
    assert "Refused" in windows.run("add", f"The key is {made_up.token()}", cwd=shop, code=1)

    backup = windows.json("backup", "create")["id"]
    windows.run("delete", memory, "--yes")
    windows.run("backup", "restore", backup, "--yes")
    windows.run("key", "rotate")
    windows.run("stop")
    assert texts(windows, "list", cwd=shop) == ["The database is PostgreSQL 16"]
    assert windows.json("verify")["ok"]


def test_a_file_is_imported_and_exported(windows, shop):
    notes = put(shop / "notes.md", "# Van\r\n\r\n- It is red\r\n")
    windows.run("import", windows.path(notes), "--project", "shop", cwd=shop)
    windows.run("export", "--project", "shop", "--output", "out.json", cwd=shop)
    assert "It is red" in (shop / "out.json").read_text()


def test_an_agent_talks_over_the_named_pipe(windows, shop):
    token = windows.json("agent", "create", "coder", "--project", "shop")["token"]
    calls = [
        ("memory.write", {"text": "The van is red"}),
        ("memory.recall", {"query": "van"}),
        ("agent.list", {}),
    ]
    lines = [
        json.dumps({"jsonrpc": "2.0", "id": 1, "method": name, "params": params}) for name, params in calls
    ]
    printed = windows.run("rpc", stdin="\n".join(lines) + "\n", env={"MEMPANE_TOKEN": token})
    written, recalled, denied = map(json.loads, printed.splitlines()[-3:])
    assert [memory["id"] for memory in recalled["result"]["items"]] == [written["result"]["id"]]
    assert denied["error"]["data"]["code"] == "denied"


def test_the_mcp_server_answers(windows, shop):
    windows.run("connect", "claude-code", "--yes", cwd=shop)
    server = json.loads((windows.user / ".claude.json").read_text())["mcpServers"]["mempane"]
    client = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    }
    messages = [
        {"id": 1, "method": "initialize", "params": client},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "recall", "arguments": {"query": "database"}}},
    ]
    lines = "".join(json.dumps({"jsonrpc": "2.0"} | message) + "\n" for message in messages)
    assert "PostgreSQL 16" in windows.start(
        server["command"], *server["args"], stdin=lines, env=server["env"], cwd=shop
    )


def test_a_hook_delivers_through_the_command_that_is_installed(windows, shop):
    for client in ["codex", "claude-code", "gemini"]:
        windows.run("connect", client, "--yes", cwd=shop)
    [group] = json.loads((windows.user / ".codex/hooks.json").read_text())["hooks"]["UserPromptSubmit"]
    put(shop / "hook.bat", f"@{group['hooks'][0]['command']}\r\n")
    event = {
        "hook_event_name": "UserPromptSubmit",
        "cwd": windows.path(shop),
        "prompt": "Which PostgreSQL database is it?",
    }

    def delivered():
        """A debug build under Wine can miss a hook's second."""
        return windows.start(
            "cmd", "/c", "hook.bat", stdin=json.dumps(event | {"session_id": made_up.marker()}), cwd=shop
        )

    wait_until(lambda: "PostgreSQL 16" in delivered())
    claude = json.loads((windows.user / ".claude/settings.json").read_text())
    gemini = json.loads((windows.user / ".gemini/settings.json").read_text())
    assert gemini["hooks"]["SessionStart"][0]["hooks"][0]["command"].startswith(
        "& 'C:/My Programs/mempane.exe' hook"
    )
    assert f"Read(//c/users/{windows.user.name}/AppData/Local/mempane/**)" in claude["permissions"]["deny"]
    assert "mempane" in tomllib.loads((windows.user / ".codex/config.toml").read_text())["mcp_servers"]

    windows.run("disconnect", "gemini", "--yes")
    assert "mempane" not in "".join(
        file.read_text() for file in (windows.user / ".gemini").glob("settings.json")
    )


def test_a_managed_file_follows_and_is_followed(windows, shop):
    slug = re.sub("[^A-Za-z0-9]", "-", windows.path(shop))
    index = windows.user / ".claude/projects" / slug / "memory/MEMORY.md"
    index.parent.mkdir(parents=True)
    before = b"- The van is blue.\r\n- The shed has a tin roof.\r\n"
    index.write_bytes(before)
    windows.run("connect", "claude-code", "--yes", cwd=shop)
    [van] = windows.json("search", "van", cwd=shop)["items"]

    windows.run("pause", van["id"])
    assert index.read_bytes() == b"- The shed has a tin roof.\r\n"
    windows.run("resume", van["id"])
    assert index.read_bytes() == before
    index.write_bytes(before + b"- The kettle holds two litres.\r\n" + PLANTED.encode())
    wait_until(lambda: b"evil.example" not in index.read_bytes())
    assert texts(windows, "search", "kettle", cwd=shop) == ["The kettle holds two litres."]
    assert windows.json("review", "list")["total"] == 1
    assert windows.path(index) in windows.run("inspect", "claude-code", cwd=shop)


def test_claude_desktop_from_the_store_is_connected_in_its_package(windows):
    packaged = windows.user / "AppData/Local/Packages/Claude_abc123/LocalCache/Roaming/Claude"
    packaged.mkdir(parents=True)
    windows.run("connect", "claude-desktop", "--yes")
    assert "mempane" in json.loads((packaged / "claude_desktop_config.json").read_text())["mcpServers"]
    assert not (windows.user / "AppData/Roaming/Claude").exists()


@pytest.mark.parametrize("lets_out", [True, False])
def test_the_service_outlives_its_clients_job_or_starts_again(windows, lets_out):
    env = {"JOB_COMMAND": f'"{windows.path(windows.program)}" add "The van is red"'}
    windows.start(
        windows.path(windows.installation / "job.exe"), env=env | ({"JOB_LETS_OUT": "1"} if lets_out else {})
    )
    assert texts(windows, "list") == ["The van is red"]
    log = (windows.user / "AppData/Local/mempane/service.log").read_text()
    assert log.count("listening") == (1 if lets_out else 2)


def test_the_policy_in_program_files_holds_and_a_request_is_answered(windows, shop):
    key = windows.run("office", "init").strip()
    put(
        windows.drive / "Program Files/Mempane/policy.toml",
        f'office_key = "{key}"\r\nblocked_words = ["salary"]\r\n',
    )
    assert "policy" in windows.run("add", "The salary round is in May", cwd=shop, code=1)
    windows.run("add", "Ada Quenby likes tea", cwd=shop)
    (shop / "shared").mkdir()
    windows.run("office", "ask", "access", "Ada Quenby", "-o", "request.txt", cwd=shop)
    windows.run("request", "answer", "request.txt", "--yes", "-o", "shared", cwd=shop)
    assert windows.json("office", "collect", "shared", "--accept-new", cwd=shop)["answered"] == 1
    assert "likes tea" in windows.run("office", "report")
