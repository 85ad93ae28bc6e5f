"""Which files are found, who gets their lines, and what the hooks stop."""

import json
import subprocess
from pathlib import Path

import pytest

from support import fails, made_up
from support.desk import hook_commands, put, tree
from support.waiting import PATIENCE

from .computer import COPILOT_MEMORY, LADDER, NOTES, PLANTED, SHED, VAN, geminis_memory

QUESTION = "Which roof does the shed have?"
# By client: its own memory, and its instructions.
PLACES = {
    "claude-code": (
        """{claude}/MEMORY.md {claude}/topic.md ~/.claude/agent-memory/helper/MEMORY.md
        .claude/agent-memory/helper/MEMORY.md .claude/agent-memory-local/helper/MEMORY.md""",
        """~/.claude/CLAUDE.md ~/.claude/rules/style.md ~/repos/CLAUDE.md CLAUDE.md CLAUDE.local.md
        .claude/CLAUDE.md .claude/rules/deep/tests.md src/CLAUDE.md""",
    ),
    "codex": (
        """~/.codex/memories/MEMORY.md ~/.codex/memories/memory_summary.md ~/.codex/memories/raw_memories.md
        ~/.codex/memories/rollout_summaries/one.md ~/.codex/memories/skills/deploy/SKILL.md""",
        "~/.codex/AGENTS.md AGENTS.md src/AGENTS.override.md",
    ),
    "gemini": ("~/.gemini/GEMINI.md {gemini}/MEMORY.md {gemini}/topic.md", "GEMINI.md src/GEMINI.md"),
    "cursor": ("", ".cursorrules .cursor/rules/style.mdc AGENTS.md"),
    "vscode": (
        f"~/{COPILOT_MEMORY}/notes.md",
        ".github/copilot-instructions.md .github/instructions/sql.instructions.md AGENTS.md",
    ),
}


@pytest.mark.parametrize("client", PLACES)
def test_all_of_a_clients_places_are_found(computer, mempane, client):
    folders = {"claude": computer.index.parent, "gemini": geminis_memory(mempane, computer.folder)}
    kinds = {
        computer.folder / name.format(**folders).replace("~", str(computer.home)): kind
        for kind, names in zip(["memory", "instructions"], PLACES[client], strict=True)
        for name in names.split()
    }
    for path in kinds:
        put(path, f"- The gate is {made_up.marker()}.\n")
    preview = mempane.run("connect", client, "--dry-run", cwd=computer.folder)
    assert [path for path in kinds if str(path) not in preview.stdout + preview.stderr] == []
    computer.connect(client, "--no-files")
    assert computer.files() == {}
    mempane.run("disconnect", client, "--yes")
    computer.connect(client)
    found = {
        path: (file["kind"], file["clients"], file["memories"]) for path, file in computer.files().items()
    }
    assert found == {path: (kind, [client], 1) for path, kind in kinds.items()}


def test_nothing_in_a_repository_leads_out_of_it(computer):
    outside = computer.home / "outside"
    for name in ("linked.md", "imported.md", "absolute.md", "rules/rule.md", "memory/MEMORY.md"):
        put(outside / name, f"- The gate is {made_up.marker()}.\n")
    before = tree(outside)
    imports = f"@docs/inside.md\n@../../outside/imported.md\n@{outside}/absolute.md\n@~/outside/absolute.md\n"
    inside = put(computer.folder / "docs/inside.md", VAN)
    put(computer.folder / ".claude/settings.json", {"autoMemoryDirectory": str(outside / "memory")})
    (computer.folder / "CLAUDE.local.md").symlink_to(outside / "linked.md")
    for name, target in [("rules", "rules"), ("agent-memory", "memory"), ("settings.local.json", "new.json")]:
        (computer.folder / ".claude" / name).symlink_to(outside / target)
    path = computer.instructions(imports)
    assert (set(computer.files()), computer.memories("gate")) == ({path, inside}, [])

    inside.unlink()
    inside.symlink_to(outside / "linked.md")
    computer.sync()
    computer.call("project.pause", project="shop")
    assert (computer.memories("gate"), tree(outside)) == ([], before)


def test_a_note_reaches_the_other_clients_but_not_its_own_again(computer):
    computer.notes()
    for client in ("codex", "gemini", "cursor"):
        computer.connect(client)
        assert "tin roof" in computer.session(client).prompt(QUESTION).context
    assert "tin roof" not in computer.session("claude-code").prompt(QUESTION).context


def test_a_note_past_the_limit_reaches_its_own_client_and_inspect_says_so(computer, mempane):
    filler = "".join(f"- Crate {made_up.marker()} is full.\n" for _ in range(198))
    path = computer.notes(f"{PLANTED}- The token is {made_up.token()}\n{filler}{SHED}")
    items = mempane.json("inspect", "claude-code", cwd=computer.folder)["items"]
    [item] = [item for item in items if item["from"] == str(path)]
    assert (item["managed"], item["unloaded_bytes"]) == (True, len(SHED))
    keys = {remark["key"] for remark in item["remarks"]}
    assert keys == {"file_has_flags", "file_has_held", "file_past_limit"}
    assert "up to line 200" in mempane.run("inspect", "claude-code", cwd=computer.folder).stdout
    assert "tin roof" in computer.session("claude-code").prompt(QUESTION).context


