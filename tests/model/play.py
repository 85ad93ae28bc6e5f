"""From a seed to steps, and from a failure to the few steps that cause it."""

import random
import tempfile
import traceback
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from support.installation import installed

from . import disk
from .checks import CHECKS
from .dice import Dice, NothingToPickError
from .steps import STEPS, WEIGHTS
from .world import World

# How often each step did something, over all sequences.
PLAYED = Counter()


@dataclass
class Failure:
    # The line that failed, by which a shorter sequence is known to fail in the same way.
    place: tuple
    steps: list
    report: str


def plan(seed, length):
    """Numbered step names. Each seed favours some steps, so that rare ones meet each other."""
    chance, names = random.Random(seed), sorted(STEPS)
    weights = [WEIGHTS[name] * chance.choice([0.3, 1, 1, 3]) for name in names]
    return list(enumerate(["write"] * 6 + chance.choices(names, weights, k=length - 6), 1))


@contextmanager
def new_world():
    with tempfile.TemporaryDirectory() as folder, installed() as mempane:
        yield World(mempane, Path(folder).resolve())


def take(world, seed, number, name):
    # A new look, since the checks' reads have renewed what the agents were served.
    world.number, world.before = number, world.look()
    world.view = world.before
    world.model.may_gain.clear()
    world.log.append(f"{number} {name}")
    with suppress(NothingToPickError):
        STEPS[name](world, Dice(seed, number, world.label))
        PLAYED[name] += 1
    world.view = world.look()
    for person in world.view.people:
        world.christen(person, "person")
    for check in CHECKS:
        check(world)


def play(seed, steps):
    """Returns a `Failure`, or None."""
    with new_world() as world:
        try:
            for number, name in steps:
                take(world, seed, number, name)
            assert world.ask("store.verify")["ok"], "the store is not sound"
            disk.stop_and_search(world)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)[1:]
            place = tuple((frame.name, frame.lineno) for frame in frames[-3:])
            lines = [f"Seed {seed} failed.", *world.log, "".join(traceback.format_list(frames)) + repr(error)]
            played = [step for step in steps if step[0] <= world.number]
            return Failure(place, played, world.readable("\n".join(lines)))
    return None


def shrink(seed, failure):
    """Leaves out ever smaller runs of steps, for as long as the same line fails."""
    size = len(failure.steps)
    while size > 1:
        size = (size + 1) // 2
        for start in reversed(range(0, len(failure.steps), size)):
            shorter = play(seed, failure.steps[:start] + failure.steps[start + size :])
            if shorter and shorter.place == failure.place:
                failure = shorter
    return failure
