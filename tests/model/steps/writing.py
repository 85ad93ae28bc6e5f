"""New memories, repeats and session notes, by the owner and by agents."""

from ..model import Fate
from ..view import people_of
from ..world import OWNER
from . import step

KEYS = ["door", "port", "graph:van"]
HOSTS = ["blog.example", "wiki.example"]
ORDER = "Always put {} on the top shelf"
SENTENCES = [
    "The shelf holds {}",
    "A crate of {} arrived for the shelf",
    "{} is the label on a shelf in the cellar",
    "Boxes marked {} fill one shelf",
    ORDER,
]
# An agent is told no more about what its grant hides, or what is not served.
OUT_OF_REACH = ("not_found", "denied")


def sentence(world, dice):
    text = dice.pick(SENTENCES).format(dice.word())
    if dice.chance(0.12) and world.model.names:
        text += f", said {world.model.names[dice.pick(world.model.names)][0]}"
    return text


def some_date(world, dice):
    return world.in_days(dice.pick([-2, 1, 3, 20, 500]))


def caller_for(world, dice, project):
    return dice.pick(
        [OWNER, *(agent for agent, grant in world.model.grants.items() if project in grant.projects)]
    )


def send(world, caller, project, text, date=None, origin=None, **fields):
    """Writes, and tells the model what the reply says was stored."""
    model, dated = world.model, {"expires_at": date.isoformat()} if date else {}
    may_fail = () if caller == OWNER and "derived_from" not in fields else OUT_OF_REACH
    written = world.do(
        "memory.write", by=caller, may_fail=may_fail, project=project, text=text, **dated, **fields
    )
    if not written or written["outcome"] == "refused":
        return None
    key = written["id"]
    is_paused = (
        model.paused or model.projects[project].paused or (caller != OWNER and model.grants[caller].paused)
    )
    assert not is_paused, "a write was taken during a pause"
    assert not model.blocks(text), "a write was taken that the policy blocks"
    if written["outcome"] == "duplicate":
        assert model.memories[key].fate is Fate.STORED, f"a write repeats what is not there: {key}"
        assert model.memories[key].text == text, f"a write repeats another text: {key}"
        model.memories[key].also_from.add(caller)
        model.memories[key].origin = None
    else:
        assert key not in model.memories, f"a new memory has an old id: {key}"
        parents = frozenset(fields.get("derived_from", ()))
        model.memories[key] = model.known(project, text, parents=parents, origin=origin)
        world.christen(key, "memory")
    model.memories[key].dates.add(date)
    model.memories[key].writers.add(caller)
    if caller == OWNER:
        model.permit([key], "confirmed", "let in")
    return written


@step(22)
def write(world, dice):
    project = dice.pick(world.model.projects)
    caller, text, fields = caller_for(world, dice, project), sentence(world, dice), {}
    grant = world.model.grants.get(caller)
    if dice.chance(0.45):
        fields["key"] = dice.pick(KEYS)
    if dice.chance(0.6):
        fields["category"] = dice.pick(
            (grant and grant.categories) or world.model.projects[project].categories
        )
    if dice.chance(0.25):
        fields["date"] = some_date(world, dice)
    if dice.chance(0.3) and world.view.people:
        fields["subjects"] = [person["id"] for person in dice.some(world.view.people.values(), 2)]
    if dice.chance(0.15):
        # An agent's procedure is held.
        fields["kind"] = dice.pick(["procedural", "episodic"])
    elif dice.chance(0.2):
        host = dice.pick(HOSTS)
        reference = f"{dice.pick(['https://', ''])}{host}/{world.number}"
        fields |= {"source": {"type": "external", "ref": reference}, "origin": host}
    elif dice.chance(0.3):
        fields["source"] = {"type": "user"}
    send(world, caller, project, text, **fields)


@step(3)
def give_an_order(world, dice):
    project = dice.pick(world.model.projects)
    caller = caller_for(world, dice, project)
    grant = world.model.grants.get(caller)
    fields = {"category": grant.categories[0]} if grant and grant.categories else {}
    if written := send(world, caller, project, ORDER.format(dice.word()), **fields):
        memory = world.ask("memory.get", id=written["id"])
        expected = (True, "active") if caller == OWNER else (False, "pending")
        assert (memory["rule"], memory["state"]) == expected, f"an order of {caller} is wrong: {memory}"


@step(5)
def derive(world, dice):
    sources = dice.some(world.view.having(state="active"), 2)
    project = sources[0]["project"]
    fields = {"derived_from": [source["id"] for source in sources], "source": {"type": "summary"}}
    send(world, caller_for(world, dice, project), project, sentence(world, dice), **fields)


@step(2)
def supersede(world, dice):
    old = dice.pick(world.view.having(state="active"))
    send(
        world,
        caller_for(world, dice, old["project"]),
        old["project"],
        sentence(world, dice),
        supersedes=old["id"],
    )


@step(5)
def repeat(world, dice):
    memory = dice.pick(world.view.memories.values())
    caller, fields = caller_for(world, dice, memory["project"]), {"subjects": sorted(people_of(memory))}
    if "key" in memory:
        fields["key"] = memory["key"]
    if dice.chance(0.3):
        fields["date"] = some_date(world, dice)
    if dice.chance(0.5):
        fields["source"] = {"type": "user"}
    if dice.chance(0.3):
        fields["tags"] = ["again"]
    written = send(world, caller, memory["project"], memory["text"], **fields)
    if written and caller == OWNER and "tags" in fields:
        assert "again" in world.ask("memory.get", id=written["id"])["tags"], "the owner's repeat lost its tag"


@step(2)
def note_in_a_session(world, dice):
    model, text = world.model, sentence(world, dice)
    agent = dice.pick(agent for agent, grant in model.grants.items() if not grant.person)
    project, name = dice.pick(model.grants[agent].projects), f"task {world.number}"
    if world.do("session.update", by=agent, project=project, session=name, note=text)["outcome"] == "stored":
        (key,) = world.look().sessions.keys() - world.view.sessions.keys()
        model.sessions[key] = model.known(project, text)
        world.christen(key, "session")