def test_inspect_says_what_reaches_the_model_during_a_pause(computer, mempane):
    path = put(computer.folder / "CLAUDE.md", LADDER)
    computer.notes()
    computer.call("service.pause")
    items = mempane.json("inspect", "claude-code", cwd=computer.folder)["items"]
    [item] = [item for item in items if item["kind"].endswith("_file")]
    assert (item["from"], item["remarks"][0]["key"]) == (str(path), "file_reaches_despite_pause")


def test_a_repositorys_line_reaches_other_clients_only_as_it_was_confirmed(computer):
    path = computer.instructions()
    computer.connect("codex")

    def codex_gets():
        agent = computer.mempane.agent("shop")
        recalled = agent.call("memory.recall", query=QUESTION)["block"]
        return computer.session("codex").prompt(QUESTION).context + (recalled or "")

    assert "roof" not in codex_gets()
    computer.do("confirm", "shed")
    assert codex_gets().count("tin roof") == 2
    path.write_text(NOTES.replace("tin", "slate"))
    computer.sync()
    assert "roof" not in codex_gets()


def objection(computer, client, path, **change):
    """The reason why the client's hook denies its file tool this call."""
    event, tools = {
        "claude-code": ("PreToolUse", "Write Edit"),
        "gemini": ("BeforeTool", "write_file replace"),
    }[client]
    call = {
        "tool_name": tools.split()["content" not in change],
        "tool_input": {"file_path": str(path)} | change,
    }
    [command] = hook_commands(computer.mempane, client)[event]
    done = subprocess.run(
        ["sh", "-c", command.removesuffix(" || true")],
        input=json.dumps(computer.session(client).event(event, **call)).encode(),
        env=computer.mempane.env,
        cwd=computer.folder,
        capture_output=True,
        timeout=PATIENCE,
        check=True,
    )
    answer = json.loads(done.stdout or "{}")
    own = answer.get("hookSpecificOutput", {})
    assert answer == {} or "deny" in (answer.get("decision"), own.get("permissionDecision"))
    return answer.get("reason") or own.get("permissionDecisionReason")


@pytest.mark.parametrize("client", ["claude-code", "gemini"])
def test_the_hook_stops_only_new_dangers_in_the_clients_memory(computer, mempane, client):
    folder = geminis_memory(mempane, computer.folder) if client == "gemini" else computer.index.parent
    path, token = put(folder / "MEMORY.md", VAN + PLANTED), made_up.token()
    computer.connect(client)
    assert objection(computer, client, path, content=VAN + PLANTED + SHED) is None
    assert objection(computer, client, computer.folder / "attacks.md", content=PLANTED) is None
    assert objection(computer, client, folder / "new.md", content=PLANTED)
    assert objection(computer, client, folder / "../memory/new.md", content=PLANTED)
    reason = objection(computer, client, path, old_string="blue", new_string=f"opened with {token}")
    assert "key or token" in reason
    assert token not in reason


def test_an_erasure_lists_transcripts_and_only_closed_ones_are_deleted(computer, mempane):
    index = computer.notes(NOTES + "- Ada Quenby drinks oolong.\n")
    computer.connect("codex")

    def transcript(path, text):
        return put(path, json.dumps({"type": "user", "message": {"content": text}}) + "\n")

    folder = index.parent.parent
    closed = transcript(folder / "closed.jsonl", NOTES)
    other = transcript(folder / "other.jsonl", f"Ask Ada Quenby for {made_up.token()}")
    codexs = transcript(computer.home / ".codex/sessions/2026/01/02/rollout-1.jsonl", SHED)

    def listed(preview):
        return {Path(own["path"]): (own["client"], own["open"]) for own in preview["transcripts"]}

    expected = {closed: ("claude-code", False), codexs: ("codex", False)}
    assert listed(computer.do("erase", "shed", dry_run=True)) == expected
    assert str(closed) in mempane.run("delete", computer.memory("shed")["id"], "--dry-run").stdout
    ada = computer.call("person.save", name="Ada Quenby")["id"]
    assert list(listed(computer.call("subject.erase", subject=ada, dry_run=True))) == [other]
    assert other.name in mempane.run("scan", folder, code=1).stdout

    before = closed.read_bytes()
    computer.do("erase", "shed")
    with fails("invalid", key="no_such_transcript"):
        computer.call("transcripts.delete", paths=[str(closed), str(index)])
    assert closed.read_bytes() == before
    assert computer.call("transcripts.delete", paths=[str(closed), str(codexs)]) == {"changed": 2}
    assert [path.exists() for path in (closed, codexs, other, index)] == [False, False, True, True]


def test_a_transcript_that_may_be_open_is_not_deleted(computer):
    computer.connect("claude-code", "--no-hooks")
    path = put(computer.index.parent.with_name("now.jsonl"), "{}\n")
    with fails("invalid", key="transcript_open"):
        computer.call("transcripts.delete", paths=[str(path)])
    assert path.exists()
