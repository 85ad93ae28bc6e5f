"""What the owner decides changes the file, and only the memory's own bytes."""

import os

import pytest

from support import fails, made_up
from support.desk import put, tree
from support.store import traces

from .computer import KETTLE, NOTES, SHED, VAN, append

SAVED = {
    "plain": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "no final newline": lambda text: text.removesuffix("\n").encode(),
}
TOPIC = "---\nname: Deploys\ndescription: Deploys run on Fridays\ntype: project\n---\n\nAfter the standup.\n"
POINTER = "- [Deploys](deploys.md) — Deploys run on Fridays\n"


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_file_stays_as_it_was_saved(computer, saved):
    path = computer.notes(saved(NOTES))
    for word, line in [("van", VAN), ("shed", SHED), ("kettle", KETTLE)]:
        for out, back in [("pause", "resume"), ("archive", "unarchive")]:
            computer.do(out, word)
            rest = NOTES.replace(line, "")
            # The line above a last one keeps its own ending.
            assert path.read_bytes() in (saved(rest), line == KETTLE and rest.encode())
            computer.do(back, word)
            assert path.read_bytes() == saved(NOTES)
    computer.correct("two litres", "zwölf Tassen")
    computer.do("erase", "van")
    assert tree(path.parent) == {path.name: saved(SHED + "- The kettle holds zwölf Tassen.\n")}


@pytest.mark.parametrize(
    ("before", "own", "after"),
    [
        ("# Yard  \n\n*  The van is blue.\r\n", "*  The shed is red.\r\n", "*  Tea is at four.\t\n\n\n"),
        ("| Thing | Colour |\n|---|---|\n| van  | blue |\n", "| shed | red |\n", "| gate | grey |\n"),
        ("- The van is blue.\n\nTo paint:\n", "1. Sand the shed\n2. Make it red\n", "\n## Tea\nAt four.\n"),
        ("The van is blue.\n\n", "The shed by the gate\nis red.\n", "\nTea is at four.\n"),
        ("---\npaths: ['*.sql']\n---\n<!-- Mine -->\n", "- The shed is red.\n", "- Tea is at four.\n"),
        (
            "## Yard\n- [ ] Wash the van\n",
            "- [x] Paint the shed red\n",
            "- [ ] Brew:\n```sh\nmake   tea\n```\n",
        ),
    ],
    ids=["untidy", "table", "sequence", "paragraph", "front matter", "tasks"],
)
def test_each_form_changes_in_its_place(computer, before, own, after):
    path = computer.instructions(before + own + after)
    computer.do("pause", "shed")
    assert path.read_bytes().decode() in (before + after, before + after.removeprefix("\n"))
    computer.do("resume", "shed")
    assert path.read_bytes().decode() == before + own + after
    computer.correct(" red", " green")
    assert path.read_bytes().decode() == before + own.replace("red", "green") + after


@pytest.mark.parametrize("order", [("van", "shed", "kettle"), ("kettle", "van", "shed")])
def test_lines_return_to_their_places_in_any_order(computer, order):
    path = computer.notes()
    for word in ("shed", "van", "kettle"):
        computer.do("pause", word)
    assert path.read_text() == ""
    computer.mempane.restart()
    for word in order:
        computer.do("resume", word)
    assert path.read_text() == NOTES


def test_undo_takes_the_file_back_too(computer):
    path = computer.notes()
    for change in (
        lambda: computer.do("pause", "shed"),
        lambda: computer.do("archive", "shed"),
        lambda: computer.correct("tin", "slate"),
    ):
        reply = change()
        assert path.read_text() != NOTES
        computer.owner.undo(reply)
        assert path.read_text() == NOTES


def test_a_line_that_is_corrected_while_paused_returns_corrected(computer):
    path = computer.notes()
    computer.do("pause", "shed")
    computer.correct("tin", "slate")
    assert path.read_text() == VAN + KETTLE
    computer.do("resume", "shed")
    assert path.read_text() == NOTES.replace("tin", "slate")


