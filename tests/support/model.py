"""The English model, which is downloaded once into `target/models`."""

import os

from .installation import REPOSITORY
from .waiting import wait_until

MODELS = REPOSITORY / "target" / "models"
NETWORK = ["HF_ENDPOINT", "SSL_CERT_FILE", "SSL_CERT_DIR"]


def environment():
    def is_needed(name):
        return name.upper().endswith("_PROXY") or name in NETWORK

    network = {name: value for name, value in os.environ.items() if is_needed(name)}
    return network | {"MEMPANE_MODELS": str(MODELS)}


def settled(mempane):
    """The owner's connection, once the model has loaded or failed and every vector is there."""
    owner = mempane.owner(project="shop")
    state = wait_until(lambda: {owner.call("model.status")["state"]} & {"ready", "failed"})
    wait_until(lambda: state == {"failed"} or owner.call("index.status")["pending"] == 0)
    return owner


def turn_on(mempane):
    mempane.run("model", "install", "english")
    return settled(mempane)
