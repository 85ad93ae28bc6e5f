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
        if change.before.memories[key]["project"] != change.after.memories[key]["project"]:
            world.model.move([key], change.before.memories[key]["project"])
        world.model.memories[key].used_at = None
        world.model.memories[key].was_confirmed |= change.after.memories[key]["confirmed"]
    world.model.permit(ids, "confirmed", "resumed")


def undo_at_once(world, change):
    world.do("change.undo", id=change.token)
    now = world.look()
    changed = differences(change.before.memories, now.memories)
    assert not changed, f"undo did not give the state before: {changed}"
    changed = change.before.questions() ^ now.questions()
    assert not changed, f"undo did not give the review items before: {changed}"
    take_back(world, change, differences(change.before.memories, change.after.memories))


def lasting(view):
    """By memory and field: what neither time nor a rename nor a merger changes."""
    names = ("project", "text", "confirmed", "rule", "paused", "pinned", "key", "tags", "chosen_expiry")
    fields = {(key, name): memory.get(name) for key, memory in view.memories.items() for name in names}
    return fields | {(key, "state"): stored_state(memory) for key, memory in view.memories.items()}


@step(4)
def undo_later(world, dice):
    """It takes back what the change did, and nothing that happened since. Or else it is refused."""
    change = dice.pick(world.changes[-4:])
    if not world.do("change.undo", id=change.token, may_fail=("conflict", "not_found")):
        assert world.look() == world.view, "an undo that was refused changed something"
        return
    world.changes.remove(change)
    before, after, since, now = map(lasting, (change.before, change.after, world.view, world.look()))
    for place in since:
        is_its_doing = before.get(place) != after.get(place)
        assert not is_its_doing or since[place] == after[place], f"undo overwrote a later change: {place}"
        expected = before[place] if is_its_doing else since[place]
        # What comes back may find its key taken, and one of the two gives way.
        gave_way = (expected, now[place]) == ("active", "superseded") and now[place[0], "key"]
        assert now[place] == expected or gave_way, (
            f"a later undo is wrong: {place} is {now[place]}, not {expected}"
        )
    take_back(
        world,
        change,
        differences(change.before.memories, change.after.memories).keys() & world.view.memories.keys(),
    )