def test_a_line_that_is_there_twice_leaves_twice(computer):
    other = put(computer.folder / "CLAUDE.md", SHED + VAN)
    path = computer.notes(NOTES + SHED)
    ids = [memory["id"] for memory in computer.memories("shed")]
    computer.call("memory.pause", ids=ids)
    assert (path.read_text(), other.read_text()) == (VAN + KETTLE, VAN)
    computer.call("memory.resume", ids=ids)
    assert (path.read_text(), other.read_text()) == (NOTES + SHED, SHED + VAN)


def test_the_difference_is_shown_first_and_printed(computer, mempane):
    path, shed = computer.instructions(), computer.memory("shed")["id"]
    [change] = computer.call("files.preview", method="memory.pause", params={"ids": [shed]})["items"]
    assert (change["path"], change["line"], change["removed"]) == (str(path), 2, [SHED.strip()])
    assert (path.read_text(), computer.memory("shed")["paused"]) == (NOTES, False)
    printed = mempane.run("edit", shed, "--text", "The shed has a slate roof.").stdout
    assert [word in printed for word in (str(path), "tin roof", "slate roof")] == [True] * 3


def test_permissions_and_links_stay(computer):
    real = put(computer.folder / "AGENTS.md", NOTES)
    real.chmod(0o640)
    link = computer.folder / "CLAUDE.md"
    link.symlink_to("AGENTS.md")
    twin = computer.home / "twin.md"
    twin.hardlink_to(put(computer.index, "- The gate is grey.\n- Tea is at four.\n"))
    computer.connect()
    computer.do("pause", "shed")
    computer.do("erase", "gate")
    assert (link.is_symlink(), link.read_text(), real.stat().st_mode & 0o777) == (True, VAN + KETTLE, 0o640)
    assert (twin.samefile(computer.index), twin.read_text()) == (True, "- Tea is at four.\n")


def test_a_topic_goes_with_its_line_in_the_index(computer):
    topic = put(computer.index.with_name("deploys.md"), TOPIC)
    index = computer.notes(VAN + POINTER + SHED)
    before = tree(index.parent)
    computer.do("pause", "Deploys")
    assert index.read_text() == VAN + SHED
    assert not topic.exists() or topic.read_text() == ""
    computer.do("resume", "Deploys")
    assert tree(index.parent) == before
    computer.correct("Fridays", "Mondays")
    assert index.read_text() == VAN + POINTER.replace("Fridays", "Mondays") + SHED
    assert topic.read_text().replace('"', "") == TOPIC.replace("Fridays", "Mondays")
    computer.do("erase", "Deploys")
    assert {name: own for name, own in tree(index.parent).items() if own} == {
        index.name: (VAN + SHED).encode()
    }


def test_no_copy_of_a_line_is_left(computer, mempane):
    paused, erased = made_up.marker(), made_up.marker()
    computer.notes(f"- The gate is {paused}.\n- The loft is {erased}.\n{VAN}")
    computer.do("pause", paused)
    assert all(" page " in place or " frame " in place for place in traces(mempane, paused))
    computer.do("erase", erased)
    computer.do("erase", paused)
    assert traces(mempane, paused, erased) == []


def test_what_was_written_a_moment_ago_is_not_overwritten(computer):
    path, shed = computer.notes(), computer.memory("shed")["id"]
    path.write_text("- Tea is at four.\n" + NOTES)
    append(path, "- The gate is grey.\n")
    computer.call("memory.pause", ids=[shed])
    assert path.read_text() == f"- Tea is at four.\n{VAN}{KETTLE}- The gate is grey.\n"


def test_a_read_only_file_refuses_each_change(computer):
    path = computer.notes()
    path.chmod(0o444)
    before = computer.memory("shed")
    for action in ("pause", "archive", "erase"):
        with fails("invalid", str(path), "managed_file_read_only"):
            computer.do(action, "shed")
    with fails("invalid", str(path), "managed_file_read_only"):
        computer.correct("tin", "slate")
    assert (computer.memory("shed"), path.read_text()) == (before, NOTES)
    path.chmod(0o644)
    computer.do("pause", "shed")
    assert path.read_text() == VAN + KETTLE


