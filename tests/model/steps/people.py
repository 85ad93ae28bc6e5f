"""People's records: new ones, tagging, splitting, merging and restricting."""

from ..checks import assert_same
from ..view import people_of
from . import step


def add(world, person, name):
    world.model.names[person["id"]] = [name]
    world.christen(person["id"], "person")


def tagged(view, person):
    return {key for key, memory in view.memories.items() if person in people_of(memory)}


@step(4)
def add_a_person(world, dice):
    if len(world.model.names) < 4:
        name = dice.name()
        add(world, world.do("person.save", name=name), name)


@step(2)
def tag(world, dice):
    person, ids = dice.pick(world.model.names), dice.some(world.view.memories, 3)
    world.do("person.tag", id=person, memories=ids)
    expected = tagged(world.view, person) | (world.model.with_derived(ids) & world.view.memories.keys())
    assert_same("the memories about a person", tagged(world.look(), person), expected)


@step(2)
def split(world, dice):
    model = world.model
    person = dice.pick(person for person in model.names if tagged(world.view, person))
    ids, name = dice.some(tagged(world.view, person), 2), dice.name()
    new = world.do("person.split", id=person, memories=ids, name=name)
    add(world, new, name)
    model.splits.append({person, new["id"]})
    expected = model.with_derived(ids) & world.view.memories.keys()
    assert_same("the memories that a split moved", tagged(world.look(), new["id"]), expected)


@step(1.5)
def merge(world, dice):
    model, gone = world.model, dice.pick(world.model.names)
    kept = dice.pick(model.names.keys() - {gone})
    world.do("person.merge", into=kept, **{"from": gone})
    model.names[kept] += model.names.pop(gone)
    if gone in model.restricted:
        model.restricted = model.restricted - {gone} | {kept}
    for backup in model.backups.values():
        for memory in backup.memories.values():
            memory["subjects"] = [{"id": kept if one == gone else one} for one in people_of(memory)]
    lost = (tagged(world.view, gone) | tagged(world.view, kept)) - tagged(world.look(), kept)
    assert not lost, f"a merger lost tags: {lost}"


@step(2.5)
def restrict(world, dice):
    model = world.model
    person = dice.pick(model.restricted if model.restricted and dice.chance(0.6) else model.names)
    model.restricted ^= {person}
    world.do("subject.restrict", subject=person, restricted=person in model.restricted)
