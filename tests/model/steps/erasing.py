"""Erasures. Each is previewed, and must then take exactly what the preview named and the model expects."""

from ..checks import assert_same
from ..model import Fate
from ..view import people_of
from ..world import OWNER
from . import step
from .writing import OUT_OF_REACH, send, sentence


def preview_and_erase(world, method, by=OWNER, **params):
    """Returns the preview. The caller tells the model."""
    preview = world.do(method, by=by, dry_run=True, **params)
    assert world.look() == world.view, f"a preview changed something: {method}"
    erased = world.do(method, by=by, expect=preview["preview"], **params)
    now = world.look()
    assert_same("what an erasure reported", erased["ids"], preview["ids"])
    assert_same(
        "what went, against its preview", world.view.memories.keys() - now.memories.keys(), preview["ids"]
    )
    assert preview["erased"] == len(preview["ids"]), f"a preview miscounts: {preview}"
    sessions = len(world.view.sessions.keys() - now.sessions.keys())
    assert preview.get("sessions", 0) == sessions, (
        f"a preview miscounts the sessions: {sessions} went, {preview}"
    )
    return preview


def expect_erased(world, preview, ids, fate=Fate.ERASED):
    model = world.model
    doomed = model.with_derived(ids)
    assert_same("what a preview names", preview["ids"], doomed & model.stored())
    model.remove(doomed if fate is Fate.ERASED else preview["ids"], fate)


@step(3)
def erase_memories(world, dice):
    ids = [memory["id"] for memory in dice.some(world.view.memories.values(), 2)]
    with_replaced = dice.chance(0.3)
    preview = preview_and_erase(world, "memory.erase", ids=ids, with_replaced=with_replaced)
    earlier = ids
    while with_replaced and earlier:
        earlier = [
            one["id"] for one in world.view.having(state="superseded") if one.get("superseded_by") in earlier
        ]
        earlier = [key for key in earlier if key not in ids]
        ids = ids + earlier
    expect_erased(world, preview, ids)


@step(1)
def erase_after_a_stale_preview(world, dice):
    memory = dice.pick(world.view.having(state="active"))
    preview = world.do("memory.erase", ids=[memory["id"]], dry_run=True)
    if send(world, OWNER, memory["project"], sentence(world, dice), derived_from=[memory["id"]]):
        erased = world.do(
            "memory.erase", ids=[memory["id"]], expect=preview["preview"], may_fail=["conflict"]
        )
        assert not erased, "more was erased than the preview named"


@step(3)
def agent_forgets(world, dice):
    model, agent = world.model, dice.pick(world.model.grants)
    key = dice.pick(world.view.having(author=agent) if dice.chance(0.6) else world.view.having())["id"]
    if not world.do("memory.erase", by=agent, ids=[key], dry_run=True, may_fail=OUT_OF_REACH):
        return
    preview = preview_and_erase(world, "memory.erase", by=agent, ids=[key])
    for memory in map(world.view.memories.get, preview["ids"]):
        assert memory["author"] == agent, f"an agent erased another's work: {memory}"
        is_guarded = memory["confirmed"] or memory["pinned"]
        assert not is_guarded, f"an agent erased what the owner kept: {memory}"
    if preview["ids"]:
        expect_erased(world, preview, [key], Fate.PURGED)
        for backup in model.backups.values():
            backup.doubtful |= set() if backup.manual else model.with_derived([key])


@step(1.5)
def erase_a_source(world, dice):
    model = world.model
    key = dice.pick(key for key in world.view.memories if model.memories[key].origin)
    origin = model.memories[key].origin
    groups = world.ask("memory.related", id=key)["groups"]
    group = next(group for group in groups if group["relation"] == "source")
    members = world.connection().listed(all_projects=True, filter=group["filter"])
    assert group["total"] == len(members), f"a source's count is not its rows: {group}"
    # A repeat may have changed a memory's source, and then the model does not know it.
    expected = [one for one in world.view.memories if model.memories[one].origin == origin]
    assert_same(
        "the memories of one source", (one for one in members if model.memories[one].origin), expected
    )
    preview = preview_and_erase(world, "memory.erase", all_projects=True, filter=group["filter"])
    expect_erased(world, preview, members)


@step(2)
def erase_a_person(world, dice):
    model, person = world.model, dice.pick(world.view.people)

    def is_about(memory):
        return person in people_of(memory) or model.mentions(person, memory["text"])

    preview = preview_and_erase(world, "subject.erase", subject=person)
    expect_erased(world, preview, [key for key, memory in world.view.memories.items() if is_about(memory)])
    sessions = [key for key, session in model.sessions.items() if model.mentions(person, session.text)]
    model.remove(sessions, Fate.ERASED)
    for key, known in model.memories.items():
        for text in [text for text in known.history if model.mentions(person, text)]:
            model.drop_text(key, text)
    for trace in preview["traces"]:
        # Earlier and proposed texts go if they were about the person at the time.
        if trace["holder"] in ("revision", "review") and trace["link"] != "weak":
            model.memories[trace["parent"]].history.discard(trace["text"])
    held = {
        (item["memories"][0], item["actor"])
        for item in world.view.items("edit")
        if is_about(item["proposed"])
    }
    model.proposals = {place: text for place, text in model.proposals.items() if place not in held}
    for backup in model.backups.values():
        theirs = {key for key, memory in backup.memories.items() if is_about(memory)}
        model.remove(model.with_derived(theirs - model.stored()) - model.stored(), Fate.ERASED)
        # One that is no longer about them stays, with whichever of its texts is left.
        backup.doubtful |= model.with_derived(theirs)
    for known in model.memories.values():
        if known.fate is not Fate.STORED:
            # Its history may be only in a backup, and may have been about them.
            known.history.clear()
    model.names.pop(person, None)
    model.restricted.discard(person)


@step(0.5)
def reset_a_project(world, dice):
    model, project = world.model, dice.pick(world.model.projects)
    preview = preview_and_erase(world, "project.reset", project=project)
    only_in_backups = {
        key for key, known in model.memories.items() if known.project == project
    } - model.stored()
    expect_erased(world, preview, [memory["id"] for memory in world.view.having(project=project)])
    sessions = [key for key in world.view.sessions if model.sessions[key].project == project]
    model.remove(sessions, Fate.ERASED)
    for backup in model.backups.values():
        was_in_it = {key for key, memory in backup.memories.items() if memory["project"] == project}
        backup.doubtful |= model.with_derived(only_in_backups | (was_in_it - model.stored()))
