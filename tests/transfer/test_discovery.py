"""Finding the clients' files, in the installation's own home folder."""

import json
import re


def remember(claude, folder, text):
    memory = claude / "projects" / re.sub("[^A-Za-z0-9]", "-", str(folder)) / "memory"
    memory.mkdir(parents=True, exist_ok=True)
    (memory / "MEMORY.md").write_text(f"- {text}\n")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def imported(mempane, project):
    return sorted(memory["text"] for memory in mempane.owner().pages("memory.list", project=project))


def test_what_is_found_goes_to_the_project_of_its_folder(mempane):
    home, owner = mempane.user_home, mempane.owner()
    assert mempane.json("imports", "find")["items"] == []
    facts = {home / "x/api": "It is in Go", home / "y/api": "It is in Rust", home / "my_app.v2": "It is in C"}
    for folder, fact in facts.items():
        folder.mkdir(parents=True)
        remember(home / ".claude", folder, fact)
    (home / "x/api/CLAUDE.md").write_text("- Always run the linter first\n")
    remember(home / ".claude", home / "gone", "It was in Perl")
    projects = owner.call("project.list")
    mempane.run("import", "--found", "--dry-run")
    assert owner.call("project.list") == projects

    for _ in range(2):
        mempane.run("import", "--found")
        assert len(owner.listed(all_projects=True)) == 5
    for folder, fact in facts.items():
        project = owner.call("project.find", path=str(folder))["id"]
        [memory] = owner.pages("memory.list", project=project, filter={"state": "active"})
        assert fact in memory["text"]
    assert [found["imported"] for found in mempane.json("imports", "find")["items"]] == [True] * 5


def test_a_moved_folder_is_found_and_a_slug_that_fits_two_is_not_guessed(mempane):
    home = mempane.user_home
    mempane.status()
    for folder in ["a-b", "a/b"]:
        (home / folder).mkdir(parents=True)
    remember(home / "elsewhere", home / "a-b", "It is in Go")
    [found] = mempane.json("imports", "find", env={"CLAUDE_CONFIG_DIR": str(home / "elsewhere")})["items"]
    assert "folder" not in found


def test_a_client_that_was_run_in_the_home_folder_has_personal_files(mempane):
    home = mempane.user_home
    remember(home / ".claude", home, "The van is red")
    write(home, {".claude/CLAUDE.md": "The door is blue\n"})
    for options in [["--dry-run"], []]:
        mempane.run("import", "--found", *options)
    assert imported(mempane, "Personal") == ["The door is blue", "The van is red"]
    assert len(mempane.owner().call("project.list")["items"]) == 1


def test_the_places_of_every_client_are_found(mempane):
    home, site = mempane.user_home, mempane.user_home / "site"
    personal = [
        ".claude/CLAUDE.md",
        ".claude/rules/a.md",
        ".claude/agent-memory/tester/MEMORY.md",
        "moved/MEMORY.md",
        ".codex/AGENTS.md",
        ".codex/memories/MEMORY.md",
        ".codex/memories/memory_summary.md",
        ".gemini/GEMINI.md",
        ".config/Code/User/globalStorage/github.copilot-chat/memory-tool/memories/a.md",
    ]
    of_site = [
        "site/CLAUDE.local.md",
        "site/db/CLAUDE.md",
        "site/docs/named.md",
        "site/.claude/rules/deep/a.md",
        "site/.claude/agent-memory/tester/MEMORY.md",
        "site/AGENTS.md",
        "site/GEMINI.md",
        ".gemini/tmp/site/memory/MEMORY.md",
        "site/.cursorrules",
        "site/.cursor/rules/a.mdc",
        "site/.github/copilot-instructions.md",
        "site/.github/instructions/a.instructions.md",
    ]
    facts = {name: f"Shelf {n} is full" for n, name in enumerate(personal + of_site)}
    write(home, {name: f"- {fact}\n" for name, fact in facts.items()})
    write(
        home,
        {
            ".claude/settings.json": json.dumps({"autoMemoryDirectory": "~/moved"}),
            ".gemini/projects.json": json.dumps({"projects": {str(site): "site"}}),
            ".claude.json": json.dumps({"projects": {str(site): {}}}),
            "site/.git/HEAD": "ref: refs/heads/main\n",
            "site/CLAUDE.md": "@docs/named.md\n@../outside.md\n",
            "site/docs/other.md": "- Nothing loads this\n",
            "outside.md": "- It is outside the repository\n",
        },
    )
    mempane.run("import", "--found")
    for project, names in [("Personal", personal), ("site", of_site)]:
        texts = [text.removeprefix("In `db/`: ") for text in imported(mempane, project)]
        assert sorted(texts) == sorted(facts[name] for name in names)


def test_a_slug_that_was_cut_still_finds_its_folder(mempane):
    folder = mempane.user_home / ("a" * 120) / ("b" * 120) / "site"
    (folder / ".git").mkdir(parents=True)
    remember(mempane.user_home / ".claude", f"{str(folder)[:200]}-1x2y3z", "It is in Go")
    [found] = mempane.json("imports", "find")["items"]
    assert found["folder"] == str(folder)
