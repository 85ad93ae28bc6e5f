"""Taking an export to another store: everything by the owner's choice, and a restriction always."""

import json

import pytest

from support import fails, instant, made_up
from support.everything import imported

RULES = {
    "purpose": "Support",
    "legal_basis": "Contract",
    "lifetimes": {"inferred": 60},
    "retention_days": 3650,
    "allowed_sensitive": ["health"],
    "blocked_words": ["falcon"],
    "blocked_sources": ["spam.example"],
    "categories": [{"name": "Fleet", "keywords": ["van"]}],
    "forgetting": [{"fate": "archive", "category": "Fleet", "condition": "unused", "days": 400}],
}
KEPT = """kind state paused pinned source confirmed trust category tags key purpose importance created_at
observed_at valid_until expiry chosen_expiry review_at withheld"""


@pytest.fixture
def export(mempane, owner, agent, tmp_path):
    """The JSON export of a store in which the owner has decided many things."""
    owner.call("project.update", project="shop", **RULES)
    ada = owner.call("person.save", name="Ada Quenby", external_id="c-1", aliases=["ada@quenby.example"])[
        "id"
    ]
    owner.call("memory.pin", ids=[owner.store("Likes tea", subjects=[ada], purpose="Gifts")])
    owner.store("Prefers calls", subjects=["Bob Varnhagen"])
    owner.call("subject.restrict", subject="Bob Varnhagen", restricted=True)
    corrected = agent.store("The office is in Bonn")
    owner.correct(corrected, text="The office is in Kiel")
    agent.store("The team is by the sea", source={"type": "summary"}, derived_from=[corrected])
    agent.store_many({"text": f"The fee is {n}", "key": "fee"} for n in [5, 6])
    agent.store("The lift is broken", expires_at=instant(days=5))
    agent.store("Gears cost 2", source={"type": "external", "ref": "https://blog.example/a"})
    owner.store("The user has diabetes")
    owner.decide(agent.write("Run the linter first", kind="procedural")["review"], "approve")
    agent.write("Squash every commit", kind="procedural")
    for verb, text in [("pause", "Ink is black"), ("archive", "The van is red")]:
        owner.call(f"memory.{verb}", ids=[agent.store(text)])
    mempane.run("export", "--all-projects", "-o", tmp_path / "all.json")
    return tmp_path / "all.json"


def portrait(mempane):
    """All that a move keeps, with texts and names in place of ids."""
    owner = mempane.owner(project="shop")
    memories = {memory["id"]: memory for memory in owner.pages("memory.list")}
    project = owner.call("project.get")
    return {
        memory["text"]: {field: memory.get(field) for field in KEPT.split()}
        | {
            "people": [person["name"] for person in memory["subjects"]],
            "derived_from": [memories[source]["text"] for source in memory["derived_from"]],
            "superseded_by": memories.get(memory.get("superseded_by"), {}).get("text"),
            "history": [one["text"] for one in owner.call("memory.details", id=memory["id"])["revisions"]],
        }
        for memory in memories.values()
    } | {
        "project": [project.get(field) for field in ["purpose", "legal_basis", "rules"]],
        "people": {one["name"]: one | {"id": None} for one in owner.call("person.list")["items"]},
        "review": [item["proposed"]["text"] for item in owner.pages("review.list")],
        "served": mempane.agent("shop").texts(),
    }


def test_a_move_keeps_everything_and_doing_it_again_doubles_nothing(mempane, new_mempane, export):
    new, before = new_mempane(), portrait(mempane)
    for _ in range(2):
        assert new.json("import", export, "--keep-everything")["format"] == "mempane"
        assert portrait(new) == before
    assert new.json("verify")["ok"]


