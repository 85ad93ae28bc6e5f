"""What falls due is offered together."""

import pytest

from housekeeping.chores import due

OUTSIDE = {"type": "external", "ref": "https://status.example"}


@pytest.fixture
def overdue(calendar, owner, agent):
    """Five memories in use, whose review date has passed."""
    ids = agent.store_many({"text": f"Shelf {n} holds boxes", "key": f"/memories/{n}"} for n in range(5))
    calendar.jump(366)
    agent.listed()
    calendar.keep_house()
    return ids


def test_each_project_has_one_item_for_one_reason(mempane, calendar, owner):
    ids = owner.store_many(f"Shelf {n} holds boxes" for n in range(210))
    other = mempane.owner().store("The user likes tea", project="Personal")
    calendar.jump(366)
    calendar.live(2)
    items = sorted(due(mempane.owner(), "overdue"), key=lambda item: len(item["memories"]))
    assert len(items) == 2
    assert [set(item["memories"]) for item in items] == [{other}, set(ids)]
    assert [member["id"] for member in items[1]["members"]] == items[1]["memories"][:200]


def test_approving_confirms_them_for_a_year(calendar, owner, overdue):
    [item] = due(owner)
    owner.decide(item["id"], "approve")
    calendar.live(1)
    standing = [(one["confirmed"], calendar.in_days(one["review_at"])) for one in map(owner.get, overdue)]
    assert (standing, due(owner)) == ([(True, 364)] * 5, [])


def test_a_decision_may_take_a_part(owner, overdue):
    for decision, memory in zip(["approve", "archive", "reject"], overdue, strict=False):
        owner.decide(due(owner)[0]["id"], decision, memories=[memory])
    assert [set(item["memories"]) for item in due(owner)] == [set(overdue[3:])]
    found = [(one["state"], one["confirmed"]) for one in owner.pages("memory.list", sort="oldest")]
    assert [state for state, _ in found] == ["active", "archived", "active", "active"]
    assert [confirmed for state, confirmed in found if state == "active"] == [True, False, False]


def test_a_part_cannot_reach_outside_the_item(owner, overdue):
    outsider = owner.store("The van is red")
    assert owner.decide(due(owner)[0]["id"], "reject", memories=[outsider])["changed"] == 0
    assert len(owner.listed()) == 6


def test_a_decision_never_covers_a_memory_that_joined_since(calendar, owner):
    first = owner.store("The van is red")
    calendar.jump(10)
    second = owner.store("The door is blue")
    calendar.jump(356)
    calendar.keep_house()
    [seen] = due(owner, "overdue")
    calendar.live(10)
    assert [set(item["memories"]) for item in due(owner, "overdue")] == [{first, second}]
    assert owner.decide(seen["id"], "reject")["not_found"] == [seen["id"]]
    assert len(owner.listed()) == 2


def test_a_memory_that_is_dealt_with_elsewhere_leaves_the_item(owner, overdue):
    owner.call("memory.erase", ids=overdue[:1])
    owner.call("memory.confirm", ids=overdue[1:2])
    assert [set(item["memories"]) for item in due(owner)] == [set(overdue[2:])]
    owner.call("memory.erase", ids=overdue[2:])
    assert due(owner) == []


@pytest.fixture
def about_others(mempane, calendar, owner, agent):
    """An expired and a held memory about people, in two projects, which have waited for a month."""
    owner.call("project.update", project="shop", purpose="Support", legal_basis="Contract")
    expired = agent.store("Likes tea", subjects=[{"external_id": "c-1"}], source=OUTSIDE)
    held = mempane.agent("Personal").write("Drives a van", subjects=[{"external_id": "c-2"}])["id"]
    agent.store("Gears cost 2", source=OUTSIDE)
    agent.write("Run the linter first", kind="procedural")
    calendar.jump(65)
    calendar.keep_house()
    return {expired, held}


def test_what_lies_idle_about_others_is_offered_for_erasure_as_one_item(mempane, about_others):
    owner = mempane.owner()
    [item] = due(owner, "about_others")
    assert set(item["memories"]) == about_others
    owner.decide(item["id"], "reject")
    assert owner.texts(all_projects=True) == ["Gears cost 2", "Run the linter first"]


def test_left_as_they_are_they_are_offered_again_a_month_later(mempane, calendar, about_others):
    owner = mempane.owner()
    before = owner.pages("memory.list", all_projects=True)
    owner.decide(due(owner, "about_others")[0]["id"], "approve")
    assert owner.pages("memory.list", all_projects=True) == before
    calendar.jump(27)
    calendar.keep_house()
    assert due(owner, "about_others") == []
    calendar.live(5)
    assert [set(item["memories"]) for item in due(owner, "about_others")] == [about_others]


def test_that_item_shows_an_auditor_no_other_project(mempane, about_others):
    auditor = mempane.agent("shop", access="audit")
    assert "Drives a van" not in str(auditor.call("review.list"))
    assert "Likes tea" not in str(mempane.agent("Personal", access="audit").call("review.list"))
    assert "Likes tea" in str(mempane.owner().call("review.list"))


def test_an_undone_decision_joins_what_has_fallen_due_since(calendar, owner):
    first = owner.store("The kiln is electric.")
    calendar.jump(10)
    second = owner.store("The shed has a tin roof.")
    calendar.jump(360)
    calendar.keep_house()
    [item] = owner.call("review.list")["items"]
    decided = owner.decide(item["id"], "approve")
    calendar.jump(10)
    calendar.keep_house()
    owner.call("change.undo", id=decided["undo"])
    [item] = owner.call("review.list")["items"]
    assert sorted(item["memories"]) == sorted([first, second])


def test_a_moved_memory_joins_what_is_due_in_its_new_project(mempane, calendar, owner):
    owner.call("project.create", name="lab")
    ids = [mempane.owner(project=name).store(f"The {name} has a tin roof.") for name in ("shop", "lab")]
    calendar.jump(366)
    calendar.keep_house()
    mempane.owner().move(ids[0], to="lab")
    [item] = mempane.owner(project="lab").call("review.list")["items"]
    assert sorted(item["memories"]) == sorted(ids)
