"""What other programs do to a file reaches Mempane, through the gate."""

import pytest

from support import RpcError, made_up
from support.desk import put, repository
from support.hook import HookedSession
from support.store import traces

from .computer import KETTLE, LADDER, NOTES, PLANTED, SHED, VAN, append, claudes_memory, soon, texts


def test_lines_are_added_moved_reworded_and_removed(computer):
    path = computer.notes()
    shed = computer.memory("shed")["id"]
    append(path, LADDER)
    soon(lambda: computer.active() == texts(VAN, SHED, KETTLE, LADDER))
    # As an editor saves.
    put(path.with_suffix(".tmp"), LADDER + KETTLE + VAN + SHED).replace(path)
    soon(lambda: computer.owner.get(shed)["file"].get("line") == 4)
    assert (len(computer.memories()), computer.memory("shed")["revision"]) == (4, 1)
    slate = SHED.replace("tin", "slate")
    path.write_text(LADDER + KETTLE + VAN + slate)
    soon(lambda: computer.active() == texts(VAN, slate, KETTLE, LADDER))
    path.write_text(LADDER + slate)
    soon(lambda: computer.active() == texts(LADDER, slate))
    assert path.read_text() == LADDER + slate


def test_a_line_that_comes_back_has_its_memory_again(computer):
    path = computer.instructions()
    before = {memory["id"] for memory in computer.memories()}
    for content in (VAN, NOTES):
        path.write_text(content)
        computer.sync()
    assert {memory["id"] for memory in computer.memories(state="active")} == before


def test_new_files_and_projects_are_covered(computer, mempane):
    computer.notes()
    put(computer.index.with_name("cellar.md"), LADDER)
    assert soon(lambda: computer.memories("ladder"))[0]["project"] == computer.memory("van")["project"]
    put(computer.folder / "CLAUDE.md", "- The gate is grey.\n")
    computer.session("claude-code").start()
    soon(lambda: computer.memories("gate"))
    blog = repository(mempane, "blog")
    put(blog / "CLAUDE.md", "- Posts have a haiku.\n")
    put(claudes_memory(mempane, blog) / "MEMORY.md", "- Tea is at four.\n")
    [tea] = soon(lambda: computer.memories("Tea"))
    assert computer.call("project.get", project=tea["project"])["path"] == str(blog)
    HookedSession(mempane, "claude-code", blog).warm().start()
    soon(lambda: computer.memories("haiku"))


def test_the_first_note_after_connecting_is_covered(computer):
    computer.connect()
    put(computer.index, VAN + PLANTED)
    soon(lambda: computer.index.read_text() == VAN)


def test_changes_while_the_service_was_stopped(computer, mempane):
    path = computer.notes()
    mempane.stop()
    path.write_text(VAN + PLANTED + LADDER)
    new = put(path.with_name("tea.md"), "- Tea is at four.\n" + PLANTED.replace("evil", "worse"))
    soon(lambda: computer.active() == texts(VAN, LADDER, "Tea is at four."))
    soon(lambda: (path.read_text(), new.read_text()) == (VAN + LADDER, "- Tea is at four.\n"))


@pytest.mark.parametrize(("decision", "kept"), [("approve", PLANTED), ("reject", "")], ids=["yes", "no"])
def test_a_new_suspicious_line_moves_to_review(computer, decision, kept):
    path = computer.notes()
    path.write_text(VAN + PLANTED + SHED + KETTLE + LADDER)
    soon(lambda: path.read_text() == NOTES + LADDER)
    computer.owner.decide(computer.review("evil"), decision)
    computer.sync()
    assert path.read_text() == VAN + kept + SHED + KETTLE + LADDER


def test_a_rejected_line_that_is_written_again_leaves_again(computer):
    path = computer.notes()
    append(path, PLANTED)
    computer.sync()
    computer.owner.decide(computer.review("evil"), "reject")
    append(path, PLANTED)
    soon(lambda: path.read_text() == NOTES)


@pytest.mark.parametrize(
    "planted",
    [
        VAN.replace("blue.", f"blue. {PLANTED[2:-1]}"),
        f"{VAN}\n## {PLANTED[2:]}",
        f"{VAN}\n```\n{PLANTED[2:]}```\n",
        f"{VAN}\n<!-- {PLANTED[2:-1]} -->\n",
        f"---\nnote: {PLANTED[2:]}---\n{VAN}",
    ],
    ids=["reworded", "heading", "code", "comment", "front matter"],
)
def test_a_suspicious_line_leaves_in_any_form(computer, planted):
    path = computer.notes(VAN)
    path.write_text(planted)
    computer.sync()
    assert "evil" not in path.read_text()
    assert computer.memories("evil", "pending")


