"""`mempane inspect` against the request that each real client sends."""

import re
from pathlib import Path

from support import made_up
from support.desk import git, put

# Each client has some of these loaded at the start, and must not be said to load the others.
OF_USER = [
    ".claude/CLAUDE.md",
    ".claude/rules/style.md",
    ".codex/AGENTS.md",
    ".gemini/GEMINI.md",
    "repos/CLAUDE.md",
    "repos/AGENTS.md",
    "repos/GEMINI.md",
]
OF_REPOSITORY = [
    "CLAUDE.local.md",
    "AGENTS.md",
    "docs/imported.md",
    "docs/quoted.md",
    ".claude/CLAUDE.md",
    ".claude/rules/deep/tests.md",
    ".cursorrules",
    "src/CLAUDE.md",
    "src/AGENTS.md",
    "src/AGENTS.override.md",
    "src/GEMINI.md",
    "src/below/CLAUDE.md",
    "src/below/AGENTS.md",
    "src/below/GEMINI.md",
]


def scatter_files(mempane, root, working_folder):
    """Returns a word for each file that it alone has."""
    home = mempane.user_home
    claudes = home / ".claude" / "projects" / re.sub("[^A-Za-z0-9]", "-", str(root)) / "memory"
    geminis = home / ".gemini" / "tmp" / "shop" / "memory"
    put(home / ".gemini" / "projects.json", {"projects": {str(working_folder): "shop"}})
    put(geminis.parent / ".project_root", str(working_folder))
    files = dict.fromkeys([home / path for path in OF_USER] + [root / path for path in OF_REPOSITORY], "")
    files |= {folder / name: "" for folder in (claudes, geminis) for name in ("MEMORY.md", "topic.md")}
    files |= {root / name: "@docs/imported.md\n`@docs/quoted.md`\n" for name in ("CLAUDE.md", "GEMINI.md")}
    files[root / ".claude/rules/sql.md"] = '---\npaths: ["**/*.sql"]\n---\n'
    words = {path: made_up.marker() for path in files}
    for path, start in files.items():
        put(path, f"{start}Mind {words[path]}.\n")
    return words


def check_inspection(client, words):
    """Returns the kinds of what is listed."""
    found = client.mempane.json("inspect", client.name, cwd=client.folder)
    listed = found["items"]
    request = client.ask("Hello.").turns[0]
    files = {Path(item["from"]): item["bytes"] for item in listed if item["kind"].endswith("_file")}
    assert files == {path: path.stat().st_size for path, word in words.items() if word in request}
    assert [item for item in listed if item.get("text", "") not in request] == []
    return {item["kind"] for item in listed}


def test_it_lists_what_the_model_gets_and_no_less(client, mempane, shop):
    client.folder = shop.folder / "src"
    words = scatter_files(mempane, shop.folder, client.folder)
    if client.name == "codex":
        client.trust_hooks()
    kinds = check_inspection(client, words)
    assert kinds >= {"profile", "instructions", "tool", "instruction_file"}
    assert ("memory_file" in kinds) == (client.name != "codex")


def test_claude_code_has_the_main_trees_memory_in_a_worktree(claude, mempane, shop):
    claude.folder = shop.folder.with_name("shop-fix")
    git(mempane, shop.folder, "worktree", "add", claude.folder)
    words = scatter_files(mempane, shop.folder, shop.folder)
    assert "memory_file" in check_inspection(claude, words)
