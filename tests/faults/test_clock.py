"""A clock that jumps, and the work that goes by it."""

import pytest

from support import wait_until
from support.faketime import Clock


@pytest.fixture
def clock(mempane):
    return Clock(mempane)


def backups(owner, kind):
    return [backup for backup in owner.call("backup.list")["items"] if backup["kind"] == kind]


def test_a_jump_back_loses_nothing_and_keeps_the_order(mempane, clock, owner, agent):
    old = agent.store("The depot is in Bonn", key="depot")
    clock.set("-10y")
    new = agent.store("The depot is in Kiel", key="depot")
    assert agent.recalled("depot") == [new]
    assert owner.get(old)["superseded_by"] == new
    assert owner.call("overview.get")["total"] == 2
    assert mempane.json("verify")["ok"]


def test_a_jump_ahead_loses_nothing(mempane, clock, owner, agent):
    memory = agent.store("The cache is warm", source={"type": "external", "ref": "status.example"})
    log = owner.pages("audit.list")
    known = backups(owner, "daily")
    clock.set("+10y")
    assert agent.recalled("cache") == []
    # The day's backup shows that the service has acted on the date.
    wait_until(lambda: backups(owner, "daily") != known)
    owner.call("rules.run", project="shop")
    clock.set("+0")
    # Stopping scrubs the backups, as the service would within the hour.
    mempane.restart()
    owner = mempane.owner(project="shop")
    assert owner.pages("audit.list")[-len(log) :] == log
    assert owner.recalled("cache") == [memory]
    assert mempane.json("verify")["ok"]


def test_daily_backups_rotate_and_go_on_after_a_wrong_date(clock, owner):
    owner.call("settings.update", daily_backups=2)
    owner.store("The cache is warm")
    manual, seen = owner.call("backup.create"), []
    for day in [20, 21, 22, 1]:
        clock.set(f"+{day}d")
        seen.extend(wait_until(lambda: [backup for backup in backups(owner, "daily") if backup not in seen]))
    wait_until(lambda: len(backups(owner, "daily")) == 2)
    assert backups(owner, "manual")[0]["id"] == manual["id"]
