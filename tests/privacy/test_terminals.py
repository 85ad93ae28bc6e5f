"""With a passphrase, the unlocked window can approve a terminal's command, so that it is typed once."""

import json
from contextlib import contextmanager

import pytest

from support import fails, made_up, wait_until
from support.waiting import PATIENCE

PASSPHRASE = made_up.password()
ADD = ["--json", "add", "The van is red.", "-p", "shop"]


@pytest.fixture
def window(mempane, agent):
    """The owner's connection that shows such requests. `agent` was made before the passphrase."""
    mempane.run("key", "move", "passphrase", stdin=PASSPHRASE)
    window = mempane.connect(None, passphrase=PASSPHRASE, approves=True)
    window.call("events.subscribe")
    return window


def waiting(window):
    return window.call("terminal.list")["items"]


def decide(window, approve):
    [command] = wait_until(lambda: waiting(window))
    window.call("terminal.decide", id=command["id"], approve=approve)
    return command


@contextmanager
def started(mempane, *args):
    with mempane.spawn(*args) as process:
        try:
            yield process
        finally:
            process.kill()


def ending(process):
    """Its exit code and the key of its error, if it has one."""
    last = process.communicate(timeout=PATIENCE)[1].splitlines()[-1:]
    return process.returncode, json.loads(last[0])["error"]["key"] if process.returncode else None


def test_an_approved_command_runs_as_the_owner_and_the_next_must_ask_again(mempane, window):
    with started(mempane, *ADD) as process:
        assert "Mempane window" in process.stderr.readline()
        assert (window.listed(project="shop"), window.events()) == ([], [{"type": "terminal"}])
        command = decide(window, True)
        assert ending(process) == (0, None)
    assert command["command"].endswith(" ".join(ADD))
    assert [(one["author"], one["confirmed"]) for one in window.pages("memory.list", project="shop")] == [
        ("owner", True)
    ]
    assert sum("terminal.approve" in row["codes"] for row in window.pages("audit.list")) == 1
    with fails("not_found", key="no_such_terminal_command"):
        window.call("terminal.decide", id=command["id"], approve=True)
    with started(mempane, *ADD):
        assert wait_until(lambda: waiting(window))[0]["id"] != command["id"]


def test_a_command_with_several_connections_is_approved_once(mempane, window, tmp_path):
    (tmp_path / "notes.md").write_text("- The van is red.\n")
    for command in [["import", tmp_path / "notes.md", "-p", "shop"], ["export", "-p", "shop"], ["verify"]]:
        with started(mempane, "--json", *command) as process:
            decide(window, True)
            wait_until(lambda process=process: process.poll() is not None or waiting(window))
            assert (waiting(window), process.poll()) == ([], 0), command


def test_a_declined_command_does_nothing(mempane, window):
    with started(mempane, *ADD) as process:
        decide(window, False)
        assert ending(process) == (1, "terminal_declined")
    assert (window.listed(project="shop"), waiting(window)) == ([], [])


def test_of_two_commands_each_gets_its_own_answer(mempane, window):
    with started(mempane, *ADD) as adding, started(mempane, "--json", "agent", "list") as listing:
        for command in wait_until(lambda: len(both := waiting(window)) == 2 and both):
            window.call("terminal.decide", id=command["id"], approve="agent list" in command["command"])
        assert (ending(adding), ending(listing)) == ((1, "terminal_declined"), (0, None))


def test_when_the_window_closes_or_none_is_open_the_advice_is_not_to_unlock(mempane, window):
    bystander = mempane.connect(None, passphrase=PASSPHRASE)
    bystander.call("events.subscribe")
    with started(mempane, *ADD) as process:
        wait_until(lambda: waiting(window))
        window.close()
        assert ending(process) == (1, "passphrase_needed")
    advice = mempane.run("list", code=1).stderr
    assert ("MEMPANE_PASSPHRASE" in advice, "window" in advice, "mempane unlock" in advice) == (
        True,
        True,
        False,
    )
    assert {"type": "terminal"} not in bystander.events()


def test_locking_ends_the_wait_and_a_locked_store_says_so(mempane, window):
    with started(mempane, *ADD) as process:
        wait_until(lambda: waiting(window))
        mempane.run("lock", env={"MEMPANE_PASSPHRASE": PASSPHRASE})
        assert ending(process)[0] == 1
    assert "mempane unlock" in mempane.run("list", code=1).stderr
    with fails("locked"):
        mempane.connect(None, ask_window=True)
    assert mempane.connect(None, passphrase=PASSPHRASE).listed(project="shop") == []


def test_a_command_that_is_gone_leaves_the_list(mempane, window):
    with started(mempane, *ADD):
        [command] = wait_until(lambda: waiting(window))
    wait_until(lambda: waiting(window) == [])
    assert window.events() == [{"type": "terminal"}] * 2
    with fails("not_found", key="no_such_terminal_command"):
        window.call("terminal.decide", id=command["id"], approve=True)


def test_no_agent_or_auditor_sees_or_approves_one(mempane, agent, window):
    auditor = window.call("agent.create", name="auditor", projects=["shop"], access="audit")["token"]
    others = [mempane.connect(token, approves=True) for token in [agent.token, auditor]]
    for other in others:
        other.call("events.subscribe")
    with started(mempane, *ADD) as process:
        [command] = wait_until(lambda: waiting(window))
        for other in others:
            assert {"type": "terminal"} not in other.events()
            with fails("denied"):
                waiting(other)
            with fails("denied"):
                other.call("terminal.decide", id=command["id"], approve=True)
        window.close()
        assert ending(process) == (1, "passphrase_needed")


def test_a_token_or_the_passphrase_asks_no_window(mempane, agent, window):
    assert mempane.json(*ADD[1:], env={"MEMPANE_TOKEN": agent.token})["outcome"] == "stored"
    mempane.run("agent", "list", env={"MEMPANE_PASSPHRASE": PASSPHRASE})
    assert {"type": "terminal"} not in window.events()


def test_without_a_passphrase_asking_opens_nothing(mempane):
    mempane.owner(approves=True).call("events.subscribe")
    with fails("unauthenticated", key="no_passphrase"):
        mempane.connect(None, ask_window=True)
