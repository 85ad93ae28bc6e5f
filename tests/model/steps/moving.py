"""Memories go to another project, and projects are merged."""

from ..checks import assert_same
from . import step
from .undoing import undoable


def with_earlier_values(view, ids):
    found = set(ids)
    while more := {key for key, one in view.memories.items() if one.get("superseded_by") in found} - found:
        found |= more
    return found


@step(4)
@undoable
def move(world, dice):
    model, to = world.model, dice.pick(world.model.projects)
    ids = dice.some((key for key, memory in world.view.memories.items() if memory["project"] != to), 3)
    moved = world.do("memory.move", ids=ids, to=to)
    expected = {key for key in with_earlier_values(world.view, ids) if model.memories[key].project != to}
    assert_same("what a move took along", moved["ids"], expected)
    assert "undo" in moved, "a move has no undo"
    model.move(expected, to)
    return moved


@step(1)
def merge_projects(world, dice):
    """The second goes into the first, and a new one takes its place in the grants."""
    model = world.model
    kept, gone = model.projects
    params = {"from": gone, "into": kept}
    preview = world.do("project.merge", dry_run=True, **params)
    assert world.look() == world.view, "the preview of a merge changed something"
    merged = world.do("project.merge", **params)
    assert merged == preview, f"a merge is not as previewed: {merged}, not {preview}"
    assert merged["moved"] == len(world.view.having(project=gone)), f"a merge miscounts: {merged}"

    model.move([key for key, known in model.memories.items() if known.project == gone], kept)
    for thing in [*model.sessions.values(), *model.imports.values()]:
        thing.project = kept
    for backup in model.backups.values():
        for memory in backup.memories.values():
            memory["project"] = kept
    categories = {*model.projects[kept].categories, *model.projects.pop(gone).categories}
    model.projects[kept].categories = sorted(categories)

    new = world.add_project(f"lab{world.number}")
    for agent, grant in model.grants.items():
        if gone in grant.projects:
            grant.projects = [kept, new]
            world.do("agent.update", id=agent, projects=grant.projects)
