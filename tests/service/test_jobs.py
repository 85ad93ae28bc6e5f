"""Long calls are listed while they run, and can be cancelled."""

import fcntl
import json
import os
import pty
import re
import select
import termios
from contextlib import contextmanager, suppress

import pytest

from support import RpcError, fails, in_days, store, wait_until
from support.jobs import busy_writer, cancel, job_of
from support.waiting import PATIENCE

CTRL_C = b"\x03"


def listed(connection):
    """Without the nightly review, which a start sets off."""
    return [job["id"] for job in connection.call("job.list")["items"] if job["actor"] != "system"]


def backup_files(mempane):
    return sorted([*mempane.home.glob("backups/*"), *mempane.home.glob("*partial*")])


def test_a_job_is_listed_with_its_caller_and_progress_until_it_ends(mempane, owner, agent):
    with busy_writer(mempane, agent) as job:
        assert (job["method"], job["actor"], in_days(job["started_at"])) == ("memory.write_many", agent.id, 0)
        wait_until(lambda: job["progress"] < job_of(mempane, agent)["progress"] < 1)
        assert listed(owner) == [job["id"]]
    assert listed(owner) == []
    with fails("not_found", key="no_such_job"):
        owner.call("job.cancel", id=job["id"])


def test_a_cancelled_batch_changes_nothing_and_can_be_sent_again(mempane, owner, agent):
    owner.store("The van is red")
    key, listener = mempane.key(), mempane.owner(project="shop")
    before = store.rows(mempane, key)
    listener.call("events.subscribe")
    with busy_writer(mempane, agent):
        pass
    assert store.changed_tables(before, store.rows(mempane, key)) == []
    assert owner.pages("audit.list", agent=agent.id, action="write") == []
    assert [event for event in listener.events() if event["type"] == "memories"] == []
    assert agent.recalled("crate") == []
    again = agent.store(f"Crate 0 holds {'boxes ' * 2000}")
    assert agent.recalled("crate") == [again]
    assert mempane.json("verify")["ok"]


def test_erasures_that_are_cancelled_while_they_wait_erase_nothing(mempane, owner):
    memory = owner.store("Likes tea", subjects=["Ada Quenby"])
    erasures = {
        "memory.erase": {"ids": [memory]},
        "subject.erase": {"subject": "Ada Quenby"},
        "project.reset": {"project": "shop"},
        "project.delete": {"project": "empty"},
    }
    owner.call("project.create", name="empty")
    key, callers = mempane.key(), {method: mempane.owner(session="night") for method in erasures}
    before = store.rows(mempane, key)
    with busy_writer(mempane, mempane.owner(project="Personal")):
        for method, caller in callers.items():
            caller.send(method, **erasures[method])
            job = wait_until(lambda caller=caller: job_of(mempane, caller))
            owner.call("job.cancel", id=job["id"])
    for caller in callers.values():
        with fails("conflict", key="cancelled"):
            caller.result()
    assert store.changed_tables(before, store.rows(mempane, key)) == []
    assert owner.recalled("tea") == [memory]


def test_a_job_that_waits_for_the_writer_ends_when_it_is_cancelled(mempane, owner, agent):
    memory = owner.store("The van is red")
    with busy_writer(mempane, agent):
        owner.send("memory.erase", ids=[memory])
        cancel(mempane, owner)
    assert owner.listed() == [memory]


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("store.verify", {}),
        ("memory.export", {"format": "json"}),
        ("project.recheck", {"project": "shop", "apply": True}),
        ("project.reset", {"project": "shop"}),
    ],
)
def test_a_cancelled_job_leaves_the_rows_as_they_were(large, method, params):
    mempane = large.mempane
    key, caller = mempane.key(), mempane.owner(project="shop")
    caller.call("project.update", project="shop", blocked_words=[large.marker])
    before = store.rows(mempane, key)
    caller.send(method, **params)
    cancel(mempane, caller)
    assert store.changed_tables(before, store.rows(mempane, key)) == []
    assert caller.recalled(large.marker) == [large.last]


def test_a_cancelled_backup_leaves_no_file(large):
    mempane = large.mempane
    caller = mempane.owner(project="shop")

    def cancel_midway():
        """The error's key, or None if the backup was done before the cancellation arrived."""
        caller.send("backup.create")
        wait_until(lambda: backup_files(mempane), every=0.001)
        if job := job_of(mempane, caller):
            with suppress(RpcError):
                mempane.owner().call("job.cancel", id=job["id"])
        reply = caller.receive()
        if "result" in reply:
            caller.call("backup.delete", id=reply["result"]["id"])
            return None
        return reply["error"]["data"]["key"]

    assert wait_until(cancel_midway) == "cancelled"
    assert backup_files(mempane) == []


