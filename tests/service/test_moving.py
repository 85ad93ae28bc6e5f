"""Memories go to another project, whose rules then apply to them."""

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


def everything(owner):
    questions = {(item["type"], item["project"], *item["memories"]) for item in owner.pages("review.list")}
    return owner.pages("memory.list", all_projects=True), questions


def test_it_keeps_all_but_its_project_and_is_served_only_there(owner, agent, lab):
    memory = agent.store("The van is blue.", tags=["fleet"], key="van", category="Fleet", session="morning")
    owner.correct(memory, text=VAN)
    owner.call("memory.make_rule", ids=[memory])
    before = owner.call("memory.details", id=memory)
    assert (agent.recalled("van"), lab.recalled("van")) == ([memory], [])
    assert owner.move(memory, to="lab")["ids"] == [memory]
    after = owner.call("memory.details", id=memory)
    assert after["memory"] == before["memory"] | {"project": lab.welcome["project"]}
    assert after["revisions"] == before["revisions"]
    assert (agent.recalled("van"), lab.recalled("van"), lab.delivered(profile=True)) == (
        [],
        [memory],
        [memory],
    )
    with fails("not_found"):
        agent.get(memory)
    assert owner.move(memory, to="lab")["changed"] == 0


def test_both_projects_logs_have_it(owner, agent):
    memory = agent.store(VAN)
    owner.move(memory, to="lab")
    for project in ["shop", "lab"]:
        assert [row["memories"] for row in owner.pages("audit.list", project=project, action="move")] == [
            [memory]
        ]


def test_only_the_owner_moves_and_only_what_is_named(mempane, owner, agent):
    memory = agent.store(VAN)
    with fails("denied"):
        mempane.agent("shop", "lab").move(memory, to="lab")
    with fails("not_found"):
        owner.move(memory, to="attic")
    with fails("invalid"):
        owner.call("memory.move", to="lab")
    assert (owner.move("mem_0", to="lab")["not_found"], agent.listed()) == (["mem_0"], [memory])


def test_it_is_a_repeat_in_its_new_project_and_none_in_the_old(owner, agent, lab):
    memory = agent.store(VAN)
    owner.move(memory, to="lab")
    assert lab.write(VAN)["id"] == memory != agent.store(VAN)


def test_its_earlier_values_and_its_key_go_with_it(owner, agent, lab):
    values = [agent.store(f"The fee is {n}.", key="fee") for n in [4, 5, 6]]
    assert set(owner.move(values[-1], to="lab")["ids"]) == set(values)
    newest = lab.store("The fee is 7.", key="fee")
    assert (lab.listed(), owner.listed(project="shop")) == ([newest], [])


@pytest.mark.parametrize("confirmed", ["the moved", "the other"])
@pytest.mark.parametrize("text", ["The fee is 5.", "The fee is 6."], ids=["a repeat", "another value"])
def test_of_two_with_one_text_or_key_the_confirmed_is_served_until_undo(owner, agent, lab, confirmed, text):
    key = {"key": "fee"} if "6" in text else {}
    both = {"the moved": agent.store("The fee is 5.", **key), "the other": lab.store(text, **key)}
    owner.call("memory.confirm", ids=[both[confirmed]])
    before = everything(owner)
    moved = owner.move(both["the moved"], to="lab")
    assert lab.recalled("fee") == [both[confirmed]]
    assert moved.get("still_out", []) == [both["the moved"]] * (confirmed == "the other")
    owner.undo(moved)
    assert everything(owner) == before
    assert (agent.recalled("fee"), lab.recalled("fee")) == ([both["the moved"]], [both["the other"]])


def test_every_state_stays_and_review_follows(calendar, owner, agent, lab):
    expired = agent.store("The shed is dry.")
    calendar.jump(91)
    paused, archived = agent.store_many(["Ink is black.", "Paper is white."])
    owner.call("memory.pause", ids=[paused])
    owner.call("memory.archive", ids=[archived])
    held = agent.write("Always wear goggles.")
    before = everything(owner)
    owner.undo(owner.move(expired, paused, archived, held["id"], to="lab"))
    assert everything(owner) == before
    owner.call("memory.move", project="shop", to="lab")
    assert (lab.listed(), owner.pages("review.list", project="shop")) == ([], [])
    [item] = owner.pages("review.list", project="lab")
    owner.decide(item["id"], "approve")
    assert lab.listed() == lab.delivered(profile=True) == [held["id"]]


def test_a_held_value_replaces_nothing_in_the_project_that_it_left(owner, agent, lab):
    old = owner.store("The fee is 5.", project="shop")
    held = agent.write("The fee is 6.", supersedes=old)
    owner.move(held["id"], to="lab")
    owner.decide(held["review"], "approve")
    assert (agent.listed(), lab.listed()) == ([old], [held["id"]])


def test_what_is_due_is_asked_in_each_project_for_its_own(calendar, owner):
    stays, goes = owner.store_many([VAN, "The shed is dry."], project="shop")
    calendar.jump(366)
    calendar.keep_house()
    owner.move(goes, to="lab")
    for project, memory in [("shop", stays), ("lab", goes)]:
        assert [item["memories"] for item in owner.pages("review.list", project=project)] == [[memory]]


