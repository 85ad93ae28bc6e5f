"""What can happen to a store. Every module here adds its steps."""

import importlib
import pkgutil

STEPS, WEIGHTS = {}, {}


def step(weight):
    """A step takes the world and its dice. `world.view` is the store as the step finds it."""

    def add(function):
        STEPS[function.__name__], WEIGHTS[function.__name__] = function, weight
        return function

    return add


for module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{module.name}")
