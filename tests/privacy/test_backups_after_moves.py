"""A restore leaves memories in the project that they went to, and erasures follow them in backups."""

import pytest

from support import made_up, store

VAN = "The van is red."
WAYS = {
    "move": lambda owner: owner.call("memory.move", project="shop", to="lab"),
    "merge": lambda owner: owner.merge("shop", "lab"),
}
each_way = pytest.mark.parametrize("go", WAYS.values(), ids=WAYS)
each_removal = pytest.mark.parametrize("removal", ["project.reset", "project.delete"])


@pytest.fixture
def owner(mempane, owner):
    """Reaches `shop` and `lab`, and has no default."""
    mempane.owner().call("project.create", name="lab")
    return mempane.owner()


def restore_in_place_of_the_store(mempane, backup):
    mempane.stop()
    mempane.database.write_bytes(bytes(store.PAGE))
    mempane.run("backup", "restore", backup, "--yes")


@each_way
def test_a_restore_gives_the_old_text_in_the_new_project(mempane, owner, agent, go):
    memory, held = agent.store(VAN, key="van"), agent.write("Always wear goggles.")["id"]
    backup, lab = owner.call("backup.create")["id"], mempane.agent("lab")
    go(owner)
    projects = [project["id"] for project in owner.call("project.list")["items"]]
    owner.correct(memory, text="The van is blue.")
    owner.call("backup.restore", id=backup)
    assert [project["id"] for project in owner.call("project.list")["items"]] == projects
    assert (lab.texts(), mempane.connect(agent.token).listed(all_projects=True)) == ([VAN], [])
    assert [item["memories"] for item in owner.pages("review.list", project="lab")] == [[held]]
    assert lab.write(VAN, key="van")["id"] == memory
    assert [lab.store("The van is green.", key="van")] == lab.listed()
    assert mempane.json("verify")["ok"]


@each_way
@pytest.mark.parametrize(
    "fields", [{}, {"text": "The van is blue.", "key": "van"}], ids=["a repeat", "a key"]
)
def test_a_restore_does_not_serve_both_of_two_that_met(mempane, owner, agent, go, fields):
    agent.store(VAN, key=fields.get("key"))
    confirmed = owner.store(**{"text": VAN} | fields, project="lab")
    backup = owner.call("backup.create")["id"]
    go(owner)
    owner.call("backup.restore", id=backup)
    assert mempane.agent("lab").listed() == [confirmed]


@each_way
def test_a_restore_does_not_serve_what_left_a_paused_project(mempane, owner, agent, go):
    agent.store(VAN)
    backup = owner.call("backup.create")["id"]
    owner.call("project.pause", project="shop")
    go(owner)
    owner.call("backup.restore", id=backup)
    assert mempane.agent("lab").listed() == []


@each_way
def test_after_a_restore_the_new_projects_retention_leaves_its_30_days(calendar, owner, go):
    memory = owner.store(VAN, project="shop")
    owner.call("project.update", project="lab", retention_days=3)
    calendar.live(35)
    backup = owner.call("backup.create")["id"]
    go(owner)
    owner.call("backup.restore", id=backup)
    calendar.live(2)
    assert owner.listed(project="lab", filter={"state": "expired"}) == [memory]


@each_removal
@pytest.mark.parametrize("is_lost", [False, True], ids=["into the store", "in place of it"])
def test_what_moved_out_outlives_its_old_project_in_a_backup(mempane, owner, agent, removal, is_lost):
    marker = made_up.marker()
    agent.store(f"The safe is behind {marker}.")
    moved = agent.store("Likes tea.", subjects=["Ada Quenby"], session="morning")
    backup = owner.call("backup.create")["id"]
    owner.call("project.create", name="loft")
    owner.move(moved, to="loft")
    assert owner.call(removal, project="shop")["erased"] == 1
    if is_lost:
        restore_in_place_of_the_store(mempane, backup)
    else:
        owner.call("backup.restore", id=backup)
    assert mempane.owner().listed(all_projects=True) == [moved]
    assert mempane.agent("loft").listed(filter={"subject": "Ada Quenby"}) == [moved]
    assert mempane.json("verify")["ok"]
    mempane.stop()
    assert store.traces(mempane, marker) == []


@each_way
@each_removal
def test_erasing_the_new_project_reaches_backups_from_before(mempane, owner, agent, go, removal):
    marker = made_up.marker()
    owner.correct(agent.store(f"The safe is behind {marker}."), text=VAN)
    backup = owner.call("backup.create")["id"]
    go(owner)
    owner.call(removal, project="lab")
    owner.call("backup.restore", id=backup)
    assert owner.listed(all_projects=True) == []
    mempane.stop()
    assert store.traces(mempane, marker) == []


def test_deleting_a_project_leaves_nothing_of_one_that_was_merged_into_it(mempane, calendar, owner, agent):
    purged, note, name = (made_up.marker() for _ in range(3))
    agent.store(f"The sale is {purged}.", expires_at=calendar.instant(days=1))
    owner.call("project.update", project="shop", name=name)
    owner.call("backup.create")
    calendar.live(33)
    agent.call("session.update", session="morning", note=f"Loaded {note}")
    owner.call("backup.create")
    assert (owner.listed(project=name), bool(store.traces(mempane, purged))) == ([], True)
    owner.merge(name, "lab")
    owner.call("project.delete", project="lab")
    mempane.stop()
    assert store.traces(mempane, purged, note, name) == []


def test_a_backup_from_between_a_move_and_its_undo_keeps_the_memory(mempane, owner, agent):
    memory = agent.store(VAN)
    moved = owner.move(memory, to="lab")
    backup = owner.call("backup.create")["id"]
    owner.undo(moved)
    owner.call("project.delete", project="lab")
    owner.call("backup.restore", id=backup)
    assert agent.listed() == [memory]


def test_a_backup_from_before_a_merge_replaces_a_lost_store(mempane, owner, agent):
    memory = agent.store(VAN)
    backup = owner.call("backup.create")["id"]
    owner.merge("shop", "lab")
    restore_in_place_of_the_store(mempane, backup)
    assert mempane.owner().listed(all_projects=True) == [memory]
    assert mempane.json("verify")["ok"]
