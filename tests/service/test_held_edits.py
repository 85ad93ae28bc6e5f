"""An agent's held edit waits through other changes to its memory."""

import pytest

from support import instant

CHANGES = {
    "tags": lambda owner, memory: owner.correct(memory, tags=["ops"]),
    "category": lambda owner, memory: owner.correct(memory, category="Ops"),
    "date": lambda owner, memory: owner.call("memory.set_expiry", ids=[memory], expires_at=instant(days=9)),
    "pin": lambda owner, memory: owner.call("memory.pin", ids=[memory]),
}


@pytest.fixture
def memory(owner):
    return owner.store("The cache is warm")


@pytest.mark.parametrize("change", CHANGES)
def test_it_outlasts_another_change_and_applies_only_its_own_fields(owner, agent, memory, change):
    agent.correct(memory, text="The cache is cold")
    CHANGES[change](owner, memory)
    before, items = owner.get(memory), owner.pages("review.list")
    assert [item["proposed"]["text"] for item in items] == ["The cache is cold"]
    assert owner.decide(items[0]["id"], "approve")["changed"] == 1
    after = owner.get(memory)
    assert after["text"] == "The cache is cold"
    for field in ["tags", "category", "expires_at", "pinned"]:
        assert after.get(field) == before.get(field), field


def test_two_agents_edits_of_different_fields_both_apply(mempane, owner, agent, memory):
    agent.correct(memory, text="The cache is cold")
    mempane.agent("shop").correct(memory, tags=["ops"])
    for _ in range(2):
        owner.decide(owner.pages("review.list")[0]["id"], "approve")
    assert (owner.get(memory)["text"], owner.get(memory)["tags"]) == ("The cache is cold", ["ops"])


def test_the_owners_rewording_drops_a_held_rewording_and_logs_it(mempane, owner, agent, memory):
    agent.correct(memory, text="The cache is cold")
    mempane.agent("shop").correct(memory, tags=["ops"])
    owner.correct(memory, text="The cache is gone")
    assert [row["memories"] for row in owner.pages("audit.list", action="reject")] == [[memory]]
    [left] = owner.pages("review.list")
    assert (left["proposed"]["text"], left["proposed"]["tags"]) == ("The cache is gone", ["ops"])


def test_the_authors_own_edit_leaves_anothers_in_review(mempane, owner, agent):
    memory = agent.store("The cache is warm")
    mempane.agent("shop", review_all=True).correct(memory, text="The cache is cold")
    agent.correct(memory, tags=["ops"])
    assert [item["proposed"]["text"] for item in owner.pages("review.list")] == ["The cache is cold"]
