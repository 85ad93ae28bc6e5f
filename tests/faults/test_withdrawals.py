"""Erasures, pauses, restrictions and revocations hold against those who are reading, and against a kill."""

import os
import random
import signal
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import pytest

from faults.readers import EVERYTHING, Readers
from support import made_up, store, wait_until
from support.installation import is_running


@dataclass
class Withdrawal:
    method: str
    params: dict
    # What is withdrawn: a memory with the marker in its text, or else a reader.
    memory: str | None = None
    marker: str | None = None
    reader: str | None = None

    @property
    def erases(self):
        return self.method.endswith("erase")

    def is_logged_by(self, row):
        if self.method == "subject.restrict":
            return row["action"] == "restrict" and row["target"] == self.params["subject"]
        if self.reader:
            return row["action"] == self.method.replace(".", "_") and row["target"] == self.reader
        return row["action"] == ("erase" if self.erases else "pause") and self.memory in row["memories"]

    def forbids(self, row, agents):
        if row["action"] not in ["read", "export"]:
            return False
        if self.reader:
            return row["actor"] == self.reader and (self.method == "agent.revoke" or bool(row["memories"]))
        return self.memory in row["memories"] and (self.erases or row["actor"] in agents)


@pytest.fixture
def chance(request):
    return random.Random(request.node.name)


@pytest.fixture
def readers(mempane, owner):
    owner.call("settings.update", daily_backups=0)
    return Readers(mempane)


@pytest.fixture
def withdrawals(owner, readers, chance):
    def of_memory(method):
        marker = made_up.marker()
        memory = owner.store(f"Parcel {marker} is packed")
        return Withdrawal(method, {"ids": [memory]}, memory, marker)

    def of_person(method, **params):
        marker = made_up.marker()
        memory = owner.store(f"Parcel {marker} is theirs", subjects=[marker])
        return Withdrawal(
            method, {"subject": owner.get(memory)["subjects"][0]["id"]} | params, memory, marker
        )

    def of_reader(method, reader):
        return Withdrawal(method, {"id": reader.id}, reader=reader.id)

    owner.store_many(f"Parcel {made_up.marker()} stays" for _ in range(15))
    planned = [
        *(of_memory(method) for method in ["memory.erase", "memory.pause"] * 2),
        of_person("subject.erase"),
        of_person("subject.erase"),
        of_person("subject.restrict", restricted=True),
        of_reader("agent.revoke", readers.agents[0]),
        of_reader("agent.pause", readers.agents[1]),
        of_reader("agent.revoke", readers.auditors[0]),
    ]
    owner.call("memory.pin", project="shop", query="parcel")
    assert {one.memory for one in planned if one.memory} <= set(readers.agents[2].recalled(**EVERYTHING))
    chance.shuffle(planned)
    return planned


def places_of(marker, databases, key):
    found = []
    for database in databases:
        # A backup can be finished or deleted meanwhile.
        with suppress(FileNotFoundError):
            found += [name for name, page in store.decrypted_pages(database, key) if marker.encode() in page]
    return found


def withdraw(mempane, key, readers, withdrawal):
    if withdrawal.method == "agent.revoke":
        readers.doomed.add(withdrawal.reader)
    reply = mempane.owner().call(withdrawal.method, **withdrawal.params)
    if withdrawal.reader:
        readers.shut_out.add(withdrawal.reader)
    else:
        (readers.erased if withdrawal.erases else readers.withheld).add(withdrawal.marker)
    if withdrawal.erases:
        assert places_of(withdrawal.marker, [mempane.database], key) == []
    if withdrawal.method == "subject.erase":
        assert "receipt" in reply
        backups = [*mempane.home.glob("backups/*.db"), *mempane.home.glob("backups/*.partial")]
        assert places_of(withdrawal.marker, backups, key) == []


def assert_all_holds(mempane, readers, done):
    log = mempane.owner().pages("audit.list")[::-1]
    agents = {agent.id for agent in readers.agents}
    for withdrawal in done:
        [place] = [place for place, row in enumerate(log) if withdrawal.is_logged_by(row)]
        assert [row for row in log[place:] if withdrawal.forbids(row, agents)] == [], withdrawal
    logged = Counter(row["actor"] for row in log if row["action"] in ["read", "export"] and row["memories"])
    assert readers.served <= logged, "a read was answered and not logged"

    agent = mempane.connect(readers.agents[2].token, project="shop")
    assert {one.memory for one in done}.isdisjoint(agent.recalled(**EVERYTHING))
    assert mempane.json("verify")["ok"]
    mempane.stop()
    assert store.traces(mempane, *readers.erased) == []


def test_nothing_withdrawn_gets_through(mempane, readers, withdrawals, chance, seed):
    key = mempane.key()
    with readers.running():
        for withdrawal in withdrawals:
            time.sleep(chance.uniform(0, 0.02))
            withdraw(mempane, key, readers, withdrawal)
            readers.wait_for_a_round()
    assert_all_holds(mempane, readers, withdrawals)


def test_nor_after_a_kill_in_the_middle_of_one(mempane, readers, withdrawals, chance, seed):
    key, pid = mempane.key(), mempane.status()["pid"]
    *done, interrupted = withdrawals[: chance.randint(3, 7)]
    with readers.running():
        for withdrawal in done:
            started = time.monotonic()
            withdraw(mempane, key, readers, withdrawal)
        delay = (time.monotonic() - started) * chance.random()
        readers.expect_a_kill()
        mempane.owner().send(interrupted.method, **interrupted.params)
        time.sleep(delay)
        os.kill(pid, signal.SIGKILL)
    wait_until(lambda: not is_running(pid))
    mempane.disconnect()
    if any(map(interrupted.is_logged_by, mempane.owner().pages("audit.list"))):
        done.append(interrupted)
        readers.erased |= {interrupted.marker} if interrupted.erases else set()
    assert_all_holds(mempane, readers, done)
