"""A store on which jobs take a while, and whose export is far larger than a connection's outbox."""

from contextlib import contextmanager

from . import made_up
from .jobs import job_of
from .waiting import wait_until

OUTBOX_BYTES = 8 << 20
# A quote is quick to write, and takes four bytes once it is escaped in an export and again in a part.
QUOTES = 60_000


class LargeStore:
    """The project `shop` has long memories, then many short ones, then the `last`, about `person`."""

    def __init__(self, mempane):
        self.mempane = mempane
        mempane.owner().call("settings.update", daily_backups=0)
        mempane.owner().call("project.create", name="shop", purpose="Support", legal_basis="Contract")
        owner = mempane.owner(project="shop")
        self._long = owner.store_many(f"Label {n} reads " + '"' * QUOTES for n in range(50))
        self._short = owner.store_many(f"Shelf {n} holds boxes" for n in range(1100))

    @contextmanager
    def lent(self):
        """Filling it takes seconds, so tests share it. Each gets a `last` of its own to change or erase."""
        owner, self.marker = self.mempane.owner(), made_up.marker()
        self.last = owner.store(
            f"The safe is behind {self.marker}", project="shop", subjects=[made_up.marker()]
        )
        self.person = owner.get(self.last)["subjects"][0]["id"]
        self.ids = [*self._long, *self._short, self.last]
        self._lent_at = owner.call("audit.list", limit=1)["items"][0]["at"]
        yield self
        self.mempane.disconnect()
        self.mempane.owner().call("memory.erase", ids=[self.last])

    def exported(self, actor):
        """The ids that the log has in this test's exports."""
        rows = self.mempane.owner().pages("audit.list", agent=actor, action="export", after=self._lent_at)
        return [memory for row in rows for memory in row["memories"]]

    def wait_for_full_outbox(self, actor):
        wait_until(lambda: 4 * QUOTES * len(set(self._long) & set(self.exported(actor))) >= OUTBOX_BYTES)

    def stall_export(self, reader):
        """Starts an export that cannot end until the reader takes its parts. Returns the job."""
        reader.send("memory.export", project="shop", format="json", stream=True)
        self.wait_for_full_outbox(reader.id)
        job = job_of(self.mempane, reader)
        assert job, "the export did not wait for its reader"
        return job
