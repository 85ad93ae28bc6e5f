"""Forgetting rules, purging, and what falls due."""

from housekeeping.chores import due, tidy
from support import fails, made_up, store

ARCHIVE_IDEAS = {"fate": "archive", "category": "ideas", "condition": "unused", "days": 30}
DELETE_OLD = {"fate": "delete", "condition": "older", "days": 14}


def save(owner, *rules, **changes):
    owner.call("project.update", project="shop", forgetting=rules, **changes)


def test_a_preview_foretells_a_rule_and_changes_nothing(mempane, calendar, owner, agent):
    unused, used = [agent.store(text, category="Ideas") for text in ["A roof garden", "A night market"]]
    agent.store("The van is red")
    calendar.live(31)
    agent.recalled("night market")
    assert tidy(owner, dry_run=True, rules=[ARCHIVE_IDEAS]) == {unused: "archive"}
    assert (
        owner.listed(filter={"state": "archived"}) == owner.call("project.get")["rules"]["forgetting"] == []
    )
    save(owner, ARCHIVE_IDEAS)
    assert unused in mempane.run("tidy", "-p", "shop", "--dry-run").stdout
    assert (tidy(owner), tidy(owner)) == ({unused: "archive"}, {})
    owner.call("memory.unarchive", ids=[unused])
    assert (tidy(owner), owner.get(used)["state"]) == ({}, "active")


def test_pinned_and_confirmed_memories_are_never_deleted_unasked(mempane, calendar, owner, agent):
    marker = made_up.marker()
    plain, pinned = agent.store_many([f"Chat about {marker}", "The van is red"])
    confirmed = owner.store("The door is blue")
    owner.call("memory.pin", ids=[pinned])
    calendar.live(15)
    young = agent.store("Clay arrives weekly")
    save(owner, DELETE_OLD)
    assert tidy(owner) == {plain: "delete", pinned: "ask", confirmed: "ask"}
    assert store.traces(mempane, marker) == []
    owner.decide(due(owner)[0]["id"], "approve", memories=[pinned])
    owner.decide(due(owner)[0]["id"], "archive")
    assert (tidy(owner), set(owner.listed())) == ({}, {pinned, confirmed, young})


def test_a_rule_may_ask_first(calendar, owner, agent):
    memory = agent.store("The van is red")
    calendar.live(15)
    save(owner, DELETE_OLD | {"ask": True})
    assert (tidy(owner), tidy(owner), owner.listed()) == ({memory: "ask"}, {}, [memory])
    owner.decide(owner.pages("review.list")[0]["id"], "reject")
    assert owner.listed() == []


def test_a_finished_project_keeps_only_summaries(owner, agent):
    detail = agent.store("The van is red")
    summary = agent.store("All is painted", source={"type": "summary"}, derived_from=[detail])
    rule = {"fate": "delete", "condition": "finished"}
    save(owner, rule)
    assert tidy(owner) == {}
    save(owner, rule, finished=True)
    assert (tidy(owner), owner.listed()) == ({detail: "delete"}, [summary])


def test_a_rule_without_days_is_invalid(owner):
    for days in [{}, {"days": 0}]:
        with fails("invalid", "days"):
            save(owner, {"fate": "delete", "condition": "older"} | days)


def test_an_overdue_memory_is_in_review_and_still_served(calendar, owner, agent):
    memory = owner.store("The cache is warm")
    calendar.jump(366)
    tidy(owner)
    [item] = owner.pages("review.list")
    [served] = agent.call("memory.recall", query="cache")["items"]
    assert (item["type"], served["id"], served["overdue"]) == ("due", memory, True)
    owner.decide(item["id"], "approve")
    assert calendar.in_days(owner.get(memory)["review_at"]) == 365


def test_a_memory_in_use_goes_to_review_before_it_expires(calendar, owner, agent):
    outside = {"type": "external", "ref": "status.example"}
    used, _ = [agent.store(text, source=outside) for text in ["The cache is warm", "The van is red"]]
    calendar.jump(20)
    for _ in range(3):
        agent.recalled("cache")
        calendar.jump(hours=2)
    tidy(owner)
    assert [item["memories"] for item in due(owner, "expiring")] == [[used]]


def test_a_purge_does_not_cascade_but_erasure_reaches_through_it(calendar, owner, agent):
    first = owner.store("The cache is warm")
    second = agent.store("The cache seems fine", derived_from=[first], expires_at=calendar.instant(days=1))
    third = agent.store("All is well", derived_from=[second], source={"type": "summary"})
    calendar.live(33)
    assert set(owner.listed()) == {first, third}
    assert set(owner.call("memory.erase", ids=[first])["ids"]) == {first, third}
