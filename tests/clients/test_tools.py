"""Mempane's tools in each real client."""

from support.desk import put, servers_file, sessions
from support.installation import EXECUTABLE
from support.shop import IRRELEVANT

from .rig import ClaudeCode, Codex, Gemini

CACHE = "The build cache lives on the second disk."


def test_the_tools_run_without_a_search_or_a_prompt_in_the_clients_session(client, shop):
    run = client.ask(
        "Get to work.",
        client.tool("recall", query="invoice paper"),
        client.tool("remember", text=CACHE),
        client.tool("session", step="Moved the cache"),
    )
    assert "Find the memories that bear on a question" in run.turns[0]
    assert IRRELEVANT in run.results[0]
    [memory] = [memory for memory in shop.owner.pages("memory.list") if memory["text"] == CACHE]
    assert memory["author_name"] == client.label

    [(name, state)] = sessions(shop.owner).items()
    assert (name, [step["text"] for step in state["steps"]]) == (client.session, ["Moved the cache"])
    [write] = shop.owner.pages("audit.list", session=state["session"]["id"], action="write")
    assert write["memories"] == [memory["id"]]


def test_a_user_who_wants_to_be_asked_is_not_passed_over(mempane, shop):
    for kind in (ClaudeCode, Codex, Gemini):
        client = kind(mempane, shop.folder).connect("--ask-for-tools")
        client.ask("Get to work.", client.tool("correct", id=shop.ids[IRRELEVANT], text=CACHE))
        assert [item for item in shop.owner.pages("review.list") if item["type"] == "edit"] == [], client.name


def test_a_server_that_codex_starts_can_find_the_keyring(mempane, shop):
    client, bus = Codex(mempane, shop.folder).connect(), "unix:path=/no/such/bus"
    seen, settings = mempane.root / "environment", servers_file(mempane, client.name)
    wrapper = put(mempane.root / "mempane", f'#!/bin/sh\nenv > {seen}\nexec {EXECUTABLE} "$@"\n')
    wrapper.chmod(0o700)
    settings.write_text(settings.read_text().replace(EXECUTABLE, str(wrapper)))
    mempane.env["DBUS_SESSION_BUS_ADDRESS"] = bus
    client.ask("Get to work.", client.tool("recall", query="invoice paper"))
    assert f"DBUS_SESSION_BUS_ADDRESS={bus}" in seen.read_text().splitlines()
