"""What erases without a click counts days on which the service ran, and leaves manual backups alone."""

import pytest

from support import made_up, store

TEXT = "The cache is warm"
DELETE_OLD = {"fate": "delete", "condition": "older", "days": 14}


def sessions(owner):
    return sorted(session["name"] for session in owner.pages("session.list"))


def test_a_date_erases_thirty_days_after_it(mempane, calendar, owner, agent):
    marker = made_up.marker()
    memory = agent.store(f"The build is {marker}", expires_at=calendar.instant(days=5))
    assert calendar.in_days(owner.get(memory)["purge_at"]) == 35
    calendar.live(33)
    assert owner.listed(filter={"state": "expired"}) == [memory]
    calendar.live(4)
    assert owner.listed() == []
    assert [row["memories"] for row in owner.pages("audit.list", action="purge")] == [[memory]]
    mempane.stop()
    assert store.traces(mempane, marker) == []


def test_a_date_erases_nothing_that_is_pinned_archived_or_held(calendar, owner, agent):
    date = {"expires_at": calendar.instant(days=1)}
    pinned, archived = agent.store(TEXT, **date), agent.store("The van is red", **date)
    held = agent.write("Run the linter first", kind="procedural", **date)["id"]
    owner.call("memory.pin", ids=[pinned])
    owner.call("memory.archive", ids=[archived])
    calendar.live(35)
    assert set(owner.listed()) == {pinned, archived, held}
    assert not any("purge_at" in memory for memory in owner.pages("memory.list"))


@pytest.mark.parametrize("days", [29, 45, 3650])
def test_a_clock_that_is_ahead_for_a_moment_erases_nothing(calendar, owner, agent, days):
    agent.write("Run the linter first", kind="procedural")
    agent.store(TEXT, expires_at=calendar.instant(days=3))
    agent.call("session.update", session="glazing", note="It needs more quartz")
    calendar.live(2)
    before = owner.listed(), owner.pages("review.list"), sessions(owner)
    calendar.jump(days)
    calendar.keep_house()
    calendar.jump(-days)
    calendar.keep_house()
    assert (owner.listed(), sessions(owner)) == (before[0], before[2])
    assert before[1][0] in owner.pages("review.list")
    assert agent.texts() == [TEXT]


def test_a_clock_that_swings_counts_each_date_once(calendar, owner, agent):
    agent.call("session.update", session="glazing", note="It needs more quartz")
    for days in [40, -40] * 20 + [40]:
        calendar.jump(days)
        calendar.keep_house()
    assert sessions(owner) == ["glazing"]


def test_what_was_written_under_a_clock_that_was_behind_stays(calendar, owner, agent):
    owner.call("project.update", project="shop", forgetting=[DELETE_OLD])
    calendar.jump(-730)
    ids = {agent.store(TEXT), agent.store("The lift is broken", expires_at=calendar.instant(days=5))}
    agent.call("session.update", session="glazing", note="It needs more quartz")
    calendar.keep_house()
    calendar.jump(730)
    calendar.live(3)
    assert (set(owner.listed()), sessions(owner)) == (ids, ["glazing"])


def test_a_long_break_ends_no_session_and_erases_nothing(mempane, calendar, owner, agent):
    owner.call("project.update", project="shop", forgetting=[DELETE_OLD])
    memory = agent.store(TEXT, expires_at=calendar.instant(days=1))
    agent.call("session.update", session="glazing", note="It needs more quartz")
    mempane.stop()
    calendar.jump(45)
    calendar.keep_house()
    agent = mempane.connect(agent.token, project="shop")
    assert len(agent.call("session.get", session="glazing")["notes"]) == 1
    assert mempane.owner(project="shop").listed() == [memory]


def test_a_session_ends_after_thirty_idle_or_seven_closed_days(calendar, owner, agent):
    for name in ["busy", "closed", "idle"]:
        agent.call("session.update", session=name, note="It needs more quartz")
    agent.call("session.close", session="closed")
    seen = {}
    for day in calendar.each_of(32):
        agent.call("session.update", session="busy", step=f"Fired batch {day}")
        seen[day] = sessions(owner)
    assert [seen[day] for day in [6, 9, 29, 32]] == [
        ["busy", "closed", "idle"],
        ["busy", "idle"],
        ["busy", "idle"],
        ["busy"],
    ]


def test_a_deleting_rule_waits_for_its_days_to_be_lived(calendar, owner, agent):
    memory = agent.store(TEXT)
    owner.call("project.update", project="shop", forgetting=[DELETE_OLD])
    calendar.jump(20)
    calendar.live(12)
    assert owner.listed() == [memory]
    calendar.live(4)
    assert owner.listed() == []


@pytest.mark.parametrize("cause", ["date", "rule", "retention", "agent"])
def test_only_the_owners_erasure_changes_a_manual_backup(mempane, calendar, owner, agent, cause):
    memory = agent.store(TEXT, **{"expires_at": calendar.instant(days=1)} if cause == "date" else {})
    erased = agent.store(f"The build is {(marker := made_up.marker())}")
    backup = owner.call("backup.create")["id"]
    owner.call("memory.erase", ids=[erased])
    rules = {"rule": {"forgetting": [DELETE_OLD]}, "retention": {"retention_days": 1}}
    owner.call("project.update", project="shop", **rules.get(cause, {}))
    if cause == "agent":
        agent.call("memory.erase", ids=[memory])
    calendar.live(33)
    assert owner.listed() == []
    # Stopping scrubs the backups.
    mempane.restart()
    mempane.owner().call("backup.restore", id=backup)
    assert mempane.owner(project="shop").listed() == [memory]
    assert store.traces(mempane, marker) == []


def test_erasing_a_person_reaches_what_only_a_manual_backup_still_has(mempane, calendar, owner):
    marker = made_up.marker()
    owner.store(f"Likes {marker}", subjects=["Ada Quenby"], expires_at=calendar.instant(days=1))
    owner.store("Drives a van", subjects=["Ada Quenby"])
    owner.call("backup.create")
    calendar.live(33)
    assert owner.texts() == ["Drives a van"]
    assert owner.call("subject.erase", subject="Ada Quenby", dry_run=True)["in_backups"] == 1
    owner.call("subject.erase", subject="Ada Quenby")
    assert store.traces(mempane, marker, "Quenby") == []


@pytest.mark.parametrize("method", ["project.reset", "project.delete"])
def test_so_does_erasing_a_project(mempane, calendar, owner, method):
    marker = made_up.marker()
    owner.store(f"The build is {marker}", expires_at=calendar.instant(days=1))
    owner.store(TEXT)
    owner.call("backup.create")
    calendar.live(33)
    mempane.owner().call(method, project="shop")
    mempane.stop()
    assert store.traces(mempane, marker) == []


def test_lifting_a_restriction_starts_the_countdown_anew(calendar, owner):
    memory = owner.store("Prefers calls", subjects=["Ada Quenby"], expires_at=calendar.instant(days=1))
    owner.call("subject.restrict", subject="Ada Quenby", restricted=True)
    calendar.live(35)
    owner.call("subject.restrict", subject="Ada Quenby", restricted=False)
    calendar.live(28)
    assert owner.listed() == [memory]
    calendar.live(3)
    assert owner.listed() == []


def test_a_session_is_not_idle_while_memory_is_paused(calendar, owner, agent):
    agent.call("session.update", session="task", note="Half done")
    owner.call("service.pause")
    calendar.live(35)
    owner.call("service.resume")
    calendar.live(28)
    assert sessions(owner) == ["task"]
    calendar.live(3)
    assert sessions(owner) == []
