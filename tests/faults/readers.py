"""Agents, auditors and backups that read without a break, while the owner withdraws what they read."""

import itertools
import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from support import RpcError, wait_until

MARKER = re.compile(r"zq[a-z]{10}")
EVERYTHING = {"query": "parcel", "limit": 1000, "max_tokens": 200_000}
BACKUPS_KEPT = 2

AGENTS_READS = [
    lambda agent: agent.call("memory.recall", **EVERYTHING),
    lambda agent: agent.call("memory.list", limit=1000),
    lambda agent: agent.call("memory.profile", max_tokens=200_000),
]
AUDITORS_READS = [
    lambda auditor: auditor.call("memory.export", format="json"),
    lambda auditor: auditor.streamed("memory.export", format="csv"),
    lambda auditor: auditor.call("memory.list", limit=1000),
]


class Readers:
    """A withdrawal is added to its set once it is answered. No read that starts later may have it."""

    def __init__(self, mempane):
        self.agents = [mempane.agent("shop", access="read") for _ in range(3)]
        self.auditors = [mempane.agent("shop", access="audit") for _ in range(2)]
        self._archivist = mempane.owner(project="shop")
        # Markers that nobody gets, markers that no agent gets, and the ids of those who get nothing.
        self.erased, self.withheld, self.shut_out = set(), set(), set()
        # Those whose connection may end.
        self.doomed = set()
        # By reader, the replies that had a memory in them.
        self.served = Counter()
        self._rounds, self._running, self._is_over = Counter(), {}, False

    @contextmanager
    def running(self):
        with ThreadPoolExecutor(len(self.agents) + len(self.auditors) + 1) as pool:
            steps = {self._archivist: self._back_up} | dict.fromkeys(self.agents + self.auditors, self._read)
            self._running = {reader.id: pool.submit(self._repeat, reader, steps[reader]) for reader in steps}
            try:
                self.wait_for_a_round()
                yield
            finally:
                self._is_over = True
        for reading in self._running.values():
            reading.result()

    def wait_for_a_round(self):
        """Until each has begun and finished another read."""
        earlier = self._rounds.copy()
        for reader, reading in self._running.items():
            needed = earlier[reader] + (1 if reader == "owner" else 2)
            wait_until(lambda: reading.done() or self._rounds[reader] >= needed)  # noqa: B023
            if reading.done():
                reading.result()

    def expect_a_kill(self):
        self.doomed |= self._running.keys()

    def _repeat(self, reader, step):
        for number in itertools.takewhile(lambda _: not self._is_over, itertools.count()):
            try:
                step(reader, number)
            except (ConnectionError, json.JSONDecodeError):
                assert reader.id in self.doomed, "a connection was cut"
                return
            except RpcError as error:
                is_refused = error.code == "unauthenticated" and reader.id in self.doomed
                if not is_refused and error.typed["key"] != "export_outdated":
                    raise
            self._rounds[reader.id] += 1

    def _read(self, reader, number):
        is_agent, is_shut_out = reader in self.agents, reader.id in self.shut_out
        forbidden = self.erased | self.withheld if is_agent else self.erased.copy()
        reads = AGENTS_READS if is_agent else AUDITORS_READS
        found = set(MARKER.findall(json.dumps(reads[number % len(reads)](reader))))
        self.served[reader.id] += bool(found)
        assert not found & forbidden, f"read {number} of {reader.id} has what was withdrawn before it began"
        assert not (found and is_shut_out), f"{reader.id} was served after it was shut out"

    def _back_up(self, owner, _number):
        owner.call("backup.create")
        for backup in owner.call("backup.list")["items"][BACKUPS_KEPT:]:
            owner.call("backup.delete", id=backup["id"])
