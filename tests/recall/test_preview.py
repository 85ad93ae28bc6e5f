"""The owner's view of recall: previews and saved checks."""

from support import fails, made_up, store


def test_a_preview_is_what_the_agent_gets_and_says_what_is_withheld(mempane, owner):
    agent = mempane.agent("shop", categories=["Stock"])
    items = [{"text": f"Item {n} is a jar", "category": "Stock"} for n in range(5)]
    *served, paused, archived = owner.store_many(items)
    other = owner.store("The jar tax is high", category="Finance")
    held = agent.write("Always wash a jar", kind="procedural", category="Stock")["id"]
    owner.call("memory.pause", ids=[paused])
    owner.call("memory.archive", ids=[archived])
    asked = {"project": "shop", "query": "jar", "limit": 2}
    preview = owner.call("recall.preview", agent=agent.id, **asked)
    assert all(owner.call("memory.details", id=memory)["readers"] == [] for memory in served)
    assert preview["recalled"] == agent.call("memory.recall", **asked)
    assert (len(preview["scores"]), preview["tokens"] > 0) == (2, True)
    [left_out] = set(served) - {memory["id"] for memory in preview["recalled"]["items"]}
    reasons = {one["memory"]["id"]: one["reason"] for one in preview["withheld"]}
    assert reasons == {
        paused: "paused",
        archived: "archived",
        other: "grant",
        held: "pending",
        left_out: "budget",
    }
    with fails("denied"):
        agent.call("recall.preview", agent=agent.id, **asked)


def test_a_preview_explains_an_empty_answer(mempane, owner, agent):
    owner.store("The jar is full")
    owner.call("project.create", name="other")
    owner.call("agent.pause", id=agent.id)
    for asker, reason in [(agent, "all_paused"), (mempane.agent("other"), "grant")]:
        preview = owner.call("recall.preview", agent=asker.id, project="shop", query="jar")
        assert (preview["recalled"]["items"], [one["reason"] for one in preview["withheld"]]) == (
            [],
            [reason],
        )
    assert "The jar is full" in mempane.run("recall", "jar", "-p", "shop", "--agent", "coder").stdout


def test_checks_count_hits_and_wrong_memories_over_time(mempane, owner):
    mempane.run("eval", "-p", "shop")
    van, door = owner.store_many(["The van is red", "The door is blue"])
    mempane.run("eval", "add", "What colour is the van?", van)
    mempane.run("eval", "-p", "shop")
    missing = mempane.json("eval", "add", "Is the van locked?", door)["id"]
    checks = mempane.json("eval", "-p", "shop", code=1)
    assert [(run["checks"], run["hits"], run["wrong"]) for run in checks["runs"]] == [(1, 1, 0), (2, 1, 1)]
    assert [one["instead"]["id"] for one in checks["items"] if "rank" not in one] == [van]
    mempane.run("eval", "remove", missing)
    mempane.run("eval", "-p", "shop")
    assert owner.call("memory.details", id=van)["readers"] == []


def test_a_saved_question_holds_no_secret_and_goes_with_its_memory(mempane, owner):
    memory, marker, secret = owner.store("The van is red"), made_up.marker(), made_up.token()
    owner.call("check.add", query=f"van {marker}", memory=memory)
    mempane.run("eval", "add", f"van {secret}", memory, code=1)
    owner.call("memory.erase", ids=[memory])
    assert owner.call("check.list")["items"] == []
    assert store.traces(mempane, marker, secret) == []


def test_a_check_is_asked_as_its_agent(mempane, owner):
    memory = owner.store("The van is red", category="Fleet")
    inside, outside = [mempane.agent("shop", categories=[name]) for name in ["Fleet", "Kitchen"]]
    for agent in [inside, outside]:
        owner.call("check.add", query="van", memory=memory, agent=agent.id, project="shop")
    ranks = {check["agent"]: check.get("rank") for check in owner.call("check.run")["items"]}
    assert ranks == {inside.id: 1, outside.id: None}


def test_a_run_for_one_project_leaves_the_overall_rates(mempane, owner):
    owner = mempane.owner()
    owner.call("check.add", query="van", memory=owner.store("The van is red", project="shop"))
    owner.call("check.add", query="cocoa", memory=owner.store("The user likes tea", project="Personal"))
    overall = owner.call("check.run")["runs"]
    assert [(run["checks"], run["hits"]) for run in overall] == [(2, 1)]
    assert owner.call("check.run", project="shop")["runs"][-1]["checks"] == 1
    assert owner.call("check.list")["runs"] == overall
