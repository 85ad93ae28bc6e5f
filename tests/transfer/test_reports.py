"""An import's report says what is so, and keeps no text that has gone."""

import json
import re

import pytest

from support import made_up, wait_until
from transfer.importing import counts


def test_lines_that_were_purged_arrive_again(calendar, importer, owner):
    owner.call(
        "project.update", forgetting=[{"fate": "delete", "condition": "older", "days": 1}], project="shop"
    )
    path = importer.save("a.txt", "The van is red\nThe door is blue\n")
    importer.run(path)
    calendar.live(3)
    assert owner.listed() == []
    assert (counts(importer.run(path)), len(owner.listed())) == ({"stored": 2}, 2)


def test_lines_that_ran_out_are_served_once_they_are_imported_again(calendar, importer, agent):
    path = importer.save("a.txt", "The van is red\nThe door is blue\n")
    importer.run(path)
    calendar.jump(366)
    calendar.live(33)
    importer.run(path)
    assert agent.texts() == importer.owner.texts() == ["The door is blue", "The van is red"]


def test_a_line_that_the_owner_erased_is_not_called_already_there(importer, owner):
    path = importer.save("a.txt", "The van is red\nThe door is blue\n")
    importer.run(path)
    owner.call("memory.erase", ids=owner.listed(query="van"))
    for dry_run in [True, False]:
        assert counts(importer.run(path, dry_run=dry_run)) == {"duplicate": 1, "refused": 1}


def test_a_preview_keeps_no_text_of_an_erased_person(mempane, importer, owner):
    owner.store("Likes tea", subjects=["Ada Quenby"])
    preview = importer.run(importer.save("a.txt", "Ada Quenby drives a van\n"), dry_run=True)
    assert "Quenby" in json.dumps(preview)
    owner.call("subject.erase", subject="Ada Quenby")
    owner.send("import.status", id=preview["id"])
    assert "Quenby" not in json.dumps(owner.receive())


@pytest.mark.parametrize("way", ["rejected", "edited away", "project reset"])
def test_a_report_keeps_no_text_that_the_owner_removed(importer, owner, way):
    marker = made_up.marker()
    report = importer.run(importer.save("a.txt", f"Always run {marker} first\n"))
    [item] = owner.pages("review.list")
    ways = {
        "rejected": lambda: owner.decide(item["id"], "reject"),
        "edited away": lambda: owner.decide(item["id"], "approve", text="Always run the linter first"),
        "project reset": lambda: owner.call("project.reset", project="shop"),
    }
    ways[way]()
    owner.send("import.status", id=report["id"])
    assert marker not in json.dumps(owner.receive())


def test_an_import_that_a_crash_cut_off_says_what_it_stored_and_can_be_undone(mempane, importer, owner):
    pid = mempane.status()["pid"]
    path = importer.save("many.txt", "".join(f"Item {n} is in stock\n" for n in range(100_000)))
    batch = owner.call("import.start", path=str(path), project="shop")["id"]
    wait_until(lambda: owner.call("import.status", id=batch)["stored"])
    mempane.kill(pid)
    owner = mempane.owner(project="shop")
    report = owner.call("import.status", id=batch)
    assert (report["state"], report["stored"]) == ("failed", len(owner.listed()))
    assert owner.call("import.undo", id=batch)["erased"] == report["stored"] > 0


@pytest.mark.parametrize("dry_run", [True, False], ids=["preview", "import"])
def test_rows_that_agents_will_not_get_are_marked(importer, dry_run):
    rows = "A tent,2020-01-01,\nA shed,,archived\nA barn,,paused\nA hut,,\n"
    report = importer.run(importer.save("a.csv", "text,expires,state\n" + rows), dry_run=dry_run)
    assert [row.get("withheld") for row in report["rows"]] == ["expired", "archived", "paused", None]
    assert (report["stored"], report["withheld"]) == (4, 3)


def test_a_found_folder_is_previewed_against_its_own_project(mempane):
    folder = mempane.user_home / "site"
    notes = mempane.user_home / ".claude/projects" / re.sub("[^A-Za-z0-9]", "-", str(folder)) / "memory"
    for path in [folder, notes]:
        path.mkdir(parents=True)
    (notes / "MEMORY.md").write_text("- It is in Go\n")
    mempane.run("add", "It is in Go", "-p", "Personal")
    said = mempane.run("--json", "import", "--found", "--dry-run").stdout
    assert re.findall(r'"(stored|duplicate)": ?1', said) == ["stored"]
