"""What the owner is told that agents get is what they get."""

import pytest

from support import instant, wait_until

STOPS = {
    "project": lambda owner: owner.call("project.pause", project="shop"),
    "everything": lambda owner: owner.call("service.pause"),
    "person": lambda owner: owner.call("subject.restrict", subject="Ada Quenby", restricted=True),
    "memory": lambda owner: owner.call("memory.pause", query="tea"),
}


def figure(owner, name):
    return next(one for one in owner.call("overview.get")["figures"] if one["name"] == name)


@pytest.mark.parametrize("stop", STOPS)
def test_counts_and_lists_heed_every_stop(owner, agent, stop):
    tea = owner.store("Likes tea", subjects=["Ada Quenby"])
    owner.store("The van is red")
    STOPS[stop](owner)
    served = agent.listed()
    assert owner.call("memory.facets")["served"] == figure(owner, "served")["count"] == len(served)
    assert owner.listed(filter={"served": True}) == served
    assert owner.listed(filter=figure(owner, "served")["filter"]) == served
    withheld = [memory["id"] for memory in owner.pages("memory.list") if "withheld" in memory]
    assert (
        withheld == owner.listed(filter={"served": False}) == [m for m in owner.listed() if m not in served]
    )
    groups = owner.call("memory.related", id=tea)["groups"]
    assert {group["served"] for group in groups if group["total"] == 2} <= {len(served)}


def test_a_paused_project_leaves_the_others_counted(mempane, owner):
    owner.store("The van is red")
    other = mempane.owner().store("The user likes tea", project="Personal")
    owner.call("project.pause", project="shop")
    assert figure(mempane.owner(), "served")["count"] == 1
    assert mempane.owner().listed(all_projects=True, filter={"served": True}) == [other]


def test_an_expiry_is_announced(owner, agent):
    owner.call("events.subscribe")
    memory = agent.store("The cache is warm", expires_at=instant(seconds=1))
    [event] = wait_until(lambda: [event for event in owner.events() if event.get("action") == "expire"])
    assert (event["type"], event["ids"], owner.call("memory.facets")["served"]) == ("memories", [memory], 0)


def test_an_id_finds_its_memory_within_the_grant(mempane, owner):
    memory, _ = owner.store_many([{"text": "The van is red", "category": "Fleet"}, "The door is blue"])
    assert owner.listed(query=memory) == owner.listed(query=f" {memory} ", fuzzy=True) == [memory]
    assert "The van is red" in mempane.run("search", memory, "-p", "shop").stdout
    assert mempane.agent("shop", categories=["Kitchen"]).listed(query=memory) == []


def test_as_it_was_shows_the_states_of_then(calendar, owner, agent):
    replaced, archived = agent.store("The fee is 5", key="fee"), owner.store("The shed is dry")
    expired = owner.store("The sale is on", expires_at=calendar.instant(days=2))
    then = {"as_of": calendar.instant(days=1)}
    calendar.jump(3)
    agent.store("The fee is 6", key="fee")
    owner.call("memory.archive", ids=[archived])
    assert set(owner.listed(filter=then | {"state": "active"})) == {replaced, archived, expired}
    assert {memory["state"] for memory in owner.pages("memory.list", filter=then)} == {"active"}
    states = owner.call("memory.facets", filter=then)["states"]
    assert {facet["value"]: facet["count"] for facet in states if facet["count"]} == {"active": 3}