def test_its_preview_stores_nothing_and_its_undo_leaves_nothing(new_mempane, export):
    owner = new_mempane().owner()
    params = {"path": str(export), "project": "Personal", "keep_projects": True, "keep_everything": True}

    def contents():
        projects = [project["name"] for project in owner.call("project.list")["items"]]
        return projects, owner.texts(all_projects=True)

    preview = imported(owner, **params, dry_run=True)
    assert (contents(), owner.call("person.list")["items"]) == ((["Personal"], []), [])
    report = imported(owner, **params)
    assert (report["stored"], report["held"]) == (preview["stored"], preview["held"])
    owner.call("import.undo", id=report["id"])
    assert (contents(), owner.call("person.list")["items"]) == ((["Personal"], []), [])


def test_an_ordinary_import_gains_nothing_from_the_file(new_mempane, export):
    new = new_mempane()
    new.run("import", export)
    owner = new.owner(project="shop")
    assert owner.listed(filter={"confirmed": True}) == owner.listed(filter={"pinned": True}) == []
    owner.call("project.create", name="fresh")
    assert owner.call("project.get")["rules"] == new.owner(project="fresh").call("project.get")["rules"]
    assert new.agent("shop").call("memory.profile")["items"] == []


@pytest.mark.parametrize("options", [[], ["--keep-everything"]])
@pytest.mark.parametrize("name", ["Ada Quenby", "Bob Varnhagen"])
def test_an_older_export_does_not_bring_back_an_erased_person(mempane, owner, export, name, options):
    owner.call("subject.erase", subject=name)
    mempane.run("import", export, *options, code=None)
    assert name not in [person["name"] for person in owner.call("person.list")["items"]]


def test_a_move_lets_no_secret_in(new_mempane, export):
    new, secret = new_mempane(), made_up.token()
    export.write_text(export.read_text().replace("Bonn", secret).replace("is black", f"is {secret}"))
    new.run("import", export, "--keep-everything", code=None)
    exported = new.run("export", "--all-projects").stdout
    assert (secret in exported, "Likes tea" in exported) == (False, True)


def test_another_tools_file_cannot_be_kept_whole(importer, owner):
    claims = json.dumps([{"text": "The van is red", "confirmed": True, "pinned": True}])
    importer.mempane.run(
        "import", importer.save("a.json", claims), "-p", "shop", "--keep-everything", code=None
    )
    assert owner.listed(filter={"confirmed": True}) == owner.listed(filter={"pinned": True}) == []
    with fails("denied"):
        importer.mempane.agent("shop").call("import.start", text=claims, project="shop", keep_everything=True)


@pytest.mark.parametrize("name", ["all.json", "all.csv", "all.markdown"])
def test_a_restriction_travels_in_every_format(mempane, new_mempane, owner, tmp_path, name):
    owner.store("Prefers calls", subjects=["Bob Varnhagen"])
    owner.store_many(["Bob Varnhagen drives a van", "The door is blue"])
    owner.call("subject.restrict", subject="Bob Varnhagen", restricted=True)
    new, path = new_mempane(), tmp_path / name
    mempane.run("export", "-p", "shop", "--format", path.suffix[1:], "-o", path)
    new.run("project", "create", "shop", "--purpose", "Support", "--legal-basis", "Contract")
    new.run("import", path, "-p", "shop")
    agent = new.agent("shop")
    assert [text.endswith("The door is blue") for text in agent.texts()] == [True]
    assert agent.write("Bob Varnhagen likes tea")["outcome"] == "refused"
    new.run("person", "restrict", "Bob Varnhagen", "--lift")
    assert len(agent.texts()) == 3


def test_a_file_lifts_no_restriction(mempane, owner, agent, tmp_path):
    owner.store("Prefers calls", subjects=["Bob Varnhagen"])
    mempane.run("export", "-p", "shop", "-o", tmp_path / "all.json")
    owner.call("subject.restrict", subject="Bob Varnhagen", restricted=True)
    assert mempane.json("import", tmp_path / "all.json", "--keep-everything", code=None)["errors"] == []
    assert agent.listed() == []
