"""What git, and moving files and folders, do to managed files."""

import pytest

from support.desk import git, parsed, put, tree
from support.hook import HookedSession

from .computer import KETTLE, NOTES, SHED, VAN, soon


def committed(computer):
    path = computer.instructions()
    git(computer.mempane, computer.folder, "remote", "add", "origin", "https://example.com/team/shop")
    git(computer.mempane, computer.folder, "add", ".")
    git(computer.mempane, computer.folder, "commit", "-m", "Instruct")
    computer.session("claude-code").start()
    return path


def start_in(computer, folder):
    session = HookedSession(computer.mempane, "claude-code", folder).warm()
    session.start()
    soon(lambda: folder / "CLAUDE.md" in computer.files())
    return session


def test_a_paused_line_keeps_its_place_while_its_file_is_away(computer):
    path = computer.instructions("# Yard\n\n" + NOTES)
    computer.do("pause", "shed")
    away = path.rename(computer.home / "away.md")
    computer.sync()
    away.rename(path)
    computer.sync()
    computer.do("resume", "shed")
    assert path.read_text() == "# Yard\n\n" + NOTES


@pytest.mark.parametrize("is_missed_meanwhile", [False, True])
def test_a_renamed_file_keeps_its_memories_and_its_paused_lines(computer, is_missed_meanwhile):
    path = put(computer.folder / ".claude/rules/yard.md", "# Yard\n\n" + NOTES)
    computer.connect()
    computer.do("pause", "shed")
    before = {memory["id"] for memory in computer.memories()}
    if is_missed_meanwhile:
        path = path.rename(computer.home / "away.md")
        computer.sync()
    renamed = path.rename(computer.folder / ".claude/rules/outside.md")
    computer.connect()
    assert list(computer.files()) == [renamed]
    assert {memory["id"] for memory in computer.memories(state="active")} == before
    computer.do("resume", "shed")
    assert renamed.read_text() == "# Yard\n\n" + NOTES


def test_a_pause_outlasts_a_stash(computer, mempane):
    path = committed(computer)
    computer.do("pause", "shed")
    git(mempane, computer.folder, "stash")
    computer.sync()
    assert (path.read_text(), computer.memory("shed")["paused"]) == (NOTES, True)
    [item] = computer.call("review.list")["items"]
    assert [reason["rule"] for reason in item["reasons"]] == ["back_in_file"]
    git(mempane, computer.folder, "stash", "pop")
    computer.sync()
    assert computer.call("review.list")["items"] == []
    computer.do("resume", "shed")
    assert path.read_text() == NOTES


def test_a_removed_worktree_stands_in_no_decisions_way(computer, mempane):
    path, worktree = committed(computer), computer.folder.with_name("hotfix")
    git(mempane, computer.folder, "worktree", "add", worktree)
    start_in(computer, worktree)
    git(mempane, computer.folder, "worktree", "remove", worktree)
    computer.do("pause", "shed")
    computer.do("erase", "van")
    computer.sync()
    assert (path.read_text(), list(computer.files())) == (KETTLE, [path])


@pytest.mark.parametrize("way", ["renamed", "cloned"])
def test_decisions_follow_a_repository_to_its_new_folder(computer, mempane, way):
    committed(computer)
    computer.do("pause", "shed")
    computer.do("confirm", "van")
    computer.do("erase", "kettle")
    before, folder = {memory["id"] for memory in computer.memories()}, computer.folder.with_name("store")
    computer.folder.rename(folder)
    if way == "cloned":
        git(mempane, folder, "checkout", ".")
    start_in(computer, folder)
    mempane.run("project", "accept", cwd=folder)
    path, is_cloned = folder / "CLAUDE.md", way == "cloned"
    assert list(computer.files()) == [path]
    assert {memory["id"] for memory in computer.memories(state="active")} == before
    assert len(computer.memories()) == len(before) + is_cloned
    assert len(computer.memories("kettle", "pending")) == is_cloned
    assert (SHED in path.read_text(), computer.memory("van")["confirmed"]) == (False, True)
    computer.do("resume", "shed")
    assert path.read_text() == VAN + SHED + KETTLE * is_cloned


def test_notes_that_a_client_no_longer_loads_reach_it_through_the_hook(computer, mempane):
    committed(computer)
    computer.notes("- The nightly job tapir rebuilds the search index.\n")
    folder = computer.folder.rename(computer.folder.with_name("store"))
    start_in(computer, folder)
    mempane.run("project", "accept", cwd=folder)
    assert "tapir" in start_in(computer, folder).prompt("Which job rebuilds the search index?").context


@pytest.mark.parametrize("is_resumed_first", [False, True])
def test_a_switch_is_turned_back_in_a_renamed_folder(computer, is_resumed_first):
    computer.notes()
    before = tree(computer.folder)
    computer.call("project.pause", project="shop")
    folder = computer.folder.rename(computer.folder.with_name("store"))
    if is_resumed_first:
        computer.call("project.resume", project="shop")
    computer.call("project.link", project="shop", path=str(folder))
    if not is_resumed_first:
        assert parsed(folder / ".claude/settings.local.json") == {"autoMemoryEnabled": False}
        computer.call("project.resume", project="shop")
    assert tree(folder) == before


def test_a_line_under_a_new_heading_stays_pinned_and_is_erased_whole(computer):
    path = computer.notes("# Yard\n\n" + NOTES)
    computer.do("pin", "shed")
    path.write_text("# Garden\n\n" + NOTES)
    computer.sync()
    [shed] = computer.memories("shed", "active")
    assert (shed["text"].startswith("Garden"), shed["pinned"]) == (True, True)
    computer.call("memory.erase", ids=[shed["id"]])
    assert (computer.memories("shed"), len(computer.memories("van"))) == ([], 2)


def test_archiving_takes_out_a_paused_line_that_is_back(computer, mempane):
    path = committed(computer)
    computer.do("pause", "shed")
    git(mempane, computer.folder, "checkout", ".")
    computer.sync()
    computer.owner.decide(computer.review("shed"), "archive")
    assert path.read_text() == VAN + KETTLE
