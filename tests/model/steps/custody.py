"""Backups, restores, restarts and crashes."""

from contextlib import suppress
from copy import deepcopy

from .. import disk
from ..checks import assert_same
from ..dice import NothingToPickError, words_in
from ..model import Backup, Fate
from ..view import differences, people_of
from . import step
from .erasing import erase_a_person, erase_memories
from .people import restrict
from .settings import pause

MOST_MANUAL = 3


def note_backup(world, key, manual):
    renames = {name: len(project.renames) for name, project in world.model.projects.items()}
    world.model.backups[key] = Backup(manual, deepcopy(world.view.memories), renames)
    world.labels[key] = f"{'manual' if manual else 'snapshot'}{world.number}"
    world.note(f"({key} is {world.labels[key]})")


def listed_backups(world):
    """Snapshots are dropped by age and number. Manual backups are not."""
    listed = {backup["id"]: backup["kind"] for backup in world.ask("backup.list")["items"]}
    for key in world.model.backups.keys() - listed.keys():
        assert not world.model.backups.pop(key).manual, f"a manual backup is gone: {key}"
    return listed


@step(3)
def back_up(world, dice):
    manual = [key for key, backup in world.model.backups.items() if backup.manual]
    if len(manual) == MOST_MANUAL:
        world.do("backup.delete", id=manual[0])
        del world.model.backups[manual[0]]
    note_backup(world, world.do("backup.create")["id"], manual=True)


def as_restored(model, backup, memory):
    fields = {name: memory.get(name) for name in ("text", "confirmed", "rule", "pinned", "key", "tags")}
    if model.memories[memory["id"]].was_moved:
        # The renames of several projects may apply to it.
        return fields
    category = memory.get("category")
    for old, new in model.projects[memory["project"]].renames[backup.renames[memory["project"]] :]:
        category = new if category == old else category
    return fields | {"category": category}


def assert_people_and_pauses_fit(world, then, now):
    was = world.view.memories.get(now["id"])
    if not was:
        return
    assert now["paused"] or not was["paused"], f"a restore lifted a pause: {now['id']}"
    lost = people_of(then) & people_of(was) - people_of(now)
    assert not lost, f"a restore took a person off a memory: {lost} off {now['id']}"
    for pair in world.model.splits:
        if pair <= people_of(now) and not world.model.restricts(now):
            assert pair <= people_of(then) or pair <= people_of(was), f"a restore undid a split: {now}"


@step(3)
def restore_a_backup(world, dice):
    model, earlier = world.model, listed_backups(world)
    chosen = dice.pick(model.backups)
    backup = model.backups[chosen]
    world.do("backup.restore", id=chosen)
    (snapshot,) = (
        key for key, kind in listed_backups(world).items() if kind == "snapshot" and key not in earlier
    )
    note_backup(world, snapshot, manual=False)

    view, returning = world.look(), (Fate.STORED, Fate.ROLLED_BACK, *([Fate.PURGED] if backup.manual else []))
    kept = {key: one for key, one in backup.memories.items() if model.memories[key].fate in returning}
    # The backup has lost a text that was erased. The memory was not, so it stays if it is in the store.
    scrubbed = {key for key, one in kept.items() if not words_in(one["text"]) <= model.memories[key].words}
    unsure = scrubbed | backup.doubtful
    expected = kept.keys() - (unsure - model.stored() - view.memories.keys())
    assert_same("the memories after a restore", view.memories, expected)
    then = {key: as_restored(model, backup, kept[key]) for key in expected - unsure}
    changed = differences(
        then, {key: {name: view.memories[key].get(name) for name in then[key]} for key in then}
    )
    assert not changed, f"a restore did not give what the backup had: {changed}"

    model.remove(model.stored() - expected, Fate.ROLLED_BACK)
    for key in expected:
        known, memory = model.memories[key], view.memories[key]
        assert_people_and_pauses_fit(world, kept[key], memory)
        if known.fate is not Fate.STORED:
            known.history.clear()
            known.project = kept[key]["project"]
        if known.fate is Fate.PURGED:
            for other in model.backups.values():
                other.doubtful |= set() if other.manual or other is backup else {key}
        if known.fate is Fate.STORED and known.text != memory["text"]:
            model.reword(key, memory["text"])
        known.text, known.fate, known.used_at = memory["text"], Fate.STORED, None
        known.also_from = {None} if known.also_from else set()
    model.proposals = {}
    model.permit(expected, "confirmed", "let in")


@step(2)
def restart(world, dice):
    if dice.chance(0.4):
        world.stop(kill=True)
    else:
        disk.stop_and_search(world)
    now = world.look()
    changed = differences(world.view.memories, now.memories, ignoring=set())
    assert not changed, f"a restart changed memories: {changed}"
    assert now.questions() == world.view.questions(), "a restart changed the review items"


@step(1)
def lose_the_store(world, dice):
    """What the owner erased, paused or restricted after the last backup holds without the store."""
    backup = world.do("backup.create")["id"]
    for order in dice.some([erase_memories, erase_a_person, pause, restrict], 2):
        with suppress(NothingToPickError):
            order(world, dice)
        world.view = world.look()
    world.stop(kill=True)
    for suffix in ("", "-wal", "-shm"):
        world.mempane.database.with_name(f"memory.db{suffix}").unlink(missing_ok=True)
    world.note("the store is deleted, and the backup restored")
    world.mempane.run("backup", "restore", backup, "--yes")
    world.do("backup.delete", id=backup)
    world.wait_for_housekeeping()
