"""The owner changes how memories stand, and not what they say."""

from ..checks import assert_same
from . import step
from .undoing import undoable
from .writing import some_date

# For each method: the memories that it is mostly tried on, and what they may gain.
VERBS = {
    "pause": ({"paused": False}, []),
    "resume": ({"paused": True}, ["resumed"]),
    "pin": ({"pinned": False}, []),
    "unpin": ({"pinned": True}, []),
    "archive": ({"state": "active"}, []),
    "unarchive": ({"state": "archived"}, []),
    "confirm": ({"confirmed": False}, ["confirmed"]),
    "unconfirm": ({"confirmed": True}, []),
    "make_rule": ({"rule": False}, ["confirmed"]),
    "make_note": ({"rule": True}, []),
}


def change(world, method, memories, gains=(), **params):
    ids = [memory["id"] for memory in memories]
    changed = world.do(method, ids=ids, **params)
    assert "undo" in changed or not changed["changed"], f"a change has no undo: {method}"
    world.model.permit(ids, *gains)
    return changed


@step(13)
@undoable
def mark(world, dice):
    verb = dice.pick(verb for verb, (fitting, _) in VERBS.items() if world.view.having(**fitting))
    fitting, gains = VERBS[verb]
    memories = dice.some(world.view.having(**(fitting if dice.chance(0.8) else {})), 3)
    return change(world, f"memory.{verb}", memories, gains)


@step(4)
@undoable
def set_a_date(world, dice):
    memories = dice.some(world.view.memories.values(), 2)
    if dice.chance(0.2):
        return change(world, "memory.set_expiry", memories, ["confirmed"])
    date = some_date(world, dice)
    for memory in memories:
        world.model.memories[memory["id"]].dates.add(date)
    return change(world, "memory.set_expiry", memories, expires_at=date.isoformat())


@step(4)
@undoable
def renew(world, dice):
    memories = dice.some(world.view.having(state="expired"), 4)
    changed = change(world, "memory.renew", memories)
    out = [one["id"] for one in memories if world.ask("memory.get", id=one["id"])["state"] != "active"]
    assert_same("what a renewal says is still out", changed.get("still_out", []), out)
    return changed
