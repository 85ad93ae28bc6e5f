"""`change.undo`, at once and after other steps."""

from dataclasses import dataclass
from functools import wraps

from ..view import View, differences, stored_state
from . import step


@dataclass
class Change:
    token: str
    number: int
    before: View
    after: View

    def __repr__(self):
        return f"change{self.number}"


def undoable(function):
    """For a step that returns a reply with `undo`. It is undone at once, or kept for `undo_later`."""

    @wraps(function)
    def play(world, dice):
        proposals = dict(world.model.proposals)
        reply = function(world, dice)
        if not (reply and "undo" in reply):
            return
        change = Change(reply["undo"], world.number, world.view, world.look())
        world.labels[change.token] = repr(change)
        if dice.chance(0.35):
            undo_at_once(world, change)
            world.model.proposals = proposals
        else:
            world.changes.append(change)

    return play


def take_back(world, change, ids):
    for key in ids:
        text = change.before.memories[key]["text"]
        if text != change.after.memories[key]["text"]:
            world.model.reword(key, text)
        world.model.memories[key].used_at = None
    world.model.permit(ids, "confirmed", "resumed")


def undo_at_once(world, change):
    world.do("change.undo", id=change.token)
    now = world.look()
    changed = differences(change.before.memories, now.memories)
    assert not changed, f"undo did not give the state before: {changed}"
    changed = change.before.questions() ^ now.questions()
    assert not changed, f"undo did not give the review items before: {changed}"
    take_back(world, change, differences(change.before.memories, change.after.memories))


def lasting(view, ids):
    """What neither time nor a rename nor a merger changes."""
    names = ("text", "confirmed", "paused", "pinned", "key", "tags", "chosen_expiry")
    return {
        key: {name: memory.get(name) for name in names} | {"state": stored_state(memory)}
        for key, memory in view.memories.items()
        if key in ids
    }


@step(4)
def undo_later(world, dice):
    change = dice.pick(world.changes[-4:])
    everything = change.before.memories
    ids = differences(lasting(change.before, everything), lasting(change.after, everything)).keys()
    if not world.do("change.undo", id=change.token, may_fail=("conflict", "not_found")):
        return
    world.changes.remove(change)
    since = differences(lasting(change.after, ids), lasting(world.view, ids))
    assert not since, f"undo overwrote a later change: {since}"
    changed = differences(lasting(change.before, ids), lasting(world.look(), ids))
    assert not changed, f"a later undo did not give the state before: {changed}"
    take_back(world, change, differences(change.before.memories, change.after.memories))
