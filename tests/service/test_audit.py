"""The audit log, and cleaning up after an incident."""

import csv
import io
import json

import pytest

from support import fails, instant, made_up, store


def actions(owner, **filters):
    return [entry["action"] for entry in reversed(owner.pages("audit.list", **filters))]


def test_a_memorys_whole_life_is_logged_and_outlasts_it(owner, agent):
    written = agent.write("Run the linter first", kind="procedural")
    memory = written["id"]
    owner.decide(written["review"], "approve")
    agent.recalled("linter")
    agent.write("Run the linter first", kind="procedural")
    owner.call(
        "memory.correct", id=memory, revision=agent.get(memory)["revision"], text="Run the tests first"
    )
    for verb in ["pause", "resume", "erase"]:
        owner.call(f"memory.{verb}", ids=[memory])
    life = ["hold", "approve", "read", "duplicate", "read", "correct", "pause", "resume", "erase"]
    assert [action for action in actions(owner, memory=memory) if action != "confirm"] == life


def test_refusals_and_denials_are_logged(mempane, owner, agent):
    reader = mempane.agent("shop", access="read")
    agent.write(made_up.token())
    with fails("denied"):
        agent.call("service.pause")
    with fails("denied"):
        reader.write("The cache is warm")
    assert (actions(owner, agent=agent.id), actions(owner, agent=reader.id)) == (["refuse", "deny"], ["deny"])
    assert owner.pages("audit.list", action="refuse")[0]["codes"] == ["secret"]


def test_a_read_shows_what_was_served_in_order_and_at_which_revision(mempane, owner, agent):
    ids = agent.store_many(["The cache is warm", "The cache has a cache key"])
    owner.correct(ids[0], text="The cache is cold")
    pid = mempane.status()["pid"]
    served = agent.call("memory.recall", query="cache")["items"]
    mempane.kill(pid)
    owner = mempane.owner()
    owner.correct(ids[0], text="The cache is gone")
    [read] = owner.pages("audit.list", agent="coder", action="read")
    shown = owner.call("audit.get", seq=read["seq"])["memories"]
    fields = ["id", "revision", "text"]
    assert [[one[name] for name in fields] for one in shown] == [
        [one[name] for name in fields] for one in served
    ]
    [reader] = owner.call("memory.details", id=ids[0])["readers"]
    assert (reader["agent"], reader["reads"]) == (agent.id, 1)
    owner.call("memory.erase", ids=ids)
    assert "cache" not in json.dumps(owner.call("audit.get", seq=read["seq"]))


def test_every_way_of_reading_is_logged(mempane, owner, agent):
    memory = owner.store("The cache is warm")
    owner.call("memory.pin", ids=[memory])
    agent.get(memory), agent.listed(), agent.recalled("cache"), agent.call("memory.profile")
    assert actions(owner, memory=memory, agent=agent.id) == ["read"] * 4
    auditor = mempane.agent("shop", access="audit")
    auditor.get(memory), auditor.listed(), auditor.call("memory.details", id=memory)
    assert actions(owner, memory=memory, agent=auditor.id) == ["read"] * 3


def test_filters_and_pages(mempane, owner, agent):
    night = mempane.agent("shop", name="tester", hello={"session": "night"})
    first = agent.store("The cache is warm")
    night.recalled("cache")
    second = night.store("The yard is wide")
    third = mempane.owner().store("The user likes tea", project="Personal")
    owner = mempane.owner()
    moment = owner.pages("audit.list", memory=second)[0]["at"]

    def check(expected, **filters):
        entries = reversed(owner.pages("audit.list", **filters))
        assert [memory for entry in entries for memory in entry["memories"]] == expected, filters

    check([first], agent="coder")
    check([first, second], session="night")
    check([first, second], project="shop", action="write")
    check([third], agent="owner")
    check([second, third], after=moment, action="write")
    check([first], before=moment, action="write")
    check([], after=instant(days=1))
    page = owner.call("audit.list", limit=2)
    rest = owner.call("audit.list", cursor=page["cursor"])
    assert page["items"] + rest["items"] == owner.pages("audit.list")


def test_no_row_holds_a_string_that_a_caller_chose(mempane):
    word, owner = made_up.marker(), mempane.owner()
    owner.call("project.create", name=word, purpose=word, legal_basis=word)
    agent = mempane.agent(word, name=word, hello={"session": word, "subject": {"external_id": word}})
    labels = dict.fromkeys(["category", "key", "purpose", "idempotency_key"], word)
    memory = agent.store(word, tags=[word], source={"type": "user", "ref": word}, **labels)
    agent.write(f"{word} {made_up.token()}")
    owner.decide(agent.write(f"Always run {word}")["review"], "approve", text=f"Try {word}")
    owner.call("gate.block_source", source=word)
    for method, params in [
        ("memory.recall", {"query": word, "filter": {"tag": word}}),
        ("memory.get", {"id": word}),
        ("memory.erase", {"ids": [word, memory]}),
        ("memory.write", {"text": word, "project": f"{word}2"}),
        ("agent.revoke", {"id": word}),
        (word, {}),
    ]:
        agent.send(method, **params)
        agent.receive()
    assert word in json.dumps(owner.pages("audit.list", names=True))
    assert word not in json.dumps(owner.pages("audit.list"))
    mempane.stop()
    with store.opened(mempane) as database:
        assert word not in repr(database.execute("SELECT * FROM audit").fetchall())
    assert word not in (mempane.home / "service.log").read_text()