def test_a_vanished_file_refuses_a_change_and_is_not_made_again(computer):
    path, shed = computer.notes(), computer.memory("shed")["id"]
    away = path.rename(computer.home / "away.md")
    computer.sync()
    with fails("invalid", str(path), "managed_file_missing"):
        computer.correct("tin", "slate")
    with fails("invalid", str(path), "managed_file_missing"):
        computer.do("pause", "shed")
    assert (path.exists(), computer.memory("tin")["paused"]) == (False, False)
    away.rename(path)
    computer.sync()
    assert [memory["id"] for memory in computer.memories("shed", "active")] == [shed]


def test_a_file_in_another_encoding_is_left_alone(computer):
    content = "- The café opens at nine.\n".encode("cp1252")
    path = computer.notes(content)
    assert computer.files()[path]["problem"]["key"] == "managed_file_not_text"
    assert path.read_bytes() == content


def test_managing_changes_no_file_and_importing_manages_none(computer, mempane):
    managed, copied = put(computer.home / "a.md", VAN), put(computer.home / "b.md", SHED)
    os.utime(managed, (1e9, 1e9))
    mempane.run("files", "manage", managed, "-p", "shop")
    mempane.run("import", copied, "-p", "shop")
    computer.do("erase", "shed")
    assert (list(computer.files()), managed.stat().st_mtime, copied.read_text()) == ([managed], 1e9, SHED)
    assert computer.memory("van")["observed_at"].startswith("2001-")


def test_erasing_a_topic_takes_an_index_line_that_has_words_of_its_own(computer):
    put(computer.index.with_name("db.md"), "---\ntype: project\n---\nThe replica is called marmot.\n")
    index = computer.notes(VAN + "- [DB](db.md) — replica marmot, lags badly every night\n")
    computer.do("erase", "is called")
    assert (index.read_text(), computer.memories("marmot")) == (VAN, [])


def test_one_fact_in_two_clients_files_is_one_memory(computer):
    claude = put(computer.home / ".claude/CLAUDE.md", VAN)
    gemini = put(computer.home / ".gemini/GEMINI.md", f"## Gemini Added Memories\n{VAN}{SHED}")
    computer.connect()
    computer.connect("gemini")
    computer.do("erase", "van")
    assert "van" not in claude.read_text() + gemini.read_text()


def test_no_day_is_named_for_erasing_a_line_that_retention_spares(computer):
    computer.instructions(VAN)
    computer.notes(SHED)
    computer.call("project.update", project="shop", retention_days=3)
    assert ["purge_at" in computer.memory(word) for word in ("van", "shed")] == [False, True]


def test_the_list_says_that_a_repositorys_line_waits_to_be_confirmed(computer, mempane):
    computer.instructions(VAN)
    assert "until you `confirm` it" in mempane.run("list", "-p", "shop").stdout
    assert "napproved" in mempane.run("recall", "van", "-p", "shop", "--agent", "claude-code").stdout


@pytest.mark.parametrize(
    "twin", ["<!--\nThe kiln is hot\n-->\n", "# The kiln is hot\n"], ids=["comment", "heading"]
)
def test_a_paused_line_is_not_taken_for_markup_with_its_words(computer, twin):
    content = f"{VAN}\n{twin}\n- The kiln is hot\n"
    path = computer.notes(content)
    computer.do("pause", "kiln")
    assert path.read_text() == f"{VAN}\n{twin}\n"
    computer.call("memory.resume", ids=[memory["id"] for memory in computer.memories("kiln")])
    assert path.read_text() == content


def test_undoing_a_correction_gives_a_topic_its_description_back(computer):
    content = '---\nname: cache\ndescription: "How it is set up"\ntype: project\n---\nIt runs on Redis.\n'
    topic = put(computer.index.with_name("cache.md"), content)
    computer.notes()
    corrected = computer.owner.correct(computer.memory("Redis")["id"], text="There is no cache.")
    computer.call("change.undo", id=corrected["undo"])
    assert topic.read_text() == content
