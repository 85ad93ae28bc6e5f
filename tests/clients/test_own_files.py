"""What the real clients load from their own files, once the owner has decided on them."""

import pytest

from files.computer import NOTES, PLANTED, VAN, Computer, append, geminis_memory
from support import made_up, wait_until
from support.desk import put
from support.shop import found

from .rig import ClaudeCode, Codex, Gemini

FATES = ["kept", "corrected", "paused", "erased", "resumed"]


@pytest.fixture
def computer(mempane, shop):
    return Computer(mempane, shop.folder)


def loaded_by(client, computer):
    home, folder = computer.home, computer.folder
    if client.name == "claude-code":
        return [
            computer.index,
            home / ".claude/CLAUDE.md",
            folder / "CLAUDE.md",
            folder / ".claude/rules/a.md",
        ]
    if client.name == "codex":
        append(home / ".codex/config.toml", "[features]\nmemories = true\n")
        return [home / ".codex/memories/memory_summary.md", home / ".codex/AGENTS.md", folder / "AGENTS.md"]
    private = geminis_memory(computer.mempane, folder) / "MEMORY.md"
    return [private, home / ".gemini/GEMINI.md", folder / "GEMINI.md"]


@pytest.mark.parametrize("kind", [ClaudeCode, Codex, Gemini], ids=lambda kind: kind.name)
def test_the_model_gets_each_line_once_unless_the_owner_decided_otherwise(computer, mempane, kind):
    client = kind(mempane, computer.folder)
    paths = loaded_by(client, computer)
    files = [{fate: made_up.marker() for fate in FATES} for _ in paths]
    for path, words in zip(paths, files, strict=True):
        put(path, "".join(f"- Crate {made_up.marker()} holds {word}.\n" for word in words.values()))
    computer.connect(client.name)
    client.warm()
    expected = {}
    for words in files:
        new = made_up.marker()
        computer.correct(words["corrected"], new)
        for action, fate in [("pause", "paused"), ("pause", "resumed"), ("erase", "erased")]:
            computer.do(action, words[fate])
        computer.do("resume", words["resumed"])
        expected |= {word: int(fate in ("kept", "resumed")) for fate, word in words.items()} | {new: 1}
    append(paths[0], PLANTED)
    expected["evil.example"] = 0
    if kind is Codex:
        # It reads its memory before any hook runs, so it is the service's watcher that takes the line out.
        wait_until(lambda: "evil.example" not in paths[0].read_text())

    run = client.ask("What does each crate hold?")
    # Codex consolidates its memory in a request of its own, which may arrive first.
    turn = next(turn for turn in run.turns if "What does each crate hold?" in turn)
    assert {word: turn.count(word) for word in expected} == expected
    assert found(expected, run.everything) == [word for word in expected if expected[word]]


@pytest.mark.parametrize(
    "paused", [("service", {}), ("project", {"project": "shop"})], ids=["all", "project"]
)
def test_a_pause_stops_claude_codes_own_memory(computer, mempane, paused):
    scope, params = paused
    put(computer.folder / "CLAUDE.md", "- The gate is grey.\n")
    put(computer.index, NOTES)
    claude = ClaudeCode(mempane, computer.folder).connect()
    computer.call(f"{scope}.pause", **params)
    assert found(["tin roof", "gate is grey"], claude.ask("Hello.").everything) == ["gate is grey"]
    computer.call(f"{scope}.resume", **params)
    assert "tin roof" in claude.ask("Hello.").turns[0]


@pytest.mark.parametrize(
    ("kind", "tool", "options"),
    [(ClaudeCode, "Write", ["--allowedTools", "Write"]), (Gemini, "write_file", Gemini.shell_options)],
    ids=["claude-code", "gemini"],
)
def test_the_model_is_told_why_a_note_is_denied(computer, mempane, kind, tool, options):
    client = kind(mempane, computer.folder)
    folder = put(loaded_by(client, computer)[0], "- The gate is grey.\n").parent
    client.connect()
    notes = {"order.md": PLANTED, "secret.md": f"- The token is {made_up.token()}\n", "van.md": VAN}
    steps = [
        {"tool": tool, "args": {"file_path": str(folder / name), "content": content}}
        for name, content in notes.items()
    ]
    results = client.ask("Take notes.", *steps, options=options).results
    assert ["Mempane keeps this out" in result for result in results] == [True, True, False]
    assert "key or token" in results[1]
    assert sorted(path.name for path in folder.iterdir()) == ["MEMORY.md", "van.md"]
    computer.sync()
    assert computer.memory("van is blue")["state"] == "active"