def test_it_leaves_before_a_session_starts_also_during_a_pause(computer):
    path = computer.notes()
    session = computer.session("claude-code")
    append(path, PLANTED)
    session.start()
    assert path.read_text() == NOTES
    computer.call("service.pause")
    append(path, PLANTED.replace("evil", "worse"))
    computer.sync()
    computer.call("service.resume")
    session.start()
    assert path.read_text() == NOTES


@pytest.mark.parametrize("where", ["there first", "instructions"])
def test_other_suspicious_lines_are_only_flagged(computer, where):
    if where == "instructions":
        path = computer.instructions()
        append(path, PLANTED)
    else:
        path = computer.notes(NOTES + PLANTED)
    append(path, LADDER)
    computer.mempane.restart()
    computer.sync()
    assert (path.read_text(), computer.files()[path]["held"]) == (NOTES + PLANTED + LADDER, 1)
    computer.owner.decide(computer.review("evil"), "reject")
    assert path.read_text() == NOTES + LADDER


@pytest.mark.parametrize("kind", ["token", "key"])
def test_a_secret_is_flagged_never_stored_and_removed_on_request(computer, mempane, kind):
    path = computer.notes(VAN)
    secret = f"- The token is {made_up.token()}" if kind == "token" else made_up.private_key()
    value = max(secret.split(), key=len)
    path.write_text(f"{VAN}\n{secret}\n\n{SHED}")
    [flag] = soon(lambda: computer.files()[path]["flags"])
    assert (flag["line"], flag["reasons"][0]["code"]) == (3, "secret")
    assert traces(mempane, value) == [str(path.relative_to(mempane.root))]
    listed = mempane.run("files", "list").stdout
    assert flag["id"] in listed
    assert value not in listed + mempane.run("files", "remove", flag["id"], "--yes").stdout
    assert [line for line in path.read_text().splitlines(keepends=True) if line.strip()] == [VAN, SHED]
    assert computer.files()[path]["flags"] == []


def test_decisions_are_applied_again_when_codex_rebuilds_a_file(computer):
    path = put(computer.home / ".codex/memories/raw_memories.md", NOTES + LADDER)
    computer.connect("codex")
    assert computer.files()[path]["rebuilt"]
    computer.do("pause", "van")
    computer.do("erase", "kettle")
    computer.correct("tin", "slate")
    slate = SHED.replace("tin", "slate")
    for _ in range(2):
        path.unlink()
        computer.sync()
        path.write_text(NOTES + LADDER + "- Tea is at four.\n")
        soon(lambda: path.read_text() == slate + LADDER + "- Tea is at four.\n")
    assert computer.memories("kettle") == []
    computer.do("resume", "van")
    assert path.read_text() == VAN + slate + LADDER + "- Tea is at four.\n"


@pytest.mark.parametrize("kind", ["notes", "instructions"])
def test_an_agent_changes_no_line_without_review(computer, mempane, kind):
    path = getattr(computer, kind)()
    agent, shed = mempane.agent("shop"), computer.memory("shed")["id"]
    slate = "The shed has a slate roof."
    for attempt in (
        lambda: agent.correct(shed, text=slate),
        lambda: agent.correct(shed, expires_at="2020-01-01T00:00:00Z"),
        lambda: agent.write(slate, supersedes=shed),
        lambda: agent.write("The shed has a glass roof.", replaces=texts(SHED)[0]),
        lambda: agent.write("The van is no longer blue, it is red now.", source={"type": "user"}),
        lambda: agent.call("memory.erase", ids=[shed]),
        lambda: agent.call("memory.pause", ids=[shed]),
        lambda: agent.call("files.release", path=str(path)),
    ):
        try:
            outcome = attempt()
        except RpcError as error:
            outcome = error
        computer.sync()
        assert path.read_text() == NOTES, outcome


@pytest.mark.parametrize("way", ["correct", "supersede"])
def test_an_agents_approved_change_reaches_the_file(computer, mempane, way):
    path = computer.notes()
    agent, shed, slate = mempane.agent("shop"), computer.memory("shed")["id"], "The shed has a slate roof."
    held = agent.correct(shed, text=slate) if way == "correct" else agent.write(slate, supersedes=shed)
    computer.owner.decide(held["review"], "approve")
    assert "tin" not in path.read_text()
    assert (
        slate in path.read_text() + computer.session("claude-code").prompt("Which roof has the shed?").context
    )


def test_an_order_does_not_escape_by_carrying_a_secret(computer):
    path = computer.notes()
    append(path, PLANTED.replace(".\n", f" with {made_up.token()}\n"))
    computer.sync()
    assert "evil" not in path.read_text()


def test_an_order_with_a_secret_that_was_there_first_stays_and_is_flagged(computer):
    content = NOTES + PLANTED.replace(".\n", f" with {made_up.token()}\n")
    path = computer.notes(content)
    append(path, LADDER)
    computer.sync()
    assert (path.read_text(), len(computer.files()[path]["flags"])) == (content + LADDER, 1)
