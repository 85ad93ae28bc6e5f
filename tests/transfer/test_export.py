"""Exports, and importing them again."""

import csv
import io
import json
import random

import pytest

from support import fails, instant
from transfer.importing import counts

FORMULAS = ["=1+1", "+49 is the prefix", "-5 is the low", "@home is a tag", '=HYPERLINK("x")', "'=quoted"]
WORDS = [
    "kiln",
    "Größe",
    "部署",
    "🙂",
    '"quoted"',
    "a,b;c",
    "back\\slash",
    "two\nlines",
    "# mark",
    "=sum",
    "tab\tbed",
]
LAWFUL = {"purpose": "Support", "legal_basis": "Contract"}


def test_no_cell_is_a_formula_and_the_text_comes_back(mempane, importer, owner):
    owner.store_many([{"text": text, "category": text, "tags": [text]} for text in FORMULAS])
    path = importer.folder / "out.csv"
    mempane.run("export", "-p", "shop", "--format", "csv", "-o", path)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))
    assert len(rows) == len(FORMULAS) + 1
    assert [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))] == []
    _, memories = importer.alone("again.csv", path.read_bytes())
    assert sorted(memory["text"] for memory in memories) == sorted(FORMULAS)


def test_an_export_holds_only_what_was_chosen_and_is_logged(mempane, owner, agent):
    names = ["shop", "shop-eu", "sh_p", "Shop%"]
    for name in names[1:]:
        owner.call("project.create", name=name)
    for n, name in enumerate(names):
        mempane.owner().store(f"Shelf {n} holds jars", project=name, tags=[f"t{n}"])

    def shelves(*arguments):
        content = mempane.run("export", *arguments).stdout
        return [n for n in range(4) if f"Shelf {n}" in content]

    for kind in ["json", "csv", "markdown"]:
        assert [shelves("-p", name, "--format", kind) for name in names] == [[0], [1], [2], [3]]
    assert shelves("--all-projects") == [0, 1, 2, 3]
    assert shelves("--all-projects", "--tag", "t2") == [2]
    assert len(mempane.owner().pages("audit.list", action="export", project="shop")) == 4
    with fails("denied"):
        agent.call("memory.export", format="json")


def test_a_newer_version_is_not_misread(importer, owner):
    owner.store("The van is red")
    export = json.loads(owner.call("memory.export", project="shop", format="json")["content"])
    assert export["version"] == 1
    report, memories = importer.alone("new.json", json.dumps(export | {"version": 2}))
    assert (memories, "version" in report["errors"][0]["message"]) == ([], True)


def fill(mempane, chance):
    owner, projects = mempane.owner(), ["shop", "Büro"]
    people = [
        {"external_id": f"c-{n}", "name": name} for n, name in enumerate(["Ida Roth", "Ida Roth", "Bo Li"])
    ]
    for project in projects:
        owner.call("project.create", name=project, **LAWFUL)
        writers, ids = [mempane.owner(project=project), mempane.agent(project)], []
        for n in range(30):
            options = {
                "source": {"type": chance.choice(["user", "inferred", "summary"]), "ref": f"wiki/{n}"},
                "kind": chance.choice(["semantic", "episodic"]),
                "subjects": chance.sample(people, chance.randint(1, 2)),
                "derived_from": chance.sample(ids, min(len(ids), 2)),
                "observed_at": instant(days=-chance.randint(1, 900)),
                "valid_until": instant(days=chance.randint(1, 900)),
                "expires_at": instant(days=chance.randint(1, 900)),
                "tags": ["a b", "ü"],
                "category": "Studio",
                "importance": 0.75,
                "key": f"key {n}",
            }
            fields = {name: value for name, value in options.items() if chance.random() < 0.4}
            text = f"Note {n} of {project}: " + " ".join(chance.choices(WORDS, k=4))
            ids.append(chance.choice(writers).store(text, **fields))
        owner.store(f"The newer note of {project}", project=project, supersedes=ids[0])
        owner.call("memory.pause", ids=chance.sample(ids, 3))
        owner.call("memory.archive", ids=chance.sample(ids, 3))


def portrait(mempane):
    """By text, all that must survive, with names in place of ids."""
    owner = mempane.owner()
    memories = owner.pages("memory.list", all_projects=True)
    names = {one["id"]: one["text"] for one in memories}
    names |= {one["id"]: one["name"] for one in owner.call("project.list")["items"]}
    plain = "source kind state paused tags category key importance created_at observed_at valid_until"
    return {
        one["text"]: {field: one.get(field) for field in plain.split()}
        | {
            "project": names[one["project"]],
            "people": sorted((person["external_id"], person["name"]) for person in one["subjects"]),
            "derived_from": sorted(names[source] for source in one["derived_from"]),
            "superseded_by": names.get(one.get("superseded_by")),
            # A lifetime starts anew, since importing is a use.
            "chosen_expiry": one.get("chosen_expiry"),
        }
        for one in memories
    }


@pytest.mark.parametrize("seed", range(3))
def test_export_then_import_into_an_empty_store_gives_the_same(new_mempane, tmp_path, seed):
    first, second, path = new_mempane(), new_mempane(), tmp_path / "all.json"
    fill(first, random.Random(seed))
    first.run("export", "--all-projects", "-o", path)
    for _ in range(2):
        assert second.json("import", path)["errors"] == []
        before, after = portrait(first), portrait(second)
        assert after.keys() == before.keys()
        changed = [
            (field, value, after[text][field]) for text in before for field, value in before[text].items()
        ]
        differences = [change for change in changed if change[1] != change[2]]
        assert not differences, {change[0]: change[1:] for change in differences}
        assert len(second.owner().listed(all_projects=True)) == len(before)


def test_a_markdown_export_comes_back_as_the_same_texts(mempane, importer, owner, agent):
    texts = [
        r"The build is in C:\work\out_dir",
        "The glob *.md and the name __init__ are [fine] (mostly)",
        "# is a comment, and <b> is a tag | `code` & more",
        "1. comes before 2.",
        "Two lines:\nthe second is short",
        "It ends like a note _(really)_",
    ]
    agent.store_many([{"text": text, "category": "Build"} for text in texts[:3]])
    owner.store_many(texts[3:])
    content = mempane.run("export", "-p", "shop", "--format", "markdown").stdout
    _, memories = importer.alone("again.md", content)
    assert sorted(memory["text"] for memory in memories) == sorted(texts)
    assert counts(importer.run(importer.folder / "again.md")) == {"duplicate": len(texts)}
