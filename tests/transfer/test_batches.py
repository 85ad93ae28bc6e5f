"""Importing again, keeping in view, cancelling, undoing and crashing."""

from support import made_up, store, wait_until
from transfer.importing import counts, finished, json_lines

NOTES = "The van is red\nThe door is blue\nThe roof is flat\n"
MANY = 1500


def start_long_import(importer, lines=MANY):
    path = importer.save("many.txt", "".join(f"Item {n} is in stock\n" for n in range(lines)))
    return path, importer.owner.call("import.start", path=str(path), project="shop")["id"]


def test_the_same_file_twice_makes_no_copies(importer, subtests):
    for name, content in {
        "plain.txt": NOTES + "Always run the linter first\n",
        "states.csv": "text,state\nA shed,archived\nA barn,paused\nA hut,superseded\n",
        "expired.csv": "text,expires\nA tent,2020-01-01\n",
        "events.csv": "text,kind,date\nThe kiln broke,episodic,\nThe kiln was mended,episodic,2026-01-02\n",
        "keys.csv": "text,key\nThe fee is 5,fee\nThe fee is 6,fee\n",
    }.items():
        with subtests.test(name):
            path = importer.save(name, content)
            importer.run(path)
            before = importer.memories()
            assert counts(importer.run(path)).keys() == {"duplicate"}
            assert importer.memories() == before


def test_importing_again_respects_what_the_owner_did(importer, owner):
    content = NOTES + "The gate is shut\nAlways run the linter first\n"
    path = importer.save("a.txt", content)
    importer.run(path)
    van, door, roof, gate, _ = [memory["id"] for memory in importer.memories()]
    owner.correct(van, text="The van is green")
    assert owner.call("memory.details", id=van)["source_file"] == str(path)
    assert owner.call("memory.erase", ids=[door])["files"] == [str(path)]
    owner.call("memory.archive", ids=[roof])
    owner.call("memory.pause", ids=[gate])
    owner.decide(owner.pages("review.list")[0]["id"], "reject")
    assert path.read_text() == content
    before = importer.memories()
    importer.run(importer.save("a.txt", "Clay arrives weekly\n" + content))
    assert importer.memories()[:-1] == before
    assert importer.texts()[-1] == "Clay arrives weekly"
    assert owner.pages("review.list") == []


def test_an_erased_memory_leaves_the_reports_too(mempane, importer, owner):
    marker = made_up.marker()
    path = importer.save("a.txt", f"The van is {marker}")
    reports = [importer.run(path, dry_run=True), importer.run(path)]
    owner.call("memory.erase", ids=owner.listed())
    assert marker not in str(owner.call("import.status", id=reports[1]["id"]))
    assert store.traces(mempane, marker) == []


def test_a_folder_in_view_brings_news_through_the_gate_across_a_restart(mempane, importer):
    importer.save("notes/a.txt", NOTES)
    batch = importer.run(importer.folder / "notes", watch=True)["id"]
    mempane.restart()
    importer.save("notes/b.txt", f"Key {made_up.token()}\nAlways run the linter first\nClay arrives weekly\n")
    wait_until(lambda: "Clay arrives weekly" in importer.texts())
    assert [memory["state"] for memory in importer.memories()[3:]] == ["pending", "active"]
    owner = mempane.owner(project="shop")
    assert [(one["id"], one["memories"]) for one in owner.call("import.list")["items"]] == [(batch, 5)]
    owner.call("import.watch", id=batch, watch=False)
    assert not owner.call("import.list")["items"][0]["watched"]


def test_approval_in_the_preview_does_not_cover_later_procedures(importer):
    path = importer.save("CLAUDE.md", "- Always run the linter first\n")
    importer.run(path, watch=True, approve_procedures=True)
    importer.save("CLAUDE.md", "- Always run the linter first\n- Never squash commits\n")
    wait_until(lambda: len(importer.memories()) == 2)
    assert [memory["state"] for memory in importer.memories()] == ["active", "pending"]


def test_undo_takes_only_its_own_batch_and_can_be_redone(importer, owner):
    own = owner.store("The van is red")
    path = importer.save("a.txt", NOTES + "Always run the linter first\n")
    batch = importer.run(path, watch=True)["id"]
    preview = owner.call("import.undo", id=batch, dry_run=True)
    assert (preview["erased"], len(owner.listed())) == (3, 4)
    owner.call("import.undo", id=batch, expect=preview["preview"])
    assert (owner.listed(), owner.pages("review.list")) == ([own], [])
    assert not any(one["watched"] for one in owner.call("import.list")["items"])
    assert counts(importer.run(path)) == {"stored": 2, "duplicate": 1, "held": 1}


def test_undo_brings_back_what_the_import_replaced(importer, agent, owner):
    old = agent.store("The fee is 5", key="fee")
    batch = importer.run(importer.save("a.csv", "text,key\nThe fee is 6,fee\n"))["id"]
    owner.call("import.undo", id=batch)
    assert agent.listed() == [old]


def test_a_cancelled_import_counts_what_it_stored(importer, owner):
    _, batch = start_long_import(importer, 20 * MANY)
    owner.call("import.cancel", id=batch)
    report = finished(owner, batch)
    assert report["state"] == "cancelled"
    assert report["stored"] == len(owner.listed()) < 20 * MANY
    assert not any(one["finished"] for one in owner.call("import.list")["items"])


def test_agents_are_served_in_the_middle_of_a_chunk(importer, owner, agent):
    less_than_a_chunk = 900
    records = [{"memory": f"Shelf {n} holds boxes. " * 60} for n in range(less_than_a_chunk)]
    batch = owner.call(
        "import.start", path=str(importer.save("a.jsonl", json_lines(records))), project="shop"
    )
    assert wait_until(lambda: agent.call("memory.list", limit=1)["total"]) < less_than_a_chunk
    owner.call("import.cancel", id=batch["id"])


