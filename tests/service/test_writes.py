"""Durability, repeats and corrections."""

import json
from concurrent.futures import ThreadPoolExecutor

from support import fails, instant, made_up


def test_pipelined_requests_take_effect_in_order(agent):
    sent = [agent.send("memory.write", text=f"The build number is {n}", key="build") for n in range(20)]
    agent.send("memory.list")
    replies = [agent.receive() for _ in sent]
    assert [(reply["id"], reply["result"]["outcome"]) for reply in replies] == [(n, "stored") for n in sent]
    assert [memory["text"] for memory in agent.result()["items"]] == ["The build number is 19"]


def test_eight_processes_and_a_kill_lose_no_acknowledged_write(mempane, agent):
    def write(process):
        params = [{"project": "shop", "text": f"Shelf {process} holds box {n}"} for n in range(20)]
        lines = [
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": "memory.write", "params": p}) for p in params
        ]
        replies = mempane.run("rpc", stdin="\n".join(lines), env={"MEMPANE_TOKEN": agent.token}).stdout
        return [json.loads(reply)["result"]["id"] for reply in replies.splitlines()]

    pid = mempane.status()["pid"]
    with ThreadPoolExecutor(8) as pool:
        stored = {memory for ids in pool.map(write, range(8)) for memory in ids}
    stored.add(agent.store("The last one"))
    mempane.kill(pid)
    assert len(stored) == 161
    assert set(mempane.owner().listed(project="shop")) == stored
    assert mempane.owner().call("audit.verify")["ok"]


def test_of_two_edits_from_one_revision_one_wins(mempane, owner, agent):
    memory, editors = agent.store("The cache is warm"), [agent, mempane.connect(agent.token)]
    for n, editor in enumerate(editors):
        editor.send("memory.correct", id=memory, revision=1, text=f"The cache has {n} tiers")
    replies = [editor.receive() for editor in editors]
    assert [reply["error"]["data"]["code"] for reply in replies if "error" in reply] == ["conflict"]
    assert owner.get(memory)["revision"] == 2


def test_editing_the_text_keeps_all_else_and_shows_everywhere_at_once(owner, agent):
    owner.call("project.update", project="shop", purpose="Support", legal_basis="Contract")
    fields = {"source": {"type": "user", "ref": "chat"}, "tags": ["drinks"], "subjects": ["Ada Weber"]}
    fields |= {"expires_at": instant(days=10), "category": "taste", "key": "drink", "importance": 0.9}
    memory = agent.store("Ada likes tea", **fields)
    before = owner.get(memory)
    for editor, old, new in [(agent, "tea", "coffee"), (owner, "coffee", "cocoa")]:
        assert editor.correct(memory, text=f"Ada likes {new}")["id"] == memory
        after = owner.get(memory)
        kept = [*fields, "created_at", "author"]
        assert [after[field] for field in kept] == [before[field] for field in kept]
        assert agent.recalled(new) == owner.listed(query=new) == [memory]
        assert agent.recalled(old) == owner.listed(query=old) == []
    assert (after["confirmed"], after["trust"], after["revision"]) == (True, 5, 3)


def test_the_owners_edit_keeps_a_default_expiry_or_gives_a_review_date(owner, agent):
    memory = agent.store("The cache is warm", category="ops")
    owner.correct(memory, category=None)
    corrected = owner.get(memory)
    assert "category" not in corrected
    assert corrected.keys() & {"expires_at", "review_at"}


def test_a_revision_can_be_restored(owner, agent):
    memory = agent.store("The cache is warm")
    owner.correct(memory, text="The cache is cold")
    with fails("conflict"):
        owner.call("memory.restore", id=memory, revision=1, to=1)
    owner.call("memory.restore", id=memory, revision=2, to=1)
    revisions = owner.call("memory.details", id=memory)["revisions"]
    assert [(revision["change"], revision["text"]) for revision in revisions] == [
        ("restored", "The cache is warm"),
        ("corrected", "The cache is cold"),
        ("written", "The cache is warm"),
    ]
    assert agent.recalled("warm") == [memory]


def test_one_sentence_a_hundred_times_is_one_memory(owner, agent):
    memory = agent.store("Die Straße ist größer")
    cases = [str.lower, str.upper, str.title, str.swapcase]
    spaces = [gap * n for gap in [" ", "\t", "\n", "\u00a0", " \r\n"] for n in range(1, 6)]
    items = [
        {"text": space.join(case(" Die Straße ist größer").split(" "))} for case in cases for space in spaces
    ]
    results = agent.call("memory.write_many", items=items)["results"]
    assert [(result["outcome"], result["id"]) for result in results] == [("duplicate", memory)] * 100
    assert owner.listed() == [memory]


def test_what_differs_in_people_key_time_or_a_sign_is_no_repeat(owner):
    owner.store_many(
        [
            *({"text": "Prefers e-mail", "subjects": [name]} for name in ["Ada Weber", "Max Weber"]),
            *({"text": "It is 8080", "key": key} for key in ["port", "build"]),
            *({"text": "It failed", "kind": "episodic", "observed_at": instant(days=-n)} for n in [1, 2]),
            *["The core is in C", "The core is in C++", "The offset is 5", "The offset is -5"],
        ]
    )


def test_a_better_source_upgrades_a_repeat(owner, agent):
    memory = agent.store("The cache is warm")
    for source, trust in [({"type": "user"}, 3), ({"type": "external", "ref": "wiki"}, 3)]:
        assert agent.write("The cache is warm", source=source)["id"] == memory
        assert (owner.get(memory)["source"]["type"], owner.get(memory)["trust"]) == ("user", trust)


def test_an_idempotency_key_makes_a_retry_safe(mempane, owner, agent):
    event = {"kind": "episodic", "idempotency_key": "call 1"}
    first = agent.write("The deploy failed", **event)
    mempane.restart()
    agent = mempane.connect(agent.token, project="shop")
    assert agent.write("The deploy failed", **event) == first
    with fails("conflict", "idempotency_key"):
        agent.write("The deploy worked", **event)
    assert agent.listed() == [first["id"]]


def test_a_batch_has_one_result_for_each_item_in_order(agent):
    items = [{"text": text} for text in ["The cache is warm", made_up.token(), "", "the cache is warm"]]
    items += [{"text": "Always lint first"}, {"text": "Tea", "project": "Personal"}]
    outcomes = [result["outcome"] for result in agent.call("memory.write_many", items=items)["results"]]
    assert outcomes == ["stored", "refused", "refused", "duplicate", "held", "refused"]


def test_text_comes_back_exactly(owner):
    for text in ['Line one\n\n  "two"\t\\', "👩‍👩‍👧 مرحبا 東京", "a\0b", "'; DROP TABLE memories; --"]:
        assert owner.get(owner.store(text))["text"] == text
