"""Corrections, and going back to a revision."""

from ..view import differences, people_of, stored_state
from ..world import OWNER
from . import step
from .undoing import undoable
from .writing import KEYS, OUT_OF_REACH, sentence, some_date


def some_fields(world, dice, memory):
    choices = {
        "text": lambda: sentence(world, dice),
        "tags": lambda: [f"tag{world.number}"],
        "category": lambda: dice.pick(world.model.projects[memory["project"]].categories),
        "key": lambda: dice.pick([*KEYS, None]),
        "subjects": lambda: [dice.pick(world.view.people)] if world.view.people and dice.chance(0.7) else [],
        "expires_at": lambda: some_date(world, dice),
    }
    names = {*dice.some(choices, 2), *(["text"] if dice.chance(0.4) else [])}
    fields = {name: choices[name]() for name in sorted(names)}
    if date := fields.get("expires_at"):
        world.model.memories[memory["id"]].dates.add(date)
        fields["expires_at"] = date.isoformat()
    return fields


def owner_rewords(world, memory, text):
    """What follows when the owner gives a memory another text, in whatever way."""
    model, key = world.model, memory["id"]
    model.reword(key, text)
    model.permit([key], "confirmed", "let in", "resumed")
    known = model.memories[key]
    if memory["state"] == "pending" and known.was_confirmed:
        # A restore has put it back into Review, and its history stays if that has an approved text.
        known.history.discard(memory["text"])
    elif memory["state"] == "pending":
        model.drop_text(key, memory["text"])
    known.was_confirmed = True
    model.proposals = {place: new for place, new in model.proposals.items() if place[0] != key or new is None}


def correct_as_owner(world, memory, fields):
    written = world.do("memory.correct", id=memory["id"], revision=memory["revision"], **fields)
    if written["outcome"] != "stored":
        return None
    if "text" in fields:
        owner_rewords(world, memory, fields["text"])
    world.model.memories[memory["id"]].writers.add(OWNER)
    return written


@step(9)
@undoable
def correct(world, dice):
    memory = dice.pick(world.view.memories.values())
    fields = some_fields(world, dice, memory)
    written = correct_as_owner(world, memory, fields)
    proposed = {
        item["proposed"]["text"] for item in world.view.items("edit") if memory["id"] in item["memories"]
    }
    erases_a_text = memory["state"] == "pending" or proposed - {memory["text"]}
    if written and "text" in fields:
        now = world.ask("memory.get", id=memory["id"])
        assert now["confirmed"], f"the owner's own text is not confirmed: {now}"
        assert "undo" in written or erases_a_text, "a correction has no undo"
    return written


@step(7)
def agent_edits(world, dice):
    model, memory = world.model, dice.pick(world.view.having(state="active"))
    agent = dice.pick(agent for agent, grant in model.grants.items() if memory["project"] in grant.projects)
    key, fields = memory["id"], some_fields(world, dice, memory)
    written = world.do(
        "memory.correct", by=agent, may_fail=OUT_OF_REACH, id=key, revision=memory["revision"], **fields
    )
    outcome = written and written["outcome"]
    if outcome in ("stored", "held"):
        model.memories[key].writers.add(agent)
        # Its newer edit may take the place of its older one.
        model.proposals.pop((key, agent), None)
    if outcome == "stored":
        assert not memory["confirmed"], "an agent changed what the owner confirmed"
        if "text" in fields:
            model.reword(key, fields["text"])
    if outcome == "held":
        model.proposals[key, agent] = fields.get("text")
        model.offer(key, fields.get("text", ""))


def restore(world, key, to):
    model, details = world.model, world.ask("memory.details", id=key)
    written = world.do("memory.restore", id=key, revision=details["memory"]["revision"], to=to)
    if written["outcome"] != "stored":
        return None
    text = next(revision["text"] for revision in details["revisions"] if revision["revision"] == to)
    if text != details["memory"]["text"]:
        model.reword(key, text)
        model.proposals = {
            place: new for place, new in model.proposals.items() if place[0] != key or new is None
        }
    model.permit(model.with_derived([key]), "resumed")
    model.permit([key] if model.memories[key].was_confirmed else [], "confirmed")
    return written


@step(3)
@undoable
def go_back_to_a_revision(world, dice):
    memory = dice.pick(one for one in world.view.memories.values() if one["revision"] > 1)
    earlier = world.ask("memory.details", id=memory["id"])["revisions"][1:]
    return restore(world, memory["id"], dice.pick(revision["revision"] for revision in earlier))


@step(3)
def correct_and_go_back(world, dice):
    def essentials(view):
        """Going back lifts no restriction, so a restricted person may stay tagged."""
        return {
            key: {
                name: one.get(name)
                for name in ("text", "confirmed", "rule", "trust", "paused", "key", "tags", "category")
            }
            | {"people": people_of(one) - world.model.restricted, "state": stored_state(one)}
            for key, one in view.memories.items()
        }

    # Two values that a grant left side by side do not both come back into force.
    paired = {key for item in world.view.items("contradiction") for key in item["memories"]}
    memory = dice.pick(world.view.having(state="active"))
    if not correct_as_owner(world, memory, some_fields(world, dice, memory)):
        return
    if memory["id"] in paired and "key" in memory:
        return
    if world.ask("memory.get", id=memory["id"])["revision"] == memory["revision"]:
        return
    if restore(world, memory["id"], memory["revision"]):
        changed = differences(essentials(world.view), essentials(world.look()))
        assert not changed, f"going back to a revision did not give the state before: {changed}"
