"""On a full disk only new writes fail."""

import resource
import subprocess
from types import SimpleNamespace

import pytest

from support import fails

ROOM = 1_000_000


def fill(owner):
    """Writes ever smaller texts, until none fits."""
    for words in [4000, 400, 1]:
        with fails("storage", "disk"):
            for n in range(5000):
                owner.store(f"Shelf {n} of {words} holds {'boxes ' * words}")


@pytest.fixture
def full(mempane, owner, agent):
    """What was made while there was room."""
    made = SimpleNamespace(memory=owner.store("The van is red"), backup=owner.call("backup.create")["id"])
    pid = mempane.status()["pid"]
    _, most = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (ROOM, most))
    fill(owner)
    yield made
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (most, most))
    owner.store("There is room again")
    assert mempane.json("verify")["ok"]


def test_agents_are_still_served(mempane, agent, full):
    for _ in range(30):
        assert agent.recalled("van") == [full.memory]
    assert mempane.connect(agent.token, project="shop").get(full.memory)["text"] == "The van is red"


def test_the_owner_can_still_export(mempane, full):
    assert "The van is red" in mempane.run("export", "-p", "shop").stdout


def test_the_owner_can_still_pause_erase_and_revoke(mempane, owner, agent, full):
    owner.call("memory.pause", ids=[full.memory])
    assert agent.recalled("van") == []
    owner.call("service.pause")
    owner.call("service.resume")
    assert owner.call("memory.erase", ids=[full.memory])["erased"] == 1
    owner.call("agent.revoke", id=agent.id)
    with fails("unauthenticated"):
        mempane.connect(agent.token)


def test_the_owner_can_still_delete_a_backup(mempane, owner, full):
    mempane.run("backup", "delete", full.backup)
    assert full.backup not in [backup["id"] for backup in owner.call("backup.list")["items"]]


@pytest.fixture
def small_disk(tmp_path):
    """Unlike a limit on a file's size, it gives back the room of what is deleted."""
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=6m", "tmpfs", disk]).returncode:
        pytest.skip("this user may not mount a disk")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_an_erasure_that_is_larger_than_the_room_left_goes_in_parts(small_disk, new_mempane):
    mempane = new_mempane(data=small_disk / "data")
    owner = mempane.owner(project="Personal")
    with fails("storage", "disk"):
        for n in range(5000):
            owner.store(f"Shelf {n} holds {'boxes ' * 4000}")
    stored = len(owner.listed())
    assert owner.call("project.reset", project="Personal")["erased"] == stored > 0
    assert owner.listed() == []
    owner.call("service.pause")
    assert mempane.json("verify")["ok"]
