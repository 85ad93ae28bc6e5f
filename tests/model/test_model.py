"""The environment makes the run longer, or repeats a failure.

| Variable | Meaning |
|---|---|
| `MEMPANE_MODEL_SEEDS` | One seed such as `7`, or a range such as `100-199` |
| `MEMPANE_MODEL_STEPS` | How many steps each seed plays |
| `MEMPANE_MODEL_SHRINK` | If set, a failure is cut down to the steps that it needs. That takes minutes. |
"""

import os

import pytest

from model.play import plan, play, shrink

FIRST, _, LAST = os.environ.get("MEMPANE_MODEL_SEEDS", "1-3").partition("-")
LENGTH = int(os.environ.get("MEMPANE_MODEL_STEPS", "60"))


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_the_service_keeps_to_the_model(seed):
    failure = play(seed, plan(seed, LENGTH))
    if failure and os.environ.get("MEMPANE_MODEL_SHRINK"):
        failure = shrink(seed, failure)
    if failure:
        again = f"MEMPANE_MODEL_SEEDS={seed} MEMPANE_MODEL_STEPS={LENGTH} MEMPANE_MODEL_SHRINK=1"
        pytest.fail(
            f"{failure.report}\nTo find the steps that matter: {again} pytest tests/model", pytrace=False
        )
