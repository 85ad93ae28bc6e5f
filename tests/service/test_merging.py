"""Two projects become one. In these tests `shop` goes, and `lab` stays."""

import pytest

from support import fails
from support.everything import imported

VAN = "The van is red."


@pytest.fixture
def owner(mempane, owner):
    """Reaches `shop` and `lab`, and has no default."""
    mempane.owner().call("project.create", name="lab")
    return mempane.owner()


@pytest.fixture
def lab(mempane, owner):
    """An agent of `lab`."""
    return mempane.agent("lab")


def names(owner):
    return sorted(project["name"] for project in owner.call("project.list")["items"])


def test_all_arrives_as_the_preview_said(mempane, owner, agent, lab):
    kept = [owner.store("Never push to main.", project="shop"), lab.store("The shed is dry.")]
    kept += owner.store_many([{"text": VAN}, {"text": "The fee is 5.", "key": "fee"}], project="lab")
    agent.store_many([{"text": VAN}, {"text": "The fee is 6.", "key": "fee"}])
    held = agent.write("Always wear goggles.")
    before = owner.pages("memory.list", all_projects=True)
    preview = owner.merge("shop", "lab", dry_run=True)
    assert (owner.pages("memory.list", all_projects=True), len(agent.listed())) == (before, 3)

    merged = owner.merge("shop", "lab")
    assert merged == preview
    assert (merged["moved"], merged["no_longer_served"], merged["project"]["memories"]) == (4, 2, 7)
    assert (names(owner), set(lab.listed()), lab.delivered(profile=True)) == (
        ["Personal", "lab"],
        set(kept),
        kept[:1],
    )
    assert held["review"] in [item["id"] for item in owner.pages("review.list", project="lab")]
    assert mempane.json("verify")["ok"]


def test_what_cannot_be_merged(mempane, owner, agent):
    with fails("invalid", key="merge_with_itself"):
        owner.merge("shop", "SHOP")
    with fails("invalid", key="personal_not_mergeable"):
        owner.merge("Personal", "shop")
    with fails("denied"):
        mempane.agent("shop", "lab").merge("shop", "lab")
    memory = agent.store("The falcon nests here.")
    owner.call("project.update", project="lab", blocked_words=["falcon"])
    with fails("invalid", memory, key="move_blocked"):
        owner.merge("shop", "lab")
    assert (names(owner), agent.listed()) == (["Personal", "lab", "shop"], [memory])


def test_it_widens_no_grant_unasked_and_names_who_is_cut_off(mempane, owner, agent, lab):
    lab.store("The shed is dry.")
    auditor, both = mempane.agent("shop", name="auditor", access="audit"), mempane.agent("shop", "lab")
    assert sorted(owner.merge("shop", "lab")["cut_off"]) == ["auditor", "coder"]
    for token in [agent.token, auditor.token]:
        assert mempane.connect(token).listed(all_projects=True) == []
    assert both.listed() == lab.listed()


def test_with_extended_grants_an_agent_goes_on_under_the_old_name_or_id(mempane, owner, agent, lab):
    ids = {agent.store(VAN), lab.store("The shed is dry.")}
    assert owner.merge("shop", "lab", extend_grants=True)["cut_off"] == []
    for project in ["shop", agent.welcome["project"], "lab"]:
        assert set(mempane.connect(agent.token, project=project).listed()) == ids
    with fails("not_found"):
        owner.call("project.delete", project="shop")


def test_a_connection_that_is_open_goes_on(owner, agent):
    memory = agent.store(VAN)
    owner.merge("shop", "lab", extend_grants=True)
    assert agent.recalled("van") == [memory]
    assert agent.store("The shed is dry.") in owner.listed(project="lab")


def test_sessions_go_on_and_two_of_one_name_are_both_kept(mempane, owner):
    agent = mempane.agent("shop", "lab")
    for project, session in [("shop", "glazing"), ("shop", "firing"), ("lab", "firing")]:
        agent.call("session.update", project=project, session=session, note=f"From {project}")
    owner.merge("shop", "lab")
    agent.call("session.update", session="glazing", note="Later")
    notes = [
        (one["name"], *(note["text"] for note in owner.call("session.get", id=one["id"])["notes"]))
        for one in owner.pages("session.list", project="lab")
    ]
    assert sorted(notes) == [
        ("firing", "From lab"),
        ("firing", "From shop"),
        ("glazing", "From shop", "Later"),
    ]


