"""A key has one value in force, and Review always shows which."""

import itertools

import pytest

from support import fails

WAYS_BACK = {
    "a new date": lambda owner, calendar, memory: owner.call(
        "memory.set_expiry", ids=[memory], expires_at=calendar.instant(days=9)
    ),
    "no date": lambda owner, calendar, memory: owner.call("memory.set_expiry", ids=[memory]),
    "an edited date": lambda owner, calendar, memory: owner.correct(
        memory, expires_at=calendar.instant(days=9)
    ),
    "rewording": lambda owner, calendar, memory: owner.correct(memory, text="The fee is 4"),
    "renewing": lambda owner, calendar, memory: owner.call("memory.renew", ids=[memory]),
    "confirming": lambda owner, calendar, memory: owner.call("memory.confirm", ids=[memory]),
    "a longer lifetime": lambda owner, calendar, memory: owner.call(
        "project.update", project="shop", lifetimes={"inferred": 365}
    ),
    "a clock set back": lambda owner, calendar, memory: calendar.jump(-5),
}


@pytest.mark.parametrize("way", WAYS_BACK)
def test_an_expired_value_does_not_come_back_beside_the_next(calendar, owner, agent, way):
    old = agent.store("The fee is 5", key="fee")
    calendar.jump(91)
    agent.store("The fee is 6", key="fee")
    WAYS_BACK[way](owner, calendar, old)
    assert len(agent.listed(filter={"key": "fee"})) == 1


def test_renewing_says_that_another_value_has_the_key(calendar, owner, agent):
    old = agent.store("The fee is 5", key="fee")
    calendar.jump(91)
    new = owner.store("The fee is 6", key="fee")
    assert (owner.call("memory.renew", ids=[old])["still_out"], agent.listed()) == ([old], [new])


@pytest.mark.parametrize("decision", ["approve", "reject"])
def test_the_owner_keeps_or_swaps_the_value_in_force(owner, agent, decision):
    old = owner.store("Staging uses port 81", key="port")
    owner.call("memory.archive", ids=[old])
    new = owner.store("Staging uses port 82", key="port")
    owner.call("memory.unarchive", ids=[old])
    assert agent.listed() == [new]
    [item] = owner.pages("review.list")
    assert (item["type"], [reason["rule"] for reason in item["reasons"]]) == ("contradiction", ["same_key"])
    with fails("invalid"):
        owner.decide(item["id"], "keep_both")
    owner.decide(item["id"], decision)
    assert (agent.listed(), owner.pages("review.list")) == ([new if decision == "approve" else old], [])


def test_merging_two_people_leaves_one_value(owner, agent):
    for name, drink in [("Ada Quenby", "tea"), ("A. Quenby", "cocoa")]:
        owner.store(f"Drinks {drink}", key="drink", subjects=[name])
    first, second = [person["id"] for person in owner.call("person.list")["items"]]
    owner.call("person.merge", into=first, **{"from": second})
    assert agent.texts() == ["Drinks cocoa"]


def test_an_item_shows_what_is_in_force_after_another_was_approved(mempane, owner, agent):
    owner.store("The cache is Redis 5", key="cache")
    six = agent.write("The cache is Redis 6", key="cache")
    mempane.agent("shop").write("The cache is Redis 7", key="cache")
    owner.decide(six["review"], "approve")
    [item] = owner.pages("review.list")
    assert [memory["text"] for memory in item["current"]] == ["The cache is Redis 6"]
    assert item["memories"][1:] == [six["id"]]


@pytest.mark.parametrize("decisions", itertools.product(["approve", "reject"], repeat=2), ids="-".join)
@pytest.mark.parametrize("position", [0, -1], ids=["first item first", "last item first"])
def test_a_chain_of_changes_never_leaves_two_values_unmarked(owner, agent, decisions, position):
    owner.store("The cache runs on Redis 5")
    for version in [6, 7]:
        agent.store(f"The cache runs on Redis {version}")
    for decision in decisions:
        if items := owner.pages("review.list"):
            owner.decide(items[position]["id"], decision)
    served = agent.call("memory.recall", query="cache Redis")["items"]
    assert len(served) == 1 or (served and all(memory.get("disputed_by") for memory in served))
    assert bool(owner.pages("review.list")) == (len(served) > 1)


def test_tagging_a_value_so_that_it_repeats_another_leaves_one(owner):
    tagged = owner.store("The port is 8080", key="port", subjects=["Ada Quenby"])
    plain = owner.store("The port is 8080", key="port")
    owner.correct(plain, subjects=["Ada Quenby"])
    assert [owner.get(memory)["state"] for memory in (tagged, plain)] == ["superseded", "active"]
