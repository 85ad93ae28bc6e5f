"""Pauses, releases, removals, backups, people and time."""

import pytest

from support import fails, made_up
from support.desk import parsed, put, tree

from .computer import KETTLE, LADDER, NOTES, SHED, VAN, append, soon, texts

ADA = "- Ada Quenby drinks oolong.\n"


def test_pause_all_turns_the_switches_and_restores_every_byte(computer, mempane):
    claude = put(computer.home / ".claude/settings.json", '{\n\t"autoMemoryEnabled":   true\n}')
    codex = put(computer.home / ".codex/config.toml", "# Mine\n[features]\nmemories = true  # on\n")
    copilot = computer.home / ".config/Code/User/settings.json"
    instructions = put(computer.folder / "CLAUDE.md", LADDER)
    index = computer.notes()
    computer.connect("codex")
    computer.connect("vscode")
    before = tree(computer.home)
    mempane.run("pause", "--all")
    assert parsed(claude)["autoMemoryEnabled"] is False
    assert parsed(codex)["memories"]["use_memories"] is False
    assert parsed(copilot) == {"github.copilot.chat.tools.memory.enabled": False}
    assert (index.read_text(), instructions.read_text()) == (NOTES, LADDER)
    assert [path for path, file in computer.files().items() if file["reaches_despite_pause"]] == [
        instructions
    ]
    mempane.kill()
    mempane.run("resume", "--all")
    assert tree(computer.home) == before


@pytest.mark.parametrize("end", ["resume", "delete", "disconnect"])
def test_pausing_a_project_turns_its_own_switch(computer, mempane, end):
    computer.notes()
    before = tree(computer.folder)
    computer.call("project.pause", project="shop")
    assert parsed(computer.folder / ".claude/settings.local.json") == {"autoMemoryEnabled": False}
    assert "autoMemoryEnabled" not in parsed(computer.home / ".claude/settings.json")
    if end == "disconnect":
        mempane.run("disconnect", "claude-code", "--yes")
    else:
        computer.call(f"project.{end}", project="shop")
    assert tree(computer.folder) == before


def test_a_setting_made_during_a_pause_stays(computer):
    computer.notes()
    settings = computer.home / ".claude/settings.json"
    before = parsed(settings)
    computer.call("service.pause")
    put(settings, parsed(settings) | {"theme": "dark"})
    computer.call("service.resume")
    assert parsed(settings) == before | {"theme": "dark"}


def test_a_switch_that_the_user_turned_off_stays_off(computer):
    settings = put(computer.home / ".claude/settings.json", {"autoMemoryEnabled": False})
    computer.notes()
    computer.call("service.pause")
    computer.call("service.resume")
    assert parsed(settings)["autoMemoryEnabled"] is False


@pytest.mark.parametrize("way", ["release", "disconnect"])
def test_paused_lines_go_back_and_the_file_is_left_alone(computer, mempane, way):
    path = computer.notes(NOTES + LADDER)
    computer.do("pause", "shed")
    computer.do("erase", "ladder")
    mempane.run(*["files", "release", path] if way == "release" else ["disconnect", "claude-code", "--yes"])
    assert path.read_text() == NOTES
    append(path, LADDER)
    mempane.restart()
    computer.sync()
    assert (computer.files(), computer.memories("ladder")) == ({}, [])
    computer.do("erase", "van")
    assert path.read_text() == NOTES + LADDER


def test_managing_again_makes_no_second_memories(computer, mempane):
    path = computer.notes()
    mempane.run("files", "release", path)
    mempane.run("files", "manage", "--found", "--yes")
    assert computer.active() == texts(VAN, SHED, KETTLE)
    computer.do("pause", "shed")
    assert path.read_text() == VAN + KETTLE


@pytest.mark.parametrize("action", ["reset", "delete"])
@pytest.mark.parametrize("is_ticked", [False, True])
def test_removing_a_project_changes_only_ticked_files(computer, mempane, action, is_ticked):
    instructions, index = put(computer.folder / "CLAUDE.md", LADDER), computer.notes()
    params = {"project": "shop"} | ({"files": [str(index)]} if is_ticked else {})
    preview = computer.call(f"project.{action}", dry_run=True, **params)
    assert str(instructions) in str(preview["managed_files"])
    assert index.read_text() == NOTES
    computer.call(f"project.{action}", **params)
    mempane.restart()
    computer.sync()
    assert (index.read_text(), instructions.read_text()) == ("" if is_ticked else NOTES, LADDER)
    assert computer.memories() == []


