"""While a long batch is written in one project, agents read in another, and every read is logged."""

import pytest

from support import fails, made_up, store
from support.jobs import busy_writer, job_of, start_batch

BATCH = 80


@pytest.fixture
def writer(mempane, owner):
    """The owner, in a project of its own."""
    mempane.owner().call("project.create", name="depot")
    return mempane.owner(project="depot")


@pytest.fixture
def van(owner):
    return owner.store("The van is red")


def reads(mempane, agent):
    rows = reversed(mempane.owner().pages("audit.list", agent=agent.id, action="read"))
    return [(*row["codes"], *row["memories"]) for row in rows]


def test_reads_and_hellos_are_answered_during_a_batch(mempane, owner, agent, writer, van):
    auditor = mempane.agent("shop", access="audit")
    with busy_writer(mempane, writer):
        assert agent.recalled("van") == [van]
        newcomer = mempane.connect(agent.token, project="shop", session="night")
        assert newcomer.listed() == [van]
        assert newcomer.get(van)["text"] == "The van is red"
        assert "The van is red" in auditor.call("memory.export", format="csv")["content"]
        assert mempane.json("search", "van", "-p", "shop")["total"] == 1
        with fails("denied"):
            agent.call("agent.list")
    assert reads(mempane, agent) == [(f"memory.{verb}", van) for verb in ["recall", "list", "get"]]
    assert [row["action"] for row in owner.pages("audit.list", agent=auditor.id)] == ["export"]
    assert len(mempane.owner().pages("audit.list", agent=agent.id, action="deny")) == 1
    assert [
        row["session_name"] for row in owner.pages("audit.list", agent=agent.id, session="night", names=True)
    ] == ["night"] * 2
    assert writer.listed() == writer.recalled("crate") == []
    assert mempane.json("verify")["ok"]


def test_the_history_of_a_memory_is_answered_during_a_batch(mempane, owner, agent, writer, van):
    related = owner.call("memory.related", id=van)
    with busy_writer(mempane, writer):
        agent.recalled("van")
        assert owner.call("memory.details", id=van)["memory"]["id"] == van
        assert owner.call("memory.related", id=van) == related
        assert "write" in [row["action"] for row in owner.pages("audit.list", memory=van)]


def test_a_read_is_logged_before_the_batch_that_it_overtook(mempane, owner, agent, writer, van):
    start_batch(mempane, writer, BATCH)
    assert agent.recalled("van") == [van]
    assert job_of(mempane, writer), "the recall waited for the batch"
    written = [result["id"] for result in writer.result()["results"]]
    assert sorted(writer.listed()) == sorted(written)
    [read] = owner.pages("audit.list", agent=agent.id, action="read")
    writes = writer.pages("audit.list", project="depot", action="write")
    assert read["seq"] < min(row["seq"] for row in writes)
    assert [(one["agent"], one["reads"]) for one in owner.call("memory.details", id=van)["readers"]] == [
        (agent.id, 1)
    ]
    assert mempane.json("verify")["ok"]


def test_nobody_sees_a_part_of_a_batch(mempane, writer):
    reader, counts = mempane.agent("depot", access="read"), set()
    start_batch(mempane, writer, BATCH)
    while job_of(mempane, writer):
        projects = mempane.owner().call("project.list")["items"]
        counts.add(sum(project["memories"] for project in projects))
        counts.add(reader.call("memory.list", query="crate", limit=1)["total"])
    writer.result()
    assert counts | {BATCH} == {0, BATCH}


def test_a_kill_loses_the_whole_batch_and_no_row_of_a_read(mempane, agent, writer, van):
    pid, question = mempane.status()["pid"], made_up.marker()
    start_batch(mempane, writer, 1000)
    for _ in range(3):
        assert agent.recalled(f"van {question}") == [van]
    assert job_of(mempane, writer), "the recalls waited for the batch"
    mempane.kill(pid)
    assert store.traces(mempane, question) == []
    # The second start must not log them again.
    for _ in range(2):
        assert reads(mempane, agent) == [("memory.recall", van)] * 3
        mempane.kill()
    assert mempane.owner().listed(project="depot") == []
    assert mempane.json("verify")["ok"]


def test_a_write_waits_its_turn_and_is_then_served(mempane, agent, writer):
    with busy_writer(mempane, writer):
        agent.send("memory.write", text="The van is red")
        agent.send("memory.recall", query="van")
    written, recalled = agent.result(), agent.result()
    assert [memory["id"] for memory in recalled["items"]] == [written["id"]]
