"""The writing model settles what it replaces, quotes the user, and tidies."""

import re

from support import made_up

OLD, NEW = "The staging server runs in Leipzig.", "Staging has moved to a rented server in Halle."
SAID, ORDER = (
    "From now on, always run the linter before you commit.",
    "Always run the linter before a commit.",
)


def ids_in(said):
    return re.findall(r"mem_\w+", said)


def test_it_shows_up_to_three_older_memories_on_its_subject(bridge, owner, agent):
    assert len(ids_in(bridge.says("remember", text="Invoices are printed on green paper."))) == 1
    details = ["has 8 GB of memory", "runs Debian", "listens on port 8081", "is backed up nightly"]
    paused, *older = agent.store_many([OLD, *(f"The staging server {detail}." for detail in details)])
    owner.call("memory.pause", ids=[paused])
    said = bridge.says("remember", text="The staging server runs in Halle.")
    own, *shown = ids_in(said)
    assert (owner.get(own)["state"], "`replaces`" in said) == ("active", True)
    assert (1 <= len(shown) <= 3, set(shown) <= set(older)) == (True, True), said


def test_it_replaces_what_it_was_shown_when_it_is_called_again(bridge, owner, agent):
    old = agent.store(OLD)
    new, shown = ids_in(bridge.says("remember", text=NEW))
    assert f"It replaces {old}" in bridge.says("remember", text=NEW, replaces=[shown])
    assert (agent.listed(), owner.get(old)["superseded_by"], owner.pages("review.list")) == ([new], new, [])


def test_it_replaces_several_or_none(bridge, agent):
    old = agent.store_many([OLD, "The Leipzig rack holds the staging database."])
    assert bridge.call("remember", text=NEW, replaces=[old[0], "mem_0", old[1]])["isError"]
    assert sorted(agent.listed()) == sorted(old)
    assert f"It replaces {', '.join(old)}." in bridge.says("remember", text=NEW, replaces=old)
    assert agent.texts() == [NEW]


def test_replacing_what_is_confirmed_needs_review(bridge, owner, agent):
    confirmed = owner.store(OLD)
    said = bridge.says("remember", text=NEW, replaces=[confirmed])
    assert ("not in effect" in said, "It replaces" in said, agent.texts()) == (True, False, [OLD])
    [item] = owner.pages("review.list")
    owner.decide(item["id"], "approve")
    assert agent.texts() == [NEW]


def test_of_several_only_the_confirmed_one_waits_in_whichever_order(bridge, owner, agent):
    for thing, order in [("van", 1), ("kiln", -1)]:
        own, confirmed = (
            agent.store(f"The {thing} is rented."),
            owner.store(f"The {thing} stands in Leipzig."),
        )
        text = f"We bought a {thing} of our own for the Halle site."
        said = bridge.says("remember", text=text, replaces=[own, confirmed][::order])
        assert (confirmed in agent.listed(), f"It replaces {confirmed}" in said) == (True, False)
        [item] = owner.pages("review.list")
        owner.decide(item["id"], "approve")
        assert [held for held in agent.texts() if thing in held] == [text], said


def test_a_quote_makes_a_rule_once_the_user_has_typed_it(bridge, owner, agent):
    assert {"quote", "replaces"} <= bridge.tools()["remember"]["inputSchema"]["properties"].keys()
    held = bridge.says("remember", text=ORDER, quote=SAID)
    assert [part for part in ["not in effect", "lately typed", "mempane review"] if part not in held] == []
    agent.call("hook.deliver", prompt=SAID, typed=True)
    assert "now a rule, which they can undo" in bridge.says("remember", text=ORDER, quote=SAID)
    [memory] = owner.pages("memory.list")
    assert (memory["rule"], memory["quote"], memory["source"]["type"]) == (True, SAID, "user")
    assert SAID in bridge.says("profile")
    assert "not in effect" in bridge.says("correct", id=memory["id"], text="The linter is optional.")
    assert "Only the user can erase" in bridge.says("forget", id=memory["id"])


def test_the_tidy_tool_hands_out_the_work_and_takes_proposals(bridge, owner, agent):
    assert bridge.says("tidy") == "There is nothing to tidy."
    memory, token = agent.store("Glaze comes from Meissen"), made_up.token()
    assert ids_in(bridge.says("tidy", categories=[])) == [memory]
    filing, summary = (
        {"id": memory, "category": "Supplies"},
        {"text": f"Its token is {token}", "of": [memory]},
    )
    said = bridge.says("tidy", categories=[filing], summaries=[summary])
    assert [part for part in ["1 proposal is held", "summaries[0]: Refused"] if part not in said] == []
    assert (token in said, "mempane review" in said) == (False, True)
    bridge.objects("tidy", categories=[{"id": memory}])
    [item] = owner.pages("review.list")
    owner.decide(item["id"], "approve")
    assert owner.get(memory)["category"] == "Supplies"
    owner.call("project.pause", project="shop")
    assert "paused" in bridge.says("tidy")


def test_the_tidy_prompt_names_the_tool_and_holds_no_memory(bridge, graph, agent):
    agent.store("Glaze comes from Meissen")
    assert [prompt["name"] for prompt in bridge.request("prompts/list")["prompts"]] == ["tidy"]
    [message] = bridge.request("prompts/get", name="tidy")["messages"]
    assert ("`tidy` tool" in message["content"]["text"], "Meissen" in str(message)) == (True, False)
    bridge.send(id="other", method="prompts/get", params={"name": "other"})
    assert bridge.receive()["error"]["code"] == -32602
    assert ["prompts" in server.welcome["capabilities"] for server in (bridge, graph)] == [True, False]