def test_what_was_erased_in_either_stays_out_also_after_a_second_merge(mempane, owner, agent, lab):
    texts = {agent: VAN, lab: "The shed is dry."}
    owner.call("memory.erase", ids=[writer.store(text) for writer, text in texts.items()])
    owner.merge("shop", "lab")
    owner.merge("lab", "Personal")
    writer = mempane.agent("Personal")
    assert "stored" not in [writer.write(text)["outcome"] for text in texts.values()]
    writer.store("Ink is black.")


def test_an_import_is_still_known_and_can_be_undone(owner, tmp_path):
    file = tmp_path / "notes.md"
    file.write_text(f"- {VAN}\n- The shed is dry.\n")
    batch = imported(owner, path=str(file), project="shop")["id"]
    owner.correct(owner.listed(project="shop", query="van")[0], text="The van is blue.")
    owner.merge("shop", "lab")
    imported(owner, path=str(file), project="lab")
    assert owner.texts(project="lab") == ["The shed is dry.", "The van is blue."]
    assert batch in [one["id"] for one in owner.call("import.list", project="lab")["items"]]


def test_undoing_the_import_that_made_the_other_project_leaves_what_was_merged(owner, agent):
    memory = agent.store(VAN)
    batch = imported(owner, text="- The loft is cold.", new_project={"name": "loft"})["id"]
    owner.merge("shop", "loft")
    owner.call("import.undo", id=batch)
    assert owner.listed(project="loft") == [memory]


def test_blocks_and_categories_add_up_and_other_rules_are_those_of_the_one_that_stays(owner, lab):
    fleet = {"name": "Fleet", "keywords": ["van"]}
    blocks = {"blocked_words": ["falcon"], "blocked_sources": ["spam.example"]}
    owner.call("project.update", project="shop", categories=[fleet], allowed_sensitive=["health"], **blocks)
    owner.call("project.update", project="lab", blocked_words=["heron"], retention_days=900)
    rules = owner.merge("shop", "lab")["project"]["rules"]
    assert (rules["retention_days"], rules["allowed_sensitive"], fleet in rules["categories"]) == (
        900,
        [],
        True,
    )
    outside = {"source": {"type": "external", "ref": "https://spam.example/a"}}
    for text, fields in [("The falcon nests.", {}), ("The heron nests.", {}), (VAN, outside)]:
        assert lab.write(text, **fields)["outcome"] == "refused", text


def test_what_is_past_the_other_retention_period_gets_its_30_days(calendar, owner, lab):
    memory = owner.store(VAN, project="shop")
    owner.call("project.update", project="lab", retention_days=3)
    calendar.live(35)
    assert (owner.merge("shop", "lab")["no_longer_served"], lab.listed()) == (1, [])
    calendar.live(29)
    assert owner.listed(project="lab", filter={"state": "expired"}) == [memory]


def test_what_was_in_a_paused_project_is_not_served(owner, agent, lab):
    agent.store(VAN)
    own = lab.store("The shed is dry.")
    owner.call("project.pause", project="shop")
    assert (owner.merge("shop", "lab")["moved"], lab.listed()) == (1, [own])


def test_the_log_of_the_one_that_stays_has_what_happened_in_both(owner, agent):
    memory = agent.store(VAN)
    owner.merge("shop", "lab")
    actions = {row["action"] for row in owner.pages("audit.list", project="lab", memory=memory)}
    assert actions == {"write", "move"}
    assert owner.pages("audit.list", project="lab", action="project_merge")


def test_each_folder_leads_to_the_one_project(mempane, owner, tmp_path):
    folders = {name: tmp_path / name for name in ["shop", "lab"]}
    for name, folder in folders.items():
        folder.mkdir()
        owner.call("project.link", project=name, path=str(folder))
    memory, token = owner.store(VAN, project="shop"), mempane.agent(folder=True).token
    project = owner.merge("shop", "lab")["project"]
    assert (project["path"], project["other_paths"]) == (str(folders["lab"]), [str(folders["shop"])])
    assert [mempane.connect(token, cwd=str(folder)).listed() for folder in folders.values()] == [[memory]] * 2
    with fails("conflict", key="folder_taken"):
        owner.call("project.create", name="again", path=str(folders["shop"]))


def test_the_command(mempane, owner, agent):
    memory = agent.store(VAN)
    preview = mempane.run("project", "merge", "shop", "lab", "--dry-run").stdout
    assert ("would move 1 memory" in preview, "coder" in preview, agent.listed()) == (True, True, [memory])
    assert "coder" not in mempane.run("project", "merge", "shop", "lab", "--grant").stdout
    assert mempane.connect(agent.token).listed(project="lab") == [memory]
