"""The service is killed at a seeded moment of its work. Each test is one kill."""

import itertools
import os
import random
import shutil
import signal
import threading
import time
from contextlib import suppress

import pytest

from support import formats, made_up, store, wait_until
from support.everything import imported
from support.firm import Firm, opened, set_policy
from support.installation import is_running

SHELVES = 150


@pytest.fixture
def chance(request):
    return random.Random(request.node.name)


@pytest.fixture
def shelves(mempane, owner):
    """Memories that must outlast the kill. One more is erased after a backup, and must not return."""
    owner.call("project.update", project="shop", purpose="Support", legal_basis="Contract")
    ids = owner.store_many(f"Shelf {n} holds boxes" for n in range(SHELVES))
    erased = owner.store(f"The build is {(marker := made_up.marker())}")
    backup = owner.call("backup.create")["id"]
    assert store.traces(mempane, marker)
    owner.call("memory.erase", ids=[erased])
    yield backup
    assert set(ids) <= set(mempane.owner(project="shop").listed())
    assert mempane.json("verify")["ok"]
    mempane.stop()
    assert store.traces(mempane, marker) == []


def kill_during(mempane, chance, step):
    """Times one `step(n)`, repeats it, and kills the service within the next two. Returns the owner anew."""
    pid, started = mempane.status()["pid"], time.monotonic()
    step(0)
    delay = (time.monotonic() - started) * chance.uniform(0, 2)
    killer = threading.Timer(delay, os.kill, [pid, signal.SIGKILL])
    killer.start()
    with suppress(ConnectionError):
        for n in itertools.count(1):
            step(n)
    killer.join()
    wait_until(lambda: not is_running(pid))
    mempane.disconnect()
    return mempane.owner(project="shop")


def test_writes(mempane, agent, shelves, chance, seed):
    acknowledged = {}

    def write(n):
        texts = [f"Parcel {n}-{index} is packed" for index in range(30)]
        for text in texts[:10]:
            acknowledged[agent.store(text)] = text
        acknowledged.update(zip(agent.store_many(texts[10:]), texts[10:], strict=True))

    owner = kill_during(mempane, chance, write)
    found = {memory["id"]: memory["text"] for memory in owner.pages("memory.list", query="parcel")}
    assert acknowledged.items() <= found.items()
    logged = {memory for row in owner.pages("audit.list", agent=agent.id) for memory in row["memories"]}
    assert logged == set(found)


def test_imports(mempane, owner, shelves, chance, seed):
    started = []

    def notes(n):
        return {
            "project": "shop",
            "text": "".join(f"- Parcel {n}-{index} is packed\n" for index in range(300)),
        }

    def bring_in(n):
        started.append(n)
        assert imported(owner, **notes(n))["stored"] == 300

    owner = kill_during(mempane, chance, bring_in)
    assert len(owner.listed(query="parcel")) >= 300 * started[-1]
    assert imported(owner, **notes(started[-1]))["state"] == "done"
    assert len(owner.listed(query="parcel")) == 300 * len(started)


def test_erasures(mempane, owner, shelves, chance, seed):
    names, acknowledged = [made_up.marker() for _ in range(12)], []
    owner.store_many({"text": f"{name} has box {n}", "subjects": [name]} for name in names for n in range(20))
    owner.call("backup.create")

    def erase(n):
        if n < len(names):
            acknowledged.append(owner.call("subject.erase", subject=names[n])["receipt"])
        else:
            owner.call("service.status")

    owner = kill_during(mempane, chance, erase)
    early = len(owner.call("receipt.list")["items"])
    assert store.traces(mempane, *names[:early]) == [], "a receipt came before its erasure was complete"
    counts = [len(owner.listed(query=name)) for name in names]
    gone = counts.count(0)
    assert counts == [0] * gone + [20] * (len(names) - gone)
    wait_until(lambda: len(owner.call("receipt.list")["items"]) == gone)
    assert store.traces(mempane, *names[:gone]) == []
    assert all(owner.call("receipt.verify", receipt=receipt)["ok"] for receipt in acknowledged)


def test_key_rotation(mempane, owner, shelves, chance, seed):
    owner = kill_during(mempane, chance, lambda _: owner.call("key.rotate"))
    owner.call("backup.restore", id=shelves)


def test_restores(mempane, owner, shelves, chance, seed):
    owner.store_many(f"Parcel {n} is packed" for n in range(50))
    backups = [shelves, owner.call("backup.create")["id"]]
    owner = kill_during(mempane, chance, lambda n: owner.call("backup.restore", id=backups[n % 2]))
    assert len(owner.listed()) in [SHELVES, SHELVES + 50]


def test_the_first_start(mempane, new_mempane, chance, seed):
    started = time.monotonic()
    new_mempane().status()
    delay = (time.monotonic() - started) * chance.random()
    with mempane.spawn("serve") as service:
        time.sleep(delay)
        service.kill()
    mempane.owner(project="Personal").store("The cache is warm")
    assert mempane.json("verify")["ok"]


def test_the_migration(mempane, new_mempane, chance, seed):
    """From the store that the released version made."""

    def contents(installation):
        owner = installation.owner()
        lists = [owner.pages("memory.list", all_projects=True), owner.pages("session.list")]
        return [*lists, owner.pages("person.list"), owner.call("agent.list")]

    unharmed = new_mempane()
    for installation in [mempane, unharmed]:
        formats.prepare(installation)
        shutil.copyfile(formats.STORES / "format-1.db", installation.database)
    started = time.monotonic()
    unharmed.status()
    delay = (time.monotonic() - started) * chance.random()
    with mempane.spawn("serve") as service:
        time.sleep(delay)
        service.kill()
    assert contents(mempane) == contents(unharmed)
    assert mempane.json("verify")["ok"]


def test_changes_of_the_policy(mempane, owner, agent, shelves, chance, seed):
    def change(n):
        set_policy(mempane, blocked_words=["boxes"] if n % 2 else [])
        owner.call("policy.get")

    owner = kill_during(mempane, chance, change)
    served = owner.listed(filter={"served": True})
    assert len(served) == (0 if "boxes" in mempane.policy.read_text() else SHELVES)


def test_answers_to_an_erasure(mempane, owner, shelves, new_mempane, tmp_path, chance, seed):
    firm, names = Firm(new_mempane, tmp_path), [made_up.marker() for _ in range(6)]
    set_policy(mempane, office_key=firm.key)
    owner.store_many({"text": f"{name} has box {n}", "subjects": [name]} for name in names for n in range(5))
    asked = [firm.ask("erasure", name) for name in names]
    for request in asked:
        opened(owner, request, tmp_path)

    def answer(n):
        return firm.answer(mempane, asked[n]) if n < len(asked) else owner.call("service.status")

    kill_during(mempane, chance, answer)
    assert [firm.answer(mempane, request, again=True)["found"] for request in asked] == [5] * len(asked)
    assert store.traces(mempane, *names) == []