def test_leaving_a_paused_project_does_not_start_its_service(owner, agent, lab):
    memory = agent.store(VAN)
    owner.call("project.pause", project="shop")
    moved = owner.move(memory, to="lab")
    assert lab.listed() == []
    owner.undo(moved)
    owner.call("project.resume", project="shop")
    assert agent.listed() == [memory]


@pytest.mark.parametrize(
    "block", [{"blocked_words": ["falcon"]}, {"blocked_sources": ["blog.example"]}], ids=str
)
def test_what_the_other_project_blocks_stops_the_whole_move(owner, agent, block):
    source = {"type": "external", "ref": "https://blog.example/a"}
    ids = [agent.store(VAN), agent.store("The falcon nests here.", source=source)]
    owner.call("project.update", project="lab", **block)
    before = everything(owner)
    with fails("invalid", ids[1], key="move_blocked"):
        owner.move(*ids, to="lab")
    assert (everything(owner), owner.pages("audit.list", action="move")) == (before, [])


def test_the_other_projects_lifetimes_apply(calendar, owner, agent):
    memory = agent.store(VAN)
    owner.call("project.update", project="lab", lifetimes={"inferred": 10})
    owner.move(memory, to="lab")
    assert calendar.in_days(owner.get(memory)["expires_at"]) == 10


def test_the_other_projects_retention_ends_service_at_once_and_erases_30_days_later(calendar, owner, lab):
    memory = owner.store(VAN, project="shop")
    owner.call("project.update", project="lab", retention_days=3)
    calendar.live(35)
    assert (owner.move(memory, to="lab")["still_out"], lab.listed()) == ([memory], [])
    assert calendar.in_days(owner.get(memory)["purge_at"]) in [29, 30]
    calendar.live(29)
    assert owner.listed(project="lab") == [memory]
    calendar.live(3)
    assert owner.listed(project="lab") == []


def test_undoing_a_move_takes_its_days_of_grace_back(calendar, owner):
    memory = owner.store(VAN, project="shop")
    for project in ("shop", "lab"):
        owner.call("project.update", project=project, retention_days=3)
    calendar.live(10)
    before = owner.get(memory)["purge_at"]
    owner.call("change.undo", id=owner.move(memory, to="lab")["undo"])
    assert owner.get(memory)["purge_at"] == before


def test_it_leaves_the_old_projects_retention_behind(calendar, owner, lab):
    memory = owner.store(VAN, project="shop")
    owner.call("project.update", project="shop", retention_days=3)
    calendar.jump(5)
    owner.move(memory, to="lab")
    assert (lab.listed(), "purge_at" in owner.get(memory)) == ([memory], False)


def test_its_person_goes_with_it_restricted_or_not(owner, lab):
    memory = owner.store("Likes tea.", project="shop", subjects=["Ada Quenby"])
    owner.call("subject.restrict", subject="Ada Quenby", restricted=True)
    owner.move(memory, to="lab")
    owner.call("project.delete", project="shop")
    assert lab.listed() == []
    owner.call("subject.restrict", subject="Ada Quenby", restricted=False)
    assert lab.listed(filter={"subject": "Ada Quenby"}) == [memory]


def test_erasing_its_source_still_takes_a_summary_that_has_moved(owner, agent):
    source = agent.store(VAN)
    summary = agent.store("In short, all is red.", source={"type": "summary"}, derived_from=[source])
    owner.move(summary, to="lab")
    assert set(owner.call("memory.erase", ids=[source])["ids"]) == {source, summary}


def test_undoing_its_import_finds_it(owner):
    batch = imported(owner, text=f"- {VAN}\n- The shed is dry.\n", project="shop")["id"]
    ids = owner.listed(project="shop")
    owner.move(ids[0], to="lab")
    assert set(owner.call("import.undo", id=batch)["ids"]) == set(ids)


def test_undo_is_refused_once_it_has_moved_on_or_its_project_is_gone(owner, agent):
    memory = agent.store(VAN)
    first, second = owner.move(memory, to="lab"), owner.move(memory, to="Personal")
    with fails("conflict"):
        owner.undo(first)
    owner.call("project.delete", project="lab")
    with fails("conflict"):
        owner.undo(second)
    assert owner.listed(project="Personal") == [memory]


def test_an_earlier_change_can_be_undone_after_it(owner, agent, lab):
    memory = agent.store(VAN)
    paused = owner.call("memory.pause", ids=[memory])
    owner.move(memory, to="lab")
    owner.undo(paused)
    assert (agent.listed(), lab.listed()) == ([], [memory])


def test_the_command(mempane, owner, agent, lab):
    ids = [agent.store(VAN), agent.store("The shed is dry."), agent.store("Ink is black.", category="Stock")]
    assert "Moved 2 memories" in mempane.run("move", *ids[:2], "--to", "lab").stdout
    assert agent.listed() == ids[2:]
    mempane.run("move", "--to", "lab", code=1)
    mempane.run("move", "-p", "shop", "--category", "Stock", "--to", "lab")
    assert set(lab.listed()) == set(ids)
    assert "Not found" in mempane.run("move", "mem_0", "--to", "shop", code=1).stdout
