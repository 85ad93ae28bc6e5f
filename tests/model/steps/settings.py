"""Pauses, categories, lifetimes, retention and forgetting rules."""

from datetime import timedelta

from ..checks import assert_same
from . import step
from .time import tidy

CATEGORIES = ["Ops", "Billing", "Garden", "Travel", "Kitchen", "Legal", "Music"]


def switches(model):
    return [
        ("service", {}, model),
        *(("project", {"project": key}, project) for key, project in model.projects.items()),
        *(("agent", {"id": key}, grant) for key, grant in model.grants.items()),
    ]


@step(1.5)
def pause(world, dice):
    kind, params, paused = switches(world.model)[dice.pick(range(len(switches(world.model))))]
    world.do(f"{kind}.pause", **params)
    paused.paused = True


@step(5)
def resume(world, dice):
    for kind, params, paused in switches(world.model):
        if paused.paused:
            world.do(f"{kind}.resume", **params)
            paused.paused = False


@step(2)
def rename_a_category(world, dice):
    model, key = world.model, dice.pick(world.model.projects)
    project = model.projects[key]
    old = dice.pick(project.categories)
    new = dice.pick(set(CATEGORIES) - {old})
    # A grant must name both or neither. It may do so in any letter case.
    following = [
        (agent, grant)
        for agent, grant in model.grants.items()
        if key in grant.projects and {old, new} & set(grant.categories or ())
    ]
    for agent, grant in following:
        grant.categories = [old, new]
        world.do("agent.update", id=agent, categories=[old, new.lower()])
    if not world.do("category.rename", project=key, name=old, new_name=new, may_fail=["conflict"]):
        return
    for agent, grant in following:
        grant.categories = [new]
        world.do("agent.update", id=agent, categories=[new.lower()])
    project.categories = sorted({*project.categories, new} - {old})
    project.renames.append((old, new))
    for rule in project.forgetting:
        if rule.get("category") == old:
            rule["category"] = new
    expected = [one["id"] for name in (old, new) for one in world.view.having(project=key, category=name)]
    renamed = [one["id"] for one in world.look().having(project=key, category=new)]
    assert_same("the memories of a renamed category", renamed, expected)


@step(2)
def set_lifetimes(world, dice):
    key, days = dice.pick(world.model.projects), dice.pick([2, 10, 90, 400])
    lifetimes = dict.fromkeys(
        dice.some(["inferred", "user", "import", "summary", "external", "review"], 4), days
    )
    world.do("project.update", project=key, lifetimes=lifetimes)
    world.model.projects[key].lifetimes |= lifetimes


@step(1.5)
def set_retention(world, dice):
    model, key, days = world.model, dice.pick(world.model.projects), dice.pick([None, 3, 20, 60])
    project = model.projects[key]
    preview = world.do("project.update", project=key, retention_days=days, dry_run=True)
    assert world.look() == world.view, "the preview of a retention period changed something"
    world.do("project.update", project=key, retention_days=days)
    is_tighter = days and (project.retention is None or days < project.retention)
    project.retention = days
    if is_tighter:
        project.retention_set_on = model.today
        memories = [memory["id"] for memory in world.view.having(project=key)]
        expected = [one for one in memories if model.memories[one].written_at + timedelta(days) <= model.now]
        past = preview.get("past_retention")
        listed = world.connection().listed(project=key, filter=past["filter"]) if past else []
        assert_same("what is past a retention period", listed, expected)
        assert not past or past["count"] == len(expected), f"a retention period's preview miscounts: {past}"


@step(1.5)
def set_a_forgetting_rule(world, dice):
    key = dice.pick(world.model.projects)
    rule = {
        "fate": dice.pick(["archive", "delete"]),
        "condition": dice.pick(["older", "unused"]),
        "days": dice.pick([2, 25]),
        "ask": dice.chance(0.3),
    }
    if dice.chance(0.6):
        rule["category"] = dice.pick(world.model.projects[key].categories)
    rules = [rule] if dice.chance(0.75) else []
    world.do("project.update", project=key, forgetting=rules)
    world.model.projects[key].forgetting = rules
    tidy(world, key)
