"""What the script that makes a store of a format shares with the test that opens it."""

import hashlib
import json

from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from .faketime import Clock
from .installation import REPOSITORY

STORES = REPOSITORY / "tests" / "stores"
MOMENT = "2026-01-05 12:00:00"
UNRECORDED = {"path", "source_file", "block"}
# Derived, so that no file holds anything that looks like a credential. These stores hold made-up words only.
KEY = hashlib.sha256(b"mempane test store").digest()


def prepare(mempane):
    """Gives an installation that has not started the key, and a clock that stands at `MOMENT`."""
    Clock(mempane, MOMENT)
    give_key(mempane)


def give_key(mempane):
    mempane.home.mkdir(mode=0o700)
    (mempane.home / "keystore.json").write_text(json.dumps({"keystore": "file"}))
    (mempane.home / "memory.key").write_text(KEY.hex())


def portable(value):
    """A reply without what depends on the machine or on chance."""
    if isinstance(value, dict):
        return {name: portable(part) for name, part in value.items() if name not in UNRECORDED}
    return [portable(part) for part in value] if isinstance(value, list) else value


def seal(token):
    return list(AESSIV(KEY).encrypt(token.encode(), None))


def unseal(numbers):
    return AESSIV(KEY).decrypt(bytes(numbers), None).decode()