def test_a_crash_midway_loses_nothing_and_doubles_nothing(mempane, importer, owner):
    pid = mempane.status()["pid"]
    path, batch = start_long_import(importer)
    reported = wait_until(lambda: owner.call("import.status", id=batch)["stored"])
    mempane.kill(pid)
    report = mempane.json("import", path, "-p", "shop")
    assert report["duplicate"] >= reported
    assert len(importer.texts()) == len(set(importer.texts())) == MANY
    mempane.run("verify")


def test_an_erased_person_does_not_return_with_the_file(importer, owner):
    owner.call("project.update", project="shop", purpose="Support", legal_basis="Contract")
    path = importer.save("a.csv", "text,people\nPrefers calls,Ida Brandt\n")
    importer.run(path)
    owner.call("subject.erase", subject="Ida Brandt")
    importer.run(path)
    assert owner.listed() == owner.call("person.list")["items"] == []


def test_an_imported_graph_line_may_grow(importer):
    entity = {"type": "entity", "name": "Van", "entityType": "vehicle", "observations": ["Is red"]}
    importer.run(importer.save("memory.jsonl", json_lines([entity])))
    entity["observations"].insert(0, "Seats three")
    report = importer.run(importer.save("memory.jsonl", json_lines([entity])))
    assert counts(report) == {"stored": 1, "duplicate": 2}


def test_a_new_heading_doubles_nothing_and_undoes_nothing(importer, owner, agent):
    items = "".join(f"- {line}\n" for line in [*NOTES.splitlines(), "The gate is shut"])
    importer.run(importer.save("a.md", "# Notes\n" + items))
    van, door, roof, _ = [memory["id"] for memory in importer.memories()]
    owner.correct(van, text="The van is green")
    owner.call("memory.erase", ids=[door])
    owner.call("memory.pause", ids=[roof])
    assert counts(importer.run(importer.save("a.md", "# Notes\n## Yard\n" + items))) == {
        "stored": 1,
        "duplicate": 2,
        "refused": 1,
    }
    served = [memory["text"] for memory in agent.pages("memory.list")]
    assert served == ["Notes › Yard: The gate is shut", "The van is green"]


def test_a_changed_note_replaces_its_memory(importer, agent):
    for lines in ["It is red.", "It is red.\nIt is old.", "It is red.\nIt is new.", "It is red.\nIt is old."]:
        importer.run(importer.save("van.md", f"---\nname: Van\ntype: project\n---\n{lines}\n"))
        assert [memory["text"] for memory in agent.pages("memory.list")] == [f"Van: {lines}"]


def test_a_note_that_grows_does_not_bring_back_what_the_owner_took_away(importer, owner, agent):
    def grown(*lines):
        importer.run(importer.save("van.md", "---\nname: Van\ntype: project\n---\n" + "\n".join(lines)))
        return [memory["text"] for memory in agent.pages("memory.list")]

    grown("It is red.")
    owner.call("memory.erase", ids=agent.listed())
    assert grown("It is red.", "It seats three.") == ["Van: It seats three."]
    assert grown("It seats three.", "It is red.", "It is leased.") == ["Van: It seats three.\nIt is leased."]
    owner.correct(agent.listed()[0], text="The van is ours")
    assert grown("It seats three.", "It is red.", "It is leased.", "It is slow.") == [
        "Van: It is slow.",
        "The van is ours",
    ]


def test_a_changed_note_is_judged_whole(mempane, importer, owner):
    password = made_up.password()
    importer.run(importer.save("a.md", "The database password is\nkept in the vault."))
    owner.call("memory.erase", ids=owner.listed())
    assert counts(importer.run(importer.save("a.md", f"The database password is\n{password}"))) == {
        "refused": 1
    }
    assert store.traces(mempane, password) == []


def test_held_and_joined_notes_are_replaced_without_a_double(importer):
    order = "Never restart the replica, because\nit is fragile."
    importer.run(importer.save("a.md", f"{order}\n\nThe van is red.\n\nThe door is blue."))
    importer.run(importer.save("a.md", f"{order}\nIt is old.\n\nThe van is red.\nThe door is blue."))
    assert [(one["text"], one["state"]) for one in importer.memories() if one["state"] != "superseded"] == [
        (f"{order}\nIt is old.", "pending"),
        ("The van is red.\nThe door is blue.", "active"),
    ]


def test_an_export_into_its_own_store_is_already_there(mempane, importer, owner):
    owner.store_many({"text": f"The port is {port}", "key": "port"} for port in [81, 82])
    export = importer.save("all.json", mempane.run("export", "-p", "shop").stdout)
    assert counts(importer.run(export)) == {"duplicate": 2}


def test_one_line_under_two_headings_is_two_memories(importer):
    importer.run(importer.save("a.md", "# Shed\n- It is dry\n"))
    importer.run(importer.save("a.md", "# Barn\n- It is dry\n# Shed\n- It is dry\n"))
    assert [(one["text"], one["state"]) for one in importer.memories()] == [
        ("Shed: It is dry", "active"),
        ("Barn: It is dry", "active"),
    ]


def test_a_second_import_can_approve_the_procedures_of_the_first(importer):
    path = importer.save("a.txt", "Always run the linter first\n")
    assert [importer.run(path)["procedures"] for _ in range(2)] == [1, 1]
    importer.run(path, approve_procedures=True)
    assert [memory["state"] for memory in importer.memories()] == ["active"]
