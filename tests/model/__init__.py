"""Plays seeded, random sequences against the real service, and compares it with a model after each step.

| File | Job |
|---|---|
| `steps/` | What can happen. A step calls the service, and tells the model what must follow. |
| `checks.py` | What must hold after every step |
| `model.py`, `countdowns.py` | What must exist, what must be gone, and what time may erase |
| `world.py`, `view.py` | The installation with its clock and callers, and what the owner is shown |
| `play.py`, `dice.py` | From a seed to steps, and from a failure to the few steps that cause it |

To add a step or a check, write a function under `@step` or `@check`. `test_model.py` says how to run it long.
"""
