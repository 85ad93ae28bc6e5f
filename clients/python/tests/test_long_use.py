"""A store that nobody reviews, through 400 days of use by every door."""

from mempane.anthropic import MemoryTool
from mempane.langgraph import MempaneStore
from support.bridge import bridged

DAYS = 400
NOTES = "/memories/notes.md"
DEPOT = {"name": "Depot", "entityType": "place", "observations": ["Opened in 2019"]}


def leave_lying(owner, agent, tool, store):
    """What nobody reads, decides on or touches again."""
    agent.store("The shed is dry")
    agent.store("Gears cost 2", source={"type": "external", "ref": "https://blog.example"})
    agent.store_many({"text": f"The fee is {n}", "key": "fee"} for n in [5, 6])
    agent.write("Run the linter first", kind="procedural")
    agent.correct(owner.store("The door is blue"), text="The door is red")
    owner.call("memory.archive", ids=[agent.store("The old van was green")])
    tool.call({"command": "create", "path": "/memories/idle.md", "file_text": "Clay arrives weekly."})
    store.put(("idle",), "roof", {"fact": "The roof is flat."})


def test_nothing_is_lost_and_what_is_in_use_is_served(mempane, calendar, owner, agent, client):
    tool, store = MemoryTool(client), MempaneStore(client)
    with (
        bridged(mempane, agent.token, "--project", "shop") as native,
        bridged(mempane, agent.token, "--project", "shop", "--tools", "graph") as graph,
    ):
        agent.store("The kiln is electric")
        native.says("remember", text="Staging listens on port 8081.")
        graph.says("create_entities", entities=[DEPOT])
        tool.call({"command": "create", "path": NOTES, "file_text": "Orders ship from Leipzig."})
        store.put(("shop",), "returns", {"fact": "Returns go to Halle."})
        leave_lying(owner, agent, tool, store)
        texts, held = owner.texts(), {item["id"] for item in owner.pages("review.list")}
        doors = {
            "electric": lambda: agent.call("memory.recall", query="kiln")["block"],
            "8081": lambda: native.says("recall", query="staging"),
            "2019": lambda: graph.says("open_nodes", names=["Depot"]),
            "Leipzig": lambda: tool.call({"command": "view", "path": NOTES}),
            "Halle": lambda: str(store.get(("shop",), "returns")),
        }
        for day in calendar.each_of(DAYS):
            if day % 5 == 0:
                assert [word for word, read in doors.items() if word not in read()] == [], f"day {day}"

    assert set(texts) <= set(owner.texts())
    assert held <= {item["id"] for item in owner.pages("review.list")}
    assert owner.texts(filter={"state": "expired"}) == ["Gears cost 2", "The fee is 6", "The shed is dry"]
    assert "Clay arrives weekly." in tool.call({"command": "view", "path": "/memories/idle.md"})
    assert store.get(("idle",), "roof").value == {"fact": "The roof is flat."}
    assert len(owner.pages("review.list")) <= len(held) + 3
    assert mempane.json("verify")["ok"]
