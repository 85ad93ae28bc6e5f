"""A memory is confirmed when the owner confirms it, writes its text or approves it, and in no other way."""

import json

import pytest

from support import fails, in_days, instant, made_up, store

TEXT = "The cache is warm"
OUTSIDE = {"type": "external", "ref": "https://status.example"}
LABELS = {
    "tags": ["ops"],
    "category": "Ops",
    "subjects": ["Ada Quenby"],
    "expires_at": instant(days=5),
    "importance": 0.9,
}


@pytest.mark.parametrize("field", LABELS)
def test_a_label_confirms_nothing_and_approves_nothing(owner, agent, field):
    page, held = agent.store(TEXT, source=OUTSIDE), agent.write("Run the linter first", kind="procedural")
    for memory in [page, held["id"]]:
        owner.correct(memory, **{field: LABELS[field]})
    assert (owner.get(page)["confirmed"], owner.get(page)["trust"]) == (False, 1)
    assert (agent.listed(), len(owner.pages("review.list"))) == ([page], 1)


def test_nor_does_a_label_on_the_command_line(mempane, owner, agent):
    page = agent.store(TEXT, source=OUTSIDE)
    mempane.run("edit", page, "--tag", "ops")
    assert (owner.get(page)["tags"], owner.get(page)["confirmed"]) == (["ops"], False)


@pytest.mark.parametrize(
    ("change", "confirms"),
    [({"text": "The cache is cold"}, True), ({"text": TEXT}, True), ({"text": TEXT, "tags": ["ops"]}, False)],
)
def test_writing_the_text_confirms(owner, agent, change, confirms):
    memory = agent.store(TEXT)
    owner.correct(memory, **change)
    assert (owner.get(memory)["confirmed"], "expires_at" in owner.get(memory)) == (confirms, not confirms)


def test_confirming_can_be_taken_back(mempane, owner, agent):
    memory = agent.store(TEXT, source=OUTSIDE)
    mempane.run("confirm", memory)
    assert (owner.get(memory)["trust"], "expires_at" in owner.get(memory)) == (5, False)
    mempane.run("unconfirm", memory)
    assert (owner.get(memory)["trust"], in_days(owner.get(memory)["expires_at"])) == (1, 30)
    assert [row["action"] for row in owner.pages("audit.list", memory=memory)][:2] == ["unconfirm", "confirm"]
    for method in ["memory.confirm", "memory.unconfirm"]:
        with fails("denied"):
            agent.call(method, ids=[memory])


def test_confirming_keeps_a_chosen_date(owner, agent):
    memory = agent.store(TEXT, expires_at=instant(days=5))
    owner.call("memory.confirm", ids=[memory])
    assert (owner.get(memory)["confirmed"], in_days(owner.get(memory)["expires_at"])) == (True, 5)


@pytest.mark.parametrize("date", [{}, {"days": 1}], ids=["unused", "dated"])
def test_rewording_an_expired_memory_serves_it_again(calendar, owner, agent, date):
    memory = agent.store(TEXT, **{"expires_at": calendar.instant(**date)} if date else {})
    calendar.jump(2 if date else 91)
    owner.correct(memory, text="The cache is cold")
    assert agent.texts() == ["The cache is cold"]


def test_an_old_revision_comes_back_with_its_trust_and_what_it_paused(owner, agent):
    memory = agent.store(TEXT)
    summary = agent.store("All is well", source={"type": "summary"}, derived_from=[memory])
    owner.correct(memory, text="The cache is cold")
    owner.call("memory.restore", id=memory, revision=2, to=1)
    restored = owner.get(memory)
    assert (restored["text"], restored["confirmed"], restored["trust"]) == (TEXT, False, 2)
    assert (set(agent.listed()), owner.pages("review.list")) == ({memory, summary}, [])


def test_an_old_revision_comes_back_with_its_people(owner):
    memory = owner.store("Likes tea", subjects=["Ada Quenby"])
    owner.correct(memory, subjects=["Bob Varnhagen"])
    owner.call("memory.restore", id=memory, revision=2, to=1)
    assert [person["name"] for person in owner.get(memory)["subjects"]] == ["Ada Quenby"]


def test_an_old_revision_brings_back_what_its_key_displaced(owner, agent):
    displaced, memory = agent.store("The fee is 5", key="fee"), agent.store("The toll is 6")
    owner.correct(memory, key="fee")
    assert agent.listed() == [memory]
    owner.call("memory.restore", id=memory, revision=2, to=1)
    assert set(agent.listed()) == {displaced, memory}


@pytest.mark.parametrize("way", ["corrected", "approved with another text"])
def test_a_held_text_that_is_edited_away_is_kept_nowhere(mempane, owner, agent, way):
    marker = made_up.marker()
    held = agent.write(f"The user has diabetes and takes {marker}")
    if way == "corrected":
        owner.correct(held["id"], text="The user avoids sugar")
    else:
        owner.decide(held["review"], "approve", text="The user avoids sugar")
    replies = [owner.call("memory.details", id=held["id"]), owner.call("memory.export", format="json")]
    replies += [owner.call("audit.get", seq=row["seq"]) for row in owner.pages("audit.list")]
    assert marker not in json.dumps(replies)
    assert agent.texts() == ["The user avoids sugar"]
    mempane.stop()
    assert store.traces(mempane, marker) == []


def test_the_owners_repeat_keeps_what_was_typed_with_it(mempane, owner, agent):
    memory = agent.store(TEXT, tags=["old"])
    mempane.run("add", TEXT, "-p", "shop", "--tag", "ops", "--category", "Ops", "--expires", "5d")
    [merged] = owner.pages("memory.list")
    assert (merged["id"], sorted(merged["tags"]), merged["category"]) == (memory, ["old", "ops"], "Ops")
    assert (merged["confirmed"], in_days(merged["expires_at"])) == (True, 5)
