"""The store's files are deleted or destroyed."""

import pytest

from support import fails, made_up, store, wait_until

PATTERNS = ["memory.db*", "memory.db", "memory.db-wal"]


def delete(mempane, pattern):
    for path in mempane.home.glob(pattern):
        path.unlink()


@pytest.mark.parametrize("end", ["stop", "kill"])
@pytest.mark.parametrize("pattern", PATTERNS)
def test_files_deleted_under_the_service_lose_no_write(mempane, owner, pattern, end):
    ids = {owner.store("The cache is warm")}
    delete(mempane, pattern)
    ids.add(owner.store("The van is red"))
    getattr(mempane, end)()
    assert set(mempane.owner(project="shop").listed()) == ids
    assert mempane.json("verify")["ok"]


def test_they_are_written_back_while_nothing_happens(mempane, owner):
    memory = owner.store("The cache is warm")
    delete(mempane, "memory.db*")
    wait_until(mempane.database.exists)
    assert mempane.json("verify")["ok"]
    mempane.kill()
    assert mempane.owner(project="shop").listed() == [memory]


def destroy_and_restore(mempane, backup):
    """A crash leaves the service no time to scrub its backups."""
    mempane.kill()
    with mempane.database.open("r+b") as database:
        database.write(bytes(store.PAGE))
    delete(mempane, "memory.db-*")
    mempane.run("backup", "restore", backup, "--yes")
    assert mempane.json("verify")["ok"]
    return mempane.owner(project="shop")


@pytest.mark.parametrize("is_rotated", [False, True], ids=["same key", "new key"])
def test_erasures_and_revocations_outlast_a_destroyed_store(mempane, owner, agent, is_rotated):
    marker = made_up.marker()
    kept, erased = owner.store_many(["The cache is warm", f"The build is {marker}"])
    backup = owner.call("backup.create")["id"]
    if is_rotated:
        owner.call("key.rotate")
    owner.call("memory.erase", ids=[erased])
    owner.call("agent.revoke", id=agent.id)
    assert destroy_and_restore(mempane, backup).listed() == [kept]
    with fails("unauthenticated"):
        mempane.connect(agent.token)
    mempane.stop()
    assert store.traces(mempane, marker) == []


@pytest.mark.parametrize("stop", ["memory", "agent", "project", "everything", "person"])
def test_pauses_and_restrictions_outlast_a_destroyed_store(mempane, owner, agent, stop):
    memory = owner.store("Likes tea", subjects=["Ada Quenby"])
    backup = owner.call("backup.create")["id"]
    method, params = {
        "memory": ("memory.pause", {"ids": [memory]}),
        "agent": ("agent.pause", {"id": agent.id}),
        "project": ("project.pause", {"project": "shop"}),
        "everything": ("service.pause", {}),
        "person": ("subject.restrict", {"subject": "Ada Quenby", "restricted": True}),
    }[stop]
    owner.call(method, **params)
    assert destroy_and_restore(mempane, backup).listed() == [memory]
    assert mempane.connect(agent.token, project="shop").listed() == []


def test_a_pause_that_was_lifted_stays_lifted(mempane, owner, agent):
    memory = owner.store("The cache is warm")
    backup = owner.call("backup.create")["id"]
    for verb in ["pause", "resume"]:
        owner.call(f"memory.{verb}", ids=[memory])
        owner.call(f"agent.{verb}", id=agent.id)
    destroy_and_restore(mempane, backup)
    assert mempane.connect(agent.token, project="shop").listed() == [memory]


def test_a_memory_that_left_a_paused_project_stays_paused(mempane, owner):
    memory = owner.store("The van is red")
    owner.undo(owner.call("memory.pause", ids=[memory]))
    owner.call("project.pause", project="shop")
    owner.move(memory, to="Personal")
    owner = destroy_and_restore(mempane, owner.call("backup.create")["id"])
    assert owner.get(memory)["paused"]
