"""A store of each format opens, and answers as it did when `make.py` made it."""

import json
import shutil

import pytest

from support import formats, store

# Later rules end these differently, and give Personal other topics, which `test_upgrade.py` checks.
RESTATED = {"format-1": {"expires_at", "purge_at", "dropped_at", "categories"}}


def without(names):
    return lambda fields: {name: value for name, value in fields.items() if name not in names}


def as_far_as(recorded, reply):
    """The reply without the fields that were added since the recording."""
    if isinstance(recorded, dict) and isinstance(reply, dict):
        return {name: as_far_as(part, reply.get(name)) for name, part in recorded.items()}
    if isinstance(recorded, list) and isinstance(reply, list) and len(recorded) == len(reply):
        return list(map(as_far_as, recorded, reply))
    return reply


@pytest.mark.parametrize("path", sorted(formats.STORES.glob("format-*.db")), ids=lambda path: path.stem)
def test_all_of_it_is_found(mempane, path):
    formats.prepare(mempane)
    shutil.copyfile(path, mempane.database)
    lines, hook = path.with_suffix(".jsonl").read_text().splitlines(), without(RESTATED.get(path.stem, ()))
    tokens, *answers = [json.loads(line, object_hook=hook) for line in lines]
    callers = {"owner": mempane.owner()}
    callers |= {role: mempane.connect(formats.unseal(token)) for role, token in tokens.items()}
    for role, method, params, recorded in answers:
        assert as_far_as(recorded, callers[role].call(method, **params)) == recorded, method
    assert mempane.json("verify")["ok"]


def test_the_current_format_has_a_store_with_the_same_tables(mempane, new_mempane):
    schema = "SELECT t.name, c.name FROM sqlite_schema t LEFT JOIN pragma_table_info(t.name) c ORDER BY 1, 2"
    mempane.status()
    with store.opened(mempane) as database:
        [(version,)] = database.execute("PRAGMA user_version")
        expected = database.execute(schema).fetchall()
    released = new_mempane()
    formats.prepare(released)
    shutil.copyfile(formats.STORES / f"format-{version}.db", released.database)
    with store.opened(released) as database:
        assert database.execute(schema).fetchall() == expected


def test_a_store_of_a_later_format_is_refused_untouched(mempane, owner):
    with store.opened(mempane) as database:
        database.execute("PRAGMA user_version = 999")
    mempane.stop()
    before = mempane.database.read_bytes()
    assert "newer" in mempane.run("list", code=1).stderr
    assert mempane.database.read_bytes() == before