@pytest.mark.parametrize(
    ("tampering", "broken_at"),
    [
        ("UPDATE audit SET actor = 'owner' WHERE seq = 5", 5),
        ("UPDATE audit SET at = at + 1 WHERE seq = 5", 5),
        ("UPDATE audit SET memories = '' WHERE seq = 5", 5),
        ("UPDATE audit SET action = 'unheard of' WHERE seq = 5", 5),
        ("DELETE FROM audit WHERE seq = 5", 5),
        ("UPDATE audit SET seq = seq - 11 WHERE seq IN (5, 6); UPDATE audit SET seq = -seq WHERE seq < 0", 5),
        ("DELETE FROM audit WHERE seq < 3", 1),
        ("DELETE FROM audit WHERE seq > 6", 7),
        ("DELETE FROM audit; DELETE FROM meta WHERE name LIKE 'audit%'", 1),
        # Backdating the first rows must not get them pruned as old.
        ("UPDATE audit SET at = 0 WHERE seq < 6", 1),
    ],
)
def test_verify_finds_tampering_also_after_more_work(mempane, owner, agent, tampering, broken_at):
    agent.store_many(f"Shelf {n} holds boxes" for n in range(6))
    assert owner.call("audit.verify") == {"ok": True, "entries": 9}
    mempane.stop()
    with store.opened(mempane) as database:
        database.executescript(tampering)
    mempane.owner().store("The cache is warm", project="shop")
    verified = mempane.json("audit", "verify", code=1)
    assert (verified["ok"], verified["broken_at"]) == (False, broken_at)
    assert mempane.owner().pages("audit.list")


def test_exports_match_the_list_and_hold_no_formula(mempane, owner):
    for n, name in enumerate(["=1+1", "+1", "-1", "@SUM(A1)", 'a,"b"']):
        mempane.agent("shop", name=name, hello={"session": name}).store(f"Shelf {n} holds boxes")
    filters = {"action": "write", "names": True}
    entries = owner.pages("audit.list", **filters)
    as_json, as_csv = (owner.call("audit.export", format=name, filter=filters) for name in ["json", "csv"])
    assert sorted(json.loads(as_json["content"]), key=lambda entry: -entry["seq"]) == entries
    header, *rows = csv.reader(io.StringIO(as_csv["content"]))
    assert [len(row) for row in rows] == [len(header)] * as_csv["entries"] == [len(header)] * 5
    cells = [cell for row in rows for cell in row]
    assert {"'=1+1", 'a,"b"'} <= set(cells)
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []


def test_cleaning_up_after_an_incident(mempane, owner, agent):
    def page(path):
        return {"type": "external", "ref": f"https://example.net/{path}"}

    browser, owner = mempane.agent("shop", "Personal", name="browser"), mempane.owner()
    found = browser.store("The vendor is Acme", project="shop", source=page("a"), session="night")
    sibling = browser.store("The tea is green", project="Personal", source=page("b"))
    innocent = browser.store("The cache is warm", project="shop", session="night")
    agent.recalled("vendor")
    derived = agent.store("Orders go to Acme", derived_from=[found])

    groups = {group["relation"]: group for group in owner.call("memory.related", id=found)["groups"]}
    members = {"source": {found, sibling}, "session": {found, innocent}, "agent": {found, sibling, innocent}}
    for relation, ids in members.items():
        group = groups[relation]
        assert set(owner.listed(all_projects=True, filter=group["filter"])) == ids
        assert (group["total"], group["derived"]) == (len(ids), 1)
        assert [reader["agent"] for reader in group["readers"]] == [agent.id]

    lot = {"all_projects": True, "filter": groups["source"]["filter"]}
    assert owner.call("memory.pause", **lot)["changed"] == 2
    assert set(owner.call("memory.erase", **lot)["ids"]) == {found, sibling, derived}
    owner.call("gate.block_source", source=groups["source"]["label"])
    for project in ["shop", "Personal"]:
        assert (
            browser.write("It is new", project=project, source=page("c"))["reasons"][0]["code"] == "blocked"
        )


@pytest.mark.parametrize("method", ["review.list", "audit.get"])
def test_text_that_an_auditor_gets_on_the_side_is_logged_as_read(mempane, owner, agent, method):
    held, auditor = (
        agent.write("Always warm the cache")["id"],
        mempane.agent("shop", access="audit"),
    )
    params = {"seq": owner.pages("audit.list", memory=held)[0]["seq"]} if method == "audit.get" else {}
    assert "cache" in json.dumps(auditor.call(method, **params))
    assert actions(owner, memory=held, agent=auditor.id) == ["read"]


def test_saving_a_check_and_exporting_the_key_are_logged(mempane, owner):
    memory = owner.store("The van is red")
    known = len(mempane.owner().pages("audit.list"))
    owner.call("check.remove", id=owner.call("check.add", query="van", memory=memory)["id"])
    mempane.run("key", "export")
    rows = [(row["action"], row["codes"]) for row in mempane.owner().pages("audit.list")[:-known]]
    assert rows == [("key", ["key.export"]), ("settings", ["check.remove"]), ("settings", ["check.add"])]