def test_who_may_see_and_cancel_a_job(large):
    mempane = large.mempane
    owner, agent = mempane.owner(), mempane.agent("shop")
    auditor, colleague = (mempane.agent("shop", access="audit") for _ in range(2))
    exporters = [mempane.owner(project="shop"), mempane.connect(auditor.token)]
    owners, auditors = (large.stall_export(exporter)["id"] for exporter in exporters)
    assert (listed(owner), listed(auditor), listed(colleague)) == ([owners, auditors], [auditors], [])
    for method, params in [("job.list", {}), ("job.cancel", {"id": owners})]:
        with fails("denied"):
            agent.call(method, **params)
    for caller, job in [(auditor, owners), (colleague, auditors), (owner, "unknown")]:
        with fails("not_found", key="no_such_job"):
            caller.call("job.cancel", id=job)

    auditor.call("job.cancel", id=auditors)
    wait_until(lambda: listed(owner) == [owners])
    with fails("conflict", key="cancelled"):
        exporters[1].result()
    assert exporters[0].result()["entries"] == len(large.ids)


def test_the_command_lists_and_cancels(mempane, owner, agent):
    memory = owner.store("The van is red")
    with busy_writer(mempane, agent) as job:
        assert re.search(rf"{job['id']}.*memory\.write_many.*%", mempane.run("jobs").stdout)
        assert job["id"] in [one["id"] for one in mempane.json("jobs")["items"]]
        mempane.run("jobs", env={"MEMPANE_TOKEN": agent.token}, code=1)
        refused = mempane.run("--json", "jobs", "cancel", "unknown", code=1)
        assert json.loads(refused.stderr)["error"]["key"] == "no_such_job"
        eraser = mempane.owner(project="shop")
        eraser.send("memory.erase", ids=[memory])
        mempane.run("jobs", "cancel", wait_until(lambda: job_of(mempane, eraser))["id"])
    with fails("conflict", key="cancelled"):
        eraser.result()


class Terminal:
    def __init__(self, keyboard):
        self._keyboard, self.shown = keyboard, ""

    def type(self, keys):
        os.write(self._keyboard, keys)

    def wait_for(self, pattern):
        while not re.search(pattern, self.shown):
            assert select.select([self._keyboard], [], [], PATIENCE)[0], f"the terminal has {self.shown!r}"
            self.shown += os.read(self._keyboard, 4096).decode(errors="replace")


@contextmanager
def in_terminal(mempane, *args):
    """Runs a command in the foreground of a terminal, so that Ctrl-C reaches it. Its stdout is a pipe."""
    keyboard, screen = pty.openpty()
    termios.tcsetwinsize(screen, (24, 100))
    options = {"stdin": screen, "stderr": screen, "start_new_session": True}
    with mempane.spawn(
        *args, env={"TERM": "xterm"}, preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0), **options
    ) as command:
        try:
            yield command, Terminal(keyboard)
        finally:
            command.kill()
            os.close(keyboard)
            os.close(screen)


def test_a_terminal_shows_progress_and_ctrl_c_stops_an_export(large):
    mempane = large.mempane
    with in_terminal(mempane, "export", "-p", "shop", "--format", "json") as (command, terminal):
        terminal.wait_for(r"\d+ ?%")
        terminal.type(CTRL_C)
        wait_until(lambda: listed(mempane.owner()) == [])
        printed, _ = command.communicate(timeout=PATIENCE)
    assert command.returncode != 0
    assert large.marker not in printed


def test_ctrl_c_cancels_the_job_and_not_just_the_command(mempane, owner):
    memory = owner.store("The van is red")
    with (
        busy_writer(mempane, mempane.owner(project="Personal")) as batch,
        in_terminal(mempane, "project", "reset", "shop", "--yes") as (command, terminal),
    ):
        terminal.wait_for(r"\d+ ?%")
        terminal.type(CTRL_C)
        assert command.wait(PATIENCE) != 0
        terminal.wait_for("cancelled")
        assert listed(owner) == [batch["id"]]
    assert owner.listed() == [memory]


def test_without_a_terminal_no_progress_is_printed(large):
    with large.mempane.spawn("export", "-p", "shop", "--format", "json") as command:
        large.wait_for_full_outbox("owner")
        printed, remarks = command.communicate(timeout=PATIENCE)
    assert [memory["id"] for memory in json.loads(printed)["memories"]] == large.ids
    assert not re.search("[%\x1b]", remarks)
