"""The `session` tool: whose progress it is."""

import re

from support import made_up
from support.desk import git, repository, sessions

PORT = "Staging listens on port 8081."


def test_a_task_is_resumed_after_the_bridge_is_killed(bridge, new_bridge, owner):
    bridge.says("session", step="Built it", note="The cache was cold", approval="Publish 2.4?")
    bridge.process.kill()
    bridge = new_bridge("--project", "shop")
    assert all(text in bridge.says("session") for text in ("Built it", "cache was cold", "Publish 2.4?"))

    facts = ["A release build takes nine minutes.", f"The deploy token is {made_up.token()}"]
    said = bridge.says("session", summary="Published.", facts=facts, resolve="Publish 2.4?", close=True)
    assert re.search("Fact 2:.*key or token", said, re.DOTALL)
    assert "cache was cold" not in said
    assert "Publish 2.4?" not in said
    assert [memory["text"] for memory in owner.pages("memory.list")] == facts[:1]


def test_two_worktrees_have_a_task_each(mempane, owner, new_bridge):
    main = repository(mempane, "site")
    trees = [main, main.with_name("site-fix"), main.with_name("other") / "site-fix"]
    for number, tree in enumerate(trees[1:]):
        git(mempane, main, "worktree", "add", "-b", f"fix-{number}", tree)
    token = mempane.agent("Personal", folder=True).token
    for number, tree in enumerate(trees):
        new_bridge(token=token, cwd=tree).says("session", summary=f"Work number {number}.")
    for number, tree in enumerate(trees):
        (tree / "src").mkdir()
        said = new_bridge(token=token, cwd=tree / "src").says("session")
        assert re.findall(r"Work number (\d)", said) == [str(number)]
    names = [session["name"] for session in mempane.owner().pages("session.list", project="site")]
    assert sum(name.startswith("current task") for name in names) == 3


def written_in(owner, state):
    rows = owner.pages("audit.list", session=state["session"]["id"], action="write")
    return [owner.get(memory)["text"] for row in rows for memory in row["memories"]]


def test_a_named_task_and_its_memories_are_one_row(bridge, owner):
    fact = "A release build takes nine minutes."
    bridge.says("session", name="release 2.4", step="Built it")
    bridge.says("remember", text=PORT)
    bridge.says("session", name="release 2.4", summary="Published.", facts=[fact], close=True)
    [(name, state)] = sessions(owner).items()
    assert (name, sorted(written_in(owner, state))) == ("release 2.4", [fact, PORT])


def test_a_named_task_has_the_facts_of_its_first_call(bridge, owner):
    bridge.says("session", name="release 2.4", summary="Published.", facts=[PORT])
    [(name, state)] = sessions(owner).items()
    assert (name, written_in(owner, state)) == ("release 2.4", [PORT])


def test_a_session_without_progress_is_offered_the_open_tasks(bridge, new_bridge):
    bridge.says("session", name="release 2.4", step="Built it")
    bridge.says("session", name="release 2.3", step="Shipped it", close=True)
    later = new_bridge("--project", "shop")
    said = later.says("session")
    assert ("release 2.4" in said, "release 2.3" in said) == (True, False)
    assert "Built it" in later.says("session", name="release 2.4")
