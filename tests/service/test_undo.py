"""`change.undo` gives the exact state before."""

from types import SimpleNamespace

import pytest

from support import fails, made_up, store

# An undo is itself a change, and may move these.
MOVING = {"revision", "updated_at"}


def steady(memory):
    return {field: value for field, value in memory.items() if field not in MOVING}


def state(owner):
    return {
        "memories": [steady(memory) for memory in owner.pages("memory.list")],
        "served": owner.listed(filter={"served": True}),
        "review": sorted(
            (item["type"], item["memories"], item["proposed"]["text"], item["actor"], item["created_at"])
            for item in owner.pages("review.list")
        ),
    }


@pytest.fixture
def scene(calendar, owner, agent):
    """Memories and review items in every standing, by name."""
    owner.call("project.update", project="shop", purpose="Support", legal_basis="Contract")
    made = SimpleNamespace(overdue=owner.store("The roof is flat"), expired=agent.store("The shed is dry"))
    calendar.jump(366)
    calendar.keep_house()
    made.guess = agent.store("The kiln is gas-fired", tags=["old"])
    agent.store("Gas is a running cost", source={"type": "summary"}, derived_from=[made.guess])
    made.personal = owner.store("Likes tea", subjects=["Ada Quenby"])
    agent.store("The fee is 5", key="fee")
    made.confirmed = owner.store("Rent is 9", key="rent")
    agent.write("Run the linter first", kind="procedural")
    agent.write("Rent is 10", key="rent")
    agent.correct(made.personal, text="Likes cocoa")
    agent.call("memory.erase", ids=[owner.store("The gate is shut")])
    agent.store_many(["The user lives in Bonn", "The user lives in Kiel"])
    made.items = {item["type"]: item["id"] for item in owner.pages("review.list")}
    made.paused, made.archived, made.pinned = agent.store_many(["Ink is black", "Glue dries", "Clay is wet"])
    for verb, memory in [("pause", made.paused), ("archive", made.archived), ("pin", made.pinned)]:
        owner.call(f"memory.{verb}", ids=[memory])
    calendar.jump(hours=5)
    calendar.keep_house()
    return made


def changes(calendar, owner, scene):
    def bulk(verb, *ids, **params):
        return lambda: owner.call(f"memory.{verb}", ids=ids, **params)

    def decide(kind, decision):
        def run():
            item = next(item for item in owner.pages("review.list") if item["type"] == kind)
            return owner.decide(item["id"], decision)

        return run

    return {
        "rewording": lambda: owner.correct(scene.guess, text="The kiln is electric"),
        "rewording the expired": lambda: owner.correct(scene.expired, text="The shed is damp"),
        "tags": lambda: owner.correct(scene.guess, tags=["new"], category="Ops"),
        "people": lambda: owner.correct(scene.personal, subjects=[]),
        "people that are inherited": lambda: owner.correct(scene.guess, subjects=["Ada Quenby"]),
        "a key that displaces": lambda: owner.correct(scene.guess, key="fee"),
        "pause": bulk("pause", scene.guess, scene.paused),
        "resume": bulk("resume", scene.guess, scene.paused),
        "pin": bulk("pin", scene.guess, scene.pinned),
        "unpin": bulk("unpin", scene.guess, scene.pinned),
        "archive": bulk("archive", scene.guess, scene.expired, scene.overdue, scene.archived),
        "unarchive": bulk("unarchive", scene.archived),
        "a date": bulk("set_expiry", scene.guess, scene.expired, expires_at=calendar.instant(days=9)),
        "no date": bulk("set_expiry", scene.guess, scene.expired),
        "confirm": bulk("confirm", scene.guess, scene.overdue),
        "unconfirm": bulk("unconfirm", scene.confirmed),
        "renew": bulk("renew", scene.expired),
        **{f"approving a {kind}": decide(kind, "approve") for kind in ["write", "conflict", "edit", "due"]},
        "archiving what is due": decide("due", "archive"),
        "declining to forget": decide("forget", "reject"),
        **{f"{way} for a pair": decide("contradiction", way) for way in ["approve", "reject", "keep_both"]},
    }


