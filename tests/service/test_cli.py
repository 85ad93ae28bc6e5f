"""Every command, in words and as JSON, with its exit code."""

import json
import os
import pty
import re
import subprocess

import pytest

from support import in_days, made_up
from support.installation import REPOSITORY


def test_a_memory_from_add_to_delete(mempane, owner, agent):
    options = ["--tag", "a", "--tag", "b", "--category", "ops", "--key", "cache", "--about", "Ada"]
    options += ["--source", "user", "--ref", "chat", "--expires", "30d"]
    memory = mempane.json("add", "-", "-p", "shop", *options, stdin="The cache is warm\n")["id"]
    shown = mempane.json("show", memory)
    assert shown == owner.get(memory)
    assert (shown["text"], shown["tags"], in_days(shown["expires_at"])) == (
        "The cache is warm",
        ["a", "b"],
        30,
    )

    mempane.run("edit", memory, "--text", "The cache is cold", "--category", "")
    mempane.run("edit", memory, "--text", "The cache is gone", "--revision", 1, code=1)
    assert "category" not in agent.get(memory)
    assert "The cache is warm" in mempane.run("show", memory).stdout
    for command in [["list"], ["list", "--tag", "a"], ["search", "cahce"]]:
        assert "The cache is cold" in mempane.run(*command, "-p", "shop").stdout
        assert mempane.json(*command, "--all-projects")["items"] == [owner.get(memory)]

    for verb, field, value in [
        ("pause", "paused", True),
        ("pin", "pinned", True),
        ("archive", "state", "archived"),
    ]:
        mempane.run(verb, memory)
        assert owner.get(memory)[field] == value
    for verb in ["resume", "unpin", "unarchive"]:
        assert mempane.json(verb, memory)["changed"] == 1

    assert "--yes" in mempane.run("delete", memory, code=1, stdin="y\n").stderr
    assert "The cache is cold" in mempane.run("delete", memory, "--dry-run").stdout
    assert mempane.json("delete", memory, "--yes")["erased"] == 1


def test_exit_codes(mempane, owner):
    for code, *args in [
        (0, "--version"),
        (0, "list", "-p", "shop"),
        (1, "add", made_up.token()),
        (1, "add", "The cache is warm", "-p", "nowhere"),
        (1, "show", "unknown"),
        (1, "pause", "unknown"),
        (1, "delete", "unknown", "--yes"),
        (1, "review", "approve", "unknown"),
        (1, "agent", "revoke", "unknown"),
        (1, "rpc"),
        (2,),
        (2, "frobnicate"),
        (2, "add"),
        (2, "list", "--limit", "five"),
        (2, "list", "--since", "someday"),
        (2, "add", "x", "--kind", "fact"),
        (2, "pause", "--all", "an-id"),
        (2, "completions", "cmd"),
    ]:
        assert mempane.run(*args, code=None).returncode == code, args
    assert json.loads(mempane.run("show", "unknown", "--json", code=1).stderr)["error"]["code"] == "not_found"


def test_wrong_usage_does_not_repeat_a_secret(mempane):
    key = made_up.private_key()
    done = mempane.run("add", key, code=None)
    assert done.returncode != 0
    assert key.splitlines()[1] not in done.stdout + done.stderr


def test_delete_needs_ids_or_a_filter(mempane, owner):
    memory = owner.store("The cache is warm")
    assert mempane.run("delete", "-p", "shop", "--yes", code=None).returncode != 0
    assert owner.listed() == [memory]


def test_pausing_all_memory(mempane):
    mempane.run("pause", "--all")
    assert mempane.status()["paused"]
    mempane.run("add", "The cache is warm", code=1)
    mempane.run("resume", "--all")
    mempane.run("add", "The cache is warm")


def test_project_commands(mempane):
    folder = mempane.user_home / "shop"
    folder.mkdir()
    project = mempane.json("project", "create", "store", "--path", "shop", "--purpose", "Support")["id"]
    mempane.run("project", "rename", "store", "shop")
    memory = mempane.json("add", "The falcon job is slow", cwd=folder)["id"]
    assert mempane.json("show", memory)["project"] == project
    assert "Personal" in mempane.run("list").stderr
    assert "recheck" in mempane.run("project", "set", "shop", "--block-words", "falcon").stdout
    assert mempane.json("project", "recheck", "shop")["ids"] == [memory]
    mempane.run("project", "pause", "shop")
    assert "shop (paused)" in mempane.run("project", "list").stdout
    mempane.run("project", "resume", "shop")
    mempane.run("project", "link", "shop")
    shown = mempane.json("project", "show", "shop")
    assert (shown["paused"], shown.get("path"), shown["purpose"]) == (False, None, "Support")
    mempane.run("project", "reset", "shop", code=1)
    assert mempane.json("project", "reset", "shop", "--yes")["erased"] == 1
    mempane.run("project", "delete", "shop", "--yes")
    mempane.run("project", "show", "shop", code=1)


