"""Undoing an import takes what it alone gave."""

import pytest

from support.everything import imported

SHARED, OWN = "The van is red", "Clay arrives weekly"


@pytest.fixture
def batch(importer):
    return importer.run(importer.save("a.txt", f"{SHARED}\n{OWN}\n"))["id"]


@pytest.mark.parametrize("giver", ["import", "owner", "agent"])
def test_what_somebody_else_also_gave_stays(importer, owner, agent, batch, giver):
    if giver == "import":
        importer.run(importer.save("b.txt", SHARED))
    else:
        {"owner": owner, "agent": agent}[giver].write(SHARED)
    preview = owner.call("import.undo", id=batch, dry_run=True)
    undone = owner.call("import.undo", id=batch, expect=preview["preview"])
    assert agent.texts() == [SHARED]
    assert [(reply["erased"], reply["kept"]) for reply in [preview, undone]] == [(1, 1)] * 2


@pytest.mark.parametrize("order", [1, -1], ids=["first first", "last first"])
def test_it_goes_with_the_last_import_that_gave_it(importer, owner, batch, order):
    first, last = [batch, importer.run(importer.save("b.txt", SHARED))["id"]][::order]
    owner.call("import.undo", id=first)
    assert SHARED in owner.texts()
    owner.call("import.undo", id=last)
    assert owner.texts() == []


def project_names(owner):
    return {project["name"] for project in owner.call("project.list")["items"]}


def test_the_projects_that_it_made_go_unless_they_are_in_use(mempane, importer, owner):
    owner = mempane.owner()
    owner.call("project.create", name="older")
    rows = "".join(f"The {name} shelf is full,{name}\n" for name in ["older", "idle", "written", "working"])
    batch = importer.run(importer.save("a.csv", "text,project\n" + rows), keep_projects=True)["id"]
    owner.store(SHARED, project="written")
    mempane.agent("working").call("session.update", session="glazing", note="It needs more quartz")
    preview = owner.call("import.undo", id=batch, dry_run=True)
    owner.call("import.undo", id=batch, expect=preview["preview"])
    assert project_names(owner) == {"Personal", "shop", "older", "written", "working"}
    assert preview["projects"] == ["idle"]


def test_a_found_folders_project_comes_and_goes_with_its_import(mempane, tmp_path):
    owner, before = mempane.owner(), project_names(mempane.owner())
    owner.store(SHARED, project="Personal")
    params = {"text": SHARED, "new_project": {"name": "site", "path": str(tmp_path)}}
    preview = imported(owner, **params, dry_run=True)
    assert (preview["stored"], preview["duplicate"], project_names(owner)) == (1, 0, before)
    batch = imported(owner, **params)["id"]
    assert owner.texts(project=owner.call("project.find", path=str(tmp_path))["id"]) == [SHARED]
    owner.call("import.undo", id=batch)
    assert project_names(owner) == before
