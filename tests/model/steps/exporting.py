"""Exports in parts."""

import json

from ..checks import assert_same
from . import step


@step(1)
def stream_an_export(world, dice):
    name = dice.pick(["json", "csv", "markdown"])
    world.note(f"owner streams an export as {name}")
    streamed = world.connection().streamed("memory.export", all_projects=True, format=name)
    # The clock stands still, so even the time stamps are the same.
    assert streamed == world.ask("memory.export", all_projects=True, format=name), (
        "the parts are not the export"
    )
    assert world.look() == world.view, "an export changed something"
    if name == "json":
        exported = (memory["id"] for memory in json.loads(streamed["content"])["memories"])
        assert_same("the memories of an export", exported, world.model.stored())
