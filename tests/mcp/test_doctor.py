"""`doctor`, and the commands that show what a client gets."""

from pathlib import Path

import pytest

from support import fails, made_up
from support.desk import hooks_file, parsed, put, server_entry, servers_file
from support.installation import EXECUTABLE
from support.shop import PROFILE, SENSITIVE, WITHHELD, Shop, found

PORT = "Staging listens on port 8081."


def test_context_prints_the_profile_within_the_grant(mempane, owner):
    mempane.run("connect", "claude-code", "--yes", "--project", "shop")
    command = ["context", "--client", "claude-code", "--project", "shop"]
    assert mempane.run(*command).stdout.strip() == ""
    owner.call("memory.pin", ids=[owner.store(PORT)])
    assert PORT in mempane.run(*command).stdout
    owner.call("project.pause")
    assert PORT not in mempane.run(*command).stdout


def test_doctor_names_the_cause(mempane, owner):
    def complaint(**options):
        return mempane.run("doctor", code=1, **options).stdout

    assert "mempane connect" in mempane.run("doctor").stdout
    mempane.run("connect", "cursor", "--yes", "--project", "shop")
    assert "Cursor" in mempane.run("doctor").stdout
    assert "MEMPANE_TOKEN" in complaint(env={"MEMPANE_TOKEN": made_up.token()})

    owner.call("project.pause")
    assert "paused" in complaint()
    owner.call("project.resume")

    path, server = servers_file(mempane, "cursor"), server_entry(mempane, "cursor")
    working = path.read_text()
    path.write_text(working.replace(server["command"], str(mempane.user_home / "moved")))
    assert "is gone" in complaint()
    path.write_text(working[:-5])
    assert str(path) in complaint()
    path.write_text(working)

    owner.call("agent.revoke", id=owner.call("agent.list")["items"][0]["id"])
    assert "mempane connect cursor" in complaint()
    Path(server["env"]["MEMPANE_TOKEN_FILE"]).unlink()
    assert "token file is missing" in complaint()


def test_doctor_runs_each_hook_and_leaves_no_trace(mempane):
    shop = Shop(mempane)
    mempane.run("connect", "claude-code", "--yes")
    assert "PostCompact" in mempane.run("doctor", cwd=shop.folder).stdout
    assert shop.owner.pages("audit.list", memory=shop.ids[PROFILE[0]], action="read") == []
    assert shop.owner.pages("session.list") == []

    path = hooks_file(mempane, "claude-code")
    working = parsed(path)
    for event in working["hooks"]:
        settings = parsed(put(path, working))
        handler = settings["hooks"][event][0]["hooks"][0]
        handler["command"] = handler["command"].replace(EXECUTABLE, str(mempane.root / "gone" / "mempane"))
        put(path, settings)
        said = mempane.run("doctor", code=1).stdout
        assert found([event, "mempane connect claude-code"], said) == [event, "mempane connect claude-code"]
    mempane.run("connect", "claude-code", "--yes")
    assert parsed(path) == working


def test_doctor_names_hooks_that_are_gone_or_switched_off(mempane):
    mempane.run("connect", "claude-code", "--yes", "--no-hooks")
    assert "only when it calls a tool" in mempane.run("doctor").stdout
    mempane.run("connect", "claude-code", "--yes")
    path = hooks_file(mempane, "claude-code")
    working = parsed(path)
    put(path, working | {"disableAllHooks": True})
    assert "disableAllHooks" in mempane.run("doctor", code=1).stdout
    del working["hooks"]["UserPromptSubmit"]
    for settings in (working, {}):
        put(path, settings)
        assert "mempane connect claude-code" in mempane.run("doctor", code=1).stdout


@pytest.mark.parametrize(
    ("rules", "is_trusted"),
    [
        ({}, False),
        ({"repos": "TRUST_FOLDER"}, True),
        ({"repos/blog": "TRUST_FOLDER"}, False),
        ({"repos/blog": "TRUST_PARENT"}, True),
        ({"repos": "TRUST_FOLDER", "repos/shop": "DO_NOT_TRUST"}, False),
    ],
)
def test_doctor_follows_geminis_rules_of_trust(mempane, rules, is_trusted):
    home = mempane.user_home
    folder = put(home / "repos/shop/README.md", "").parent
    put(home / ".gemini/trustedFolders.json", {str(home / path): rule for path, rule in rules.items()})
    mempane.run("connect", "gemini", "--yes")
    said = mempane.run("doctor", cwd=folder, code=0 if is_trusted else 1).stdout
    assert ("does not trust" not in said) == is_trusted


def test_inspect_is_a_method_too_and_reads_nothing(mempane):
    shop = Shop(mempane)
    moved = {"CLAUDE_CONFIG_DIR": str(mempane.user_home / "moved")}
    mempane.run("connect", "claude-code", "--yes", env=moved)
    instructions = put(shop.folder / "CLAUDE.md", "Größere Änderungen brauchen ein Review.\n")
    inspection = shop.owner.call("client.inspect", client="claude-code", cwd=str(shop.folder))
    assert inspection == mempane.json("inspect", "claude-code", cwd=shop.folder, env=moved)
    assert (inspection["problems"], inspection["blocked"], inspection["with_prompts"]) == ([], [], True)

    items = {item["kind"]: item for item in inspection["items"]}
    assert found([*PROFILE, *WITHHELD], items["profile"]["text"]) == PROFILE
    assert items["profile"]["bytes"] == len(items["profile"]["text"].encode())
    file = items["instruction_file"]
    assert (file["from"], file["bytes"]) == (str(instructions), instructions.stat().st_size)
    [left_out] = inspection["left_out"]
    assert (left_out["memory"]["id"], left_out["reason"]) == (shop.ids[SENSITIVE], "sensitive")
    assert shop.owner.pages("audit.list", memory=shop.ids[PROFILE[0]], action="read") == []

    in_words = mempane.run("inspect", "claude-code", cwd=shop.folder, env=moved).stdout
    assert found([*PROFILE, str(instructions)], in_words) == [*PROFILE, str(instructions)]


def test_inspect_says_why_a_client_gets_nothing(mempane):
    shop = Shop(mempane)

    def check(problem):
        inspection = shop.owner.call("client.inspect", client="cursor", cwd=str(shop.folder))
        assert [error["key"] for error in inspection["problems"]] == [problem]
        assert "profile" not in [item["kind"] for item in inspection["items"]]
        assert not inspection["with_prompts"]

    check("client_not_connected")
    mempane.run("connect", "cursor", "--yes", "--no-hooks")
    check("client_lacks_hooks")
    mempane.run("connect", "cursor", "--yes")
    shop.owner.call("project.pause")
    check("client_paused")


def test_inspect_is_the_owners_and_checks_what_it_is_given(mempane, owner, agent):
    with fails("denied"):
        agent.call("client.inspect", client="cursor")
    mempane.run("inspect", "cursor", env={"MEMPANE_TOKEN": agent.token}, code=1)
    with fails("invalid", "claude-code"):
        owner.call("client.inspect", client="notepad")
    for folder in ("repos", str(mempane.root / "nowhere")):
        with fails("invalid"):
            owner.call("client.inspect", client="cursor", cwd=folder)


def test_an_owners_command_without_a_terminal_does_not_advise_unlocking_an_open_store(mempane, owner):
    mempane.run("key", "move", "passphrase", stdin=made_up.password())
    for command in (["list"], ["connect", "cursor", "--yes"], ["key", "export"]):
        said = mempane.run(*command, code=1).stderr
        assert "MEMPANE_PASSPHRASE" in said
        assert "mempane unlock" not in said
