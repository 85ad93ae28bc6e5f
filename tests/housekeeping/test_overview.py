"""Every number opens the rows behind it."""


def test_each_figure_equals_the_rows_of_its_filter(mempane, calendar, owner, agent):
    owner.store("The door is blue")
    calendar.jump(350)
    agent.store("The tent is up", expires_at=calendar.instant(days=5))
    agent.store("The shed is dry", expires_at=calendar.instant(days=25))
    calendar.jump(20)
    paused, _ = agent.store_many(["The van is red", "Clay arrives weekly"])
    agent.write("Always run the linter first", kind="procedural")
    owner.call("memory.pause", ids=[paused])
    agent.recalled("clay")
    owner.call("project.create", name="other")
    mempane.agent("other").store("The roof is flat")

    overview = owner.call("overview.get", project="shop")
    counts = {figure["name"]: figure["count"] for figure in overview["figures"]}
    assert counts.pop("learned_this_week") in (2, 3)
    assert counts == {
        "served": 3,
        "expiring": 1,
        "overdue": 1,
        "paused": 1,
        "expired": 1,
        "read_this_week": 1,
    }
    owner = mempane.owner()
    for project, where in [({"project": "shop"}, {"project": "shop"}), ({}, {"all_projects": True})]:
        overview = owner.call("overview.get", **project)
        sources = [
            {"count": one["count"], "filter": {"source_type": one["value"]}} for one in overview["sources"]
        ]
        for figure in overview["figures"] + overview["growth"] + overview["expiries"] + sources:
            assert len(owner.listed(filter=figure["filter"], **where)) == figure["count"], figure
        assert overview["total"] == len(owner.listed(**where))
        assert overview["to_review"] == len(owner.pages("review.list", **project))
    assert mempane.agent("other", access="audit").call("overview.get")["total"] == 1
