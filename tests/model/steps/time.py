"""Days of running, breaks, wrong clocks and housekeeping."""

from datetime import timedelta

from .. import disk
from ..checks import assert_same
from ..view import moment
from . import step


def tidy(world, project):
    def named(chores, *actions):
        return {key for chore in chores["actions"] if chore["action"] in actions for key in chore["memories"]}

    before, preview = world.look(), world.do("rules.run", project=project, dry_run=True)
    assert world.look() == before, "the preview of housekeeping changed something"
    world.do("rules.run", project=project)
    now = world.look().memories
    assert_same(
        "what housekeeping erased", before.memories.keys() - now.keys(), named(preview, "delete", "purge")
    )
    archived = [
        key
        for key in now.keys() & before.memories
        if now[key]["state"] == "archived" != before.memories[key]["state"]
    ]
    assert_same("what housekeeping archived", archived, named(preview, "archive") & now.keys())


def move_clock(world, by, error=timedelta()):
    """Time passes `by` so much. The clock is put right, or else is wrong by `error`."""
    now = world.model.now - world.clock_error + by + error
    world.clock_error = error
    world.set_clock(now)


@step(2)
def run_housekeeping(world, dice):
    tidy(world, dice.pick(world.model.projects))


@step(3)
def days_pass(world, dice):
    model, days, was_right = world.model, dice.pick([1, 2, 4, 12, 33, 36]), not world.clock_error
    for _ in range(days):
        move_clock(world, timedelta(1))
        # It counts the day at once, where the timer would take two seconds.
        for project in model.projects:
            world.ask("rules.run", project=project)
    world.note(f"{days} days of running, until {model.now}")
    world.wait_for_housekeeping()
    # A date counts once, so one that a wrong clock has shown before holds a countdown up by a day.
    now, slack = world.look().memories, timedelta(1 + len(model.days) - len(set(model.days)))
    for key, memory in world.view.memories.items():
        purge_at = moment(memory.get("purge_at"))
        if was_right and purge_at and purge_at + slack < model.now and key in now:
            assert now[key]["state"] != memory["state"], f"an announced purge did not happen: {memory}"


@step(1)
def take_a_break(world, dice):
    disk.stop_and_search(world)
    move_clock(world, timedelta(dice.pick([3, 45, 100, 400])))
    world.note(f"start at {world.model.now}")
    world.wait_for_housekeeping()


@step(1.5)
def set_the_clock_wrong_or_right(world, dice):
    error = timedelta(0 if world.clock_error else dice.pick([-730, -40, 29, 45, 800]))
    move_clock(world, timedelta(), error)
    world.note(f"the clock is {error.days} days ahead, at {world.model.now}")
    world.wait_for_housekeeping()
