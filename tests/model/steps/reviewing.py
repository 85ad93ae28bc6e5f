"""The owner's decisions in Review."""

from ..checks import assert_same
from ..view import rules_of
from . import step
from .editing import owner_rewords
from .undoing import undoable
from .writing import sentence


def decide(world, item, decision, **params):
    """None if the gate keeps the item open."""
    world.note(f"({world.label(item)}: {sorted(map(str, rules_of(item)))})")
    decided = world.do("review.decide", ids=[item["id"]], decision=decision, **params)
    assert not decided["not_found"], "a listed review item is not found"
    return None if decided["refused"] else decided


def erasing(world, decided, ids):
    assert "undo" not in decided, "a decision that erases offers an undo"
    world.model.erase(ids)


@step(6)
@undoable
def decide_on_a_write(world, dice):
    item, decision = (
        dice.pick(world.view.items("write", "conflict")),
        dice.pick(["approve", "reword", "reject"]),
    )
    key = item["memories"][0]
    params = {"text": sentence(world, dice)} if decision == "reword" else {}
    decided = decide(world, item, "reject" if decision == "reject" else "approve", **params)
    if not decided:
        return None
    if decision == "reject":
        return erasing(world, decided, [key])
    if decision == "reword":
        assert "undo" not in decided, "a decision that erases offers an undo"
        owner_rewords(world, world.view.memories[key], params["text"])
    world.model.permit([key], "confirmed", "let in")
    now = world.look().memories
    if decision == "approve" and now[key]["state"] == "active":
        active = {memory["id"] for memory in world.view.having(state="active")}
        replaced = {one for one in active if now[one]["state"] == "superseded"}
        assert_same("what an approval replaced", replaced, {old["id"] for old in item["current"]} & active)
    return decided


@step(4)
@undoable
def decide_on_an_edit(world, dice):
    model, item, decision = world.model, dice.pick(world.view.items("edit")), dice.pick(["approve", "reject"])
    memory, text = world.view.memories[item["memories"][0]], item["proposed"]["text"]
    key, rewords = memory["id"], text != memory["text"]
    expected = model.proposals.get((key, item["actor"]), text) or memory["text"]
    assert text == expected, f"a held edit shows another text than it proposed: {text!r}, not {expected!r}"
    if not (decided := decide(world, item, decision)):
        return None
    model.proposals.pop((key, item["actor"]), None)
    if decision == "approve":
        model.permit([key], "confirmed")
        if rewords:
            owner_rewords(world, memory, text)
    elif rewords and text not in model.memories[key].history:
        model.drop_text(key, text)
    return decided


@step(4)
@undoable
def decide_on_a_contradiction(world, dice):
    item = dice.pick(world.view.items("contradiction"))
    decision = dice.pick(["approve", "reject", *([] if "same_key" in rules_of(item) else ["keep_both"])])
    decided = decide(world, item, decision)
    if decision != "keep_both":
        now, dropped = world.look().memories, item["memories"][decision == "approve"]
        assert now[dropped]["state"] != "active", f"the value that was not kept is in force: {dropped}"
    return decided


@step(5)
@undoable
def decide_on_what_is_stored(world, dice):
    item = dice.pick(world.view.items("due", "recheck", "forget"))
    decision, ids, part = dice.pick(["approve", "reject", "archive"]), item["memories"], {}
    if item["type"] == "due" and (decision != "approve" or dice.chance(0.5)):
        ids = dice.some(ids, 2)
        part = {"memories": ids}
    if "about_others" in rules_of(item) and decision == "archive":
        decision = "approve"
    if not (decided := decide(world, item, decision, **part)):
        return None
    if decision == ("approve" if item["type"] == "forget" else "reject"):
        return erasing(world, decided, ids)
    if decision == "approve" and "about_others" not in rules_of(item):
        world.model.permit(ids, "confirmed", *(["resumed"] if item["type"] == "recheck" else []))
    return decided