def test_agent_commands(mempane, owner):
    as_agent = {"MEMPANE_TOKEN": mempane.run("agent", "create", "coder", "-p", "shop").stdout.strip()}
    memory = mempane.json("add", "The cache is warm", env=as_agent)["id"]
    assert mempane.json("show", memory, env=as_agent)["author_name"] == "coder"
    mempane.run("agent", "pause", "coder")
    assert re.search("coder.*shop.*paused", mempane.run("agent", "list").stdout)
    mempane.run("add", "The yard is wide", env=as_agent, code=1)
    mempane.run("agent", "resume", "coder")
    assert mempane.json("agent", "revoke", "coder", "--erase", "--yes")["ids"] == [memory]
    mempane.run("list", env=as_agent, code=1)


def test_with_a_token_no_command_acts_as_the_owner(mempane, owner, agent):
    owners = [
        ["key", "export"],
        ["stop"],
        ["agent", "list"],
        ["pause", "--all"],
        ["review"],
        ["audit", "list"],
    ]
    for token in [agent.token, "unknown", " ", ""]:
        for command in owners:
            assert mempane.run(*command, env={"MEMPANE_TOKEN": token}, code=None).returncode == 1, (
                token,
                command,
            )
    line = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "agent.list"})
    assert "denied" in mempane.run("rpc", "--owner", stdin=line, env={"MEMPANE_TOKEN": agent.token}).stdout


def test_rpc_answers_each_line_as_it_comes(mempane, owner):
    with mempane.spawn("rpc", "--owner") as relay:
        for line, key in [
            ("{oops", "error"),
            ('{"jsonrpc": "2.0", "id": 1, "method": "agent.list"}', "result"),
        ]:
            print(line, file=relay.stdin, flush=True)
            assert key in json.loads(relay.stdout.readline())
        assert relay.communicate() == ("", "")
    assert relay.returncode == 0


def test_review_commands(mempane, owner, agent):
    held = [agent.write(f"Always run step {n} first.") for n in range(2)]
    assert re.search("».*step 0.*«", mempane.run("review").stdout)
    assert mempane.json("review", "list", "-p", "shop")["total"] == 2
    mempane.run("review", "approve", held[0]["review"], "--text", "Step 0 is first")
    mempane.run("review", "reject", held[1]["review"])
    assert [memory["text"] for memory in owner.pages("memory.list")] == ["Step 0 is first"]


def test_review_asks_item_by_item_in_a_terminal(mempane, owner, agent):
    for order in ["Always lint first.", "Never push to main.", "Always answer in German.", "Never use tabs."]:
        agent.write(order)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"o\na\nr\ne\nStep by step\nq\n")
    with mempane.spawn("review", stdin=terminal) as review:
        review.communicate(timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert (len(agent.listed()), len(agent.listed(query="by")), len(owner.pages("review.list"))) == (2, 1, 1)


def test_audit_commands(mempane, agent):
    memory = agent.store("The cache is warm")
    assert re.search(f"coder.*write.*{memory}", mempane.run("audit", "list", "--agent", "coder").stdout)
    assert len(mempane.json("audit", "list", "--memory", memory, "--since", "-1d")["items"]) == 1
    assert memory in mempane.run("audit", "export").stdout
    assert json.loads(mempane.run("audit", "export", "--format", "json").stdout)
    assert json.loads(mempane.run("audit", "export", "--json").stdout)
    assert "intact" in mempane.run("audit", "verify").stdout


def test_stored_text_cannot_steer_the_terminal(mempane, owner, agent):
    text = "The cache\x1b[2J\x9b\r\u202e is warm"
    memory = owner.store(text, category=text)
    agent.write(text + " again", kind="procedural")
    for command in [["list", "-p", "shop"], ["show", memory], ["review"], ["delete", memory]]:
        done = mempane.run(*command, code=None)
        assert "cache" in done.stdout + done.stderr
        assert not re.search("[\x1b\x9b\u202e]", done.stdout + done.stderr), command


def test_a_closed_pipe_is_no_fault(mempane, owner):
    with mempane.spawn("list", "-p", "shop") as listing:
        listing.stdout.close()
        assert listing.stderr.read() == ""


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell"])
def test_completions_need_no_store(mempane, shell):
    script = mempane.run("completions", shell).stdout
    assert "all-projects" in script
    assert not mempane.home.exists()
    if shell == "bash":
        ask = 'COMP_WORDS=(mempane rev); COMP_CWORD=1; _mempane mempane rev mempane; echo "${COMPREPLY[@]}"'
        assert subprocess.check_output(["bash"], input=f"{script}\n{ask}", text=True) == "review\n"


def test_the_reference_names_every_command(mempane):
    commands = set(re.findall(r"^  ([a-z-]+) ", mempane.run("--help").stdout, re.MULTILINE)) - {"help"}
    reference = (REPOSITORY / "docs/cli.md").read_text()
    assert [command for command in commands if not re.search(rf"`{command}\b", reference)] == []