def test_every_change_can_be_taken_back_exactly(calendar, owner, scene, subtests):
    for name, change in changes(calendar, owner, scene).items():
        with subtests.test(name):
            before = state(owner)
            reply = change()
            assert state(owner) != before
            owner.undo(reply)
            assert state(owner) == before


def test_restoring_a_revision_can_be_taken_back(owner, agent):
    memory = agent.store("The kiln is gas-fired")
    owner.correct(memory, text="The kiln is electric")
    before = state(owner)
    owner.undo(owner.call("memory.restore", id=memory, revision=2, to=1))
    assert state(owner) == before


def test_several_changes_are_taken_back_last_first(owner, agent):
    memory = agent.store("The kiln is gas-fired")
    before = state(owner)
    replies = [owner.correct(memory, text="The kiln is electric"), owner.call("memory.pause", ids=[memory])]
    for reply in reversed(replies):
        owner.undo(reply)
    assert state(owner) == before


def test_a_later_change_is_not_overwritten(owner, agent):
    memory = agent.store("The kiln is gas-fired")
    reply = owner.correct(memory, tags=["ops"])
    agent.correct(memory, text="The kiln is electric")
    after = state(owner)
    with fails("conflict"):
        owner.undo(reply)
    assert state(owner) == after


def test_being_read_is_no_change(calendar, owner, agent):
    memory = agent.store("The kiln is gas-fired")
    reply = owner.correct(memory, text="The kiln is electric")
    calendar.jump(hours=2)
    agent.recalled("kiln")
    owner.undo(reply)
    assert agent.texts() == ["The kiln is gas-fired"]


def test_it_works_once_for_the_owner_alone_and_is_logged(mempane, owner, agent):
    memory = agent.store("The kiln is gas-fired")
    reply = owner.call("memory.pause", ids=[memory])
    with fails("denied"):
        agent.undo(reply)
    mempane.run("undo", reply["undo"])
    mempane.run("undo", reply["undo"], code=1)
    assert agent.listed() == [memory]
    assert [row["memories"] for row in owner.pages("audit.list", action="undo")] == [[memory]]
    assert "undo" not in agent.correct(memory, tags=["ops"])


def test_it_brings_back_nothing_erased(mempane, owner, agent):
    marker = made_up.marker()
    memory = agent.store(f"The build is {marker}")
    reply = owner.correct(memory, text="The build is green")
    owner.call("memory.erase", ids=[memory])
    mempane.run("undo", reply["undo"], code=None)
    assert (owner.listed(), store.traces(mempane, marker)) == ([], [])


def test_it_brings_back_no_erased_person(mempane, owner):
    memory = owner.store("The van is red", subjects=["Ada Quenby"])
    reply = owner.correct(memory, subjects=[])
    owner.call("subject.erase", subject="Ada Quenby")
    mempane.run("undo", reply["undo"], code=None)
    assert [memory for memory in owner.pages("memory.list") if memory["subjects"]] == []
    assert store.traces(mempane, "Quenby") == []


def test_it_never_puts_a_second_value_in_force(mempane, owner, agent):
    reply = owner.call("memory.archive", ids=[agent.store("The fee is 5", key="fee")])
    agent.store("The fee is 6", key="fee")
    mempane.run("undo", reply["undo"], code=None)
    assert agent.texts() == ["The fee is 6"]


def test_a_decision_that_erases_a_text_offers_none(owner, scene):
    for kind, decision in [("write", "reject"), ("edit", "reject"), ("due", "reject"), ("forget", "approve")]:
        assert "undo" not in owner.decide(scene.items[kind], decision), kind
    assert "undo" not in owner.decide(scene.items["conflict"], "approve", text="Rent is 11")