def test_restoring_a_backup_loses_no_line_and_brings_no_erased_one_back(computer):
    path = computer.notes()
    backup = computer.call("backup.create")["id"]
    append(path, LADDER)
    computer.do("erase", "kettle")
    computer.do("pause", "van")
    computer.call("backup.restore", id=backup)
    computer.mempane.disconnect()
    computer.sync()
    assert computer.memories("kettle") == []
    assert computer.memories("ladder", "active")
    if computer.memory("van")["paused"]:
        computer.do("resume", "van")
    assert path.read_text() == VAN + SHED + LADDER


def test_restoring_a_backup_loses_no_line_that_was_written_and_paused_since(computer):
    path = computer.notes()
    backup = computer.call("backup.create")["id"]
    append(path, LADDER)
    computer.sync()
    computer.do("pause", "ladder")
    computer.call("backup.restore", id=backup)
    computer.mempane.disconnect()
    computer.sync()
    assert computer.memories("ladder") or LADDER in path.read_text()


def test_a_persons_lines_leave_on_restriction_and_on_erasure(computer):
    instructions = put(computer.folder / "CLAUDE.md", "- Ada Quenby owns the ladder.\n" + KETTLE)
    path = computer.notes(VAN + ADA + SHED)
    before = (path.read_text(), instructions.read_text())
    ada = computer.call("person.save", name="Ada Quenby")["id"]
    computer.call("subject.restrict", subject=ada, restricted=True)
    assert (path.read_text(), instructions.read_text()) == (VAN + SHED, KETTLE)
    computer.call("subject.restrict", subject=ada, restricted=False)
    assert (path.read_text(), instructions.read_text()) == before
    preview = computer.call("subject.erase", subject=ada, dry_run=True)
    assert {change["path"] for change in preview["file_changes"]} == {str(path), str(instructions)}
    computer.call("subject.erase", subject=ada)
    assert (path.read_text(), instructions.read_text()) == (VAN + SHED, KETTLE)


def test_only_a_date_that_the_owner_set_takes_a_line_out(computer, calendar):
    path = computer.notes()
    assert ("expires_at" in computer.memory("van"), "review_at" in computer.memory("van")) == (False, True)
    computer.do("set_expiry", "shed", expires_at=calendar.instant(days=2))
    assert path.read_text() == NOTES
    calendar.live(3)
    soon(lambda: path.read_text() == VAN + KETTLE)
    computer.do("renew", "shed")
    assert path.read_text() == NOTES
    computer.do("set_expiry", "shed", expires_at=None)
    calendar.jump(800)
    calendar.live(3)
    computer.sync()
    assert path.read_text() == NOTES


def test_sharing_appends_a_rule_once(computer, mempane):
    path = computer.instructions("# Yard\r\n\r\n- The van is blue.")
    rule = computer.owner.store("Always write commit messages in the imperative.", project="shop")
    before = path.read_bytes()
    assert "imperative" in mempane.run("share", rule, "--dry-run").stdout
    assert path.read_bytes() == before
    for _ in range(2):
        mempane.run("share", rule)
        computer.sync()
        assert path.read_bytes() == before + b"\r\n- Always write commit messages in the imperative.\r\n"
    assert computer.memory("imperative")["id"] == rule
    assert "imperative" not in computer.session("claude-code").begin().context
    computer.do("pause", "imperative")
    assert "imperative" not in path.read_text()
    with fails("invalid", key="share_needs_rule"):
        computer.call("memory.share", id=computer.memory("van")["id"])


def test_sharing_makes_a_file_but_follows_no_link_out(computer):
    rule = computer.owner.store("Always answer in English.", project="shop")
    outside = put(computer.home / "outside.md", VAN)
    (computer.folder / "CLAUDE.md").symlink_to(outside)
    with fails("invalid", key="link_leads_out"):
        computer.call("memory.share", id=rule)
    computer.call("memory.share", id=rule, file="AGENTS.md")
    assert (computer.folder / "AGENTS.md").read_text() == "- Always answer in English.\n"
    assert outside.read_text() == VAN


def test_a_persons_erasure_covers_a_flagged_line(computer):
    path = computer.notes(f"{VAN}- Ada Quenby has the token {made_up.token()}\n")
    computer.call("subject.erase", subject=computer.call("person.save", name="Ada Quenby")["id"])
    assert path.read_text() == VAN


def test_no_line_is_left_unseen_when_its_memorys_new_project_is_deleted(computer):
    path = computer.notes()
    computer.call("project.create", name="yard")
    computer.do("move", "shed", to="yard")
    computer.call("project.delete", project="yard")
    computer.sync()
    assert computer.active() == texts(*path.read_text().splitlines())


def test_releasing_puts_no_line_back_that_is_kept_for_a_duty(computer):
    path = computer.instructions(VAN + ADA)
    keep = [{"id": computer.memory("Ada")["id"], "ground": "legal_obligation"}]
    computer.call("subject.erase", subject="Ada Quenby", keep=keep)
    computer.call("files.release", path=str(path))
    assert path.read_text() == VAN
