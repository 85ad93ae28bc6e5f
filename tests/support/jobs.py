"""Starts long work, and knows from `job.list` alone that it runs."""

from contextlib import contextmanager

from .connection import fails
from .waiting import wait_until


def job_of(mempane, connection):
    """What the connection waits for, or None."""
    jobs = mempane.owner().call("job.list")["items"]
    return next((job for job in jobs if job.get("connection") == connection.welcome["connection"]), None)


def long_texts(count):
    return [{"text": f"Crate {n} holds {'boxes ' * 2000}"} for n in range(count)]


def start_batch(mempane, writer, count):
    """Sends one `memory.write_many`, and returns its job once some of it is done."""
    writer.send("memory.write_many", items=long_texts(count))
    return wait_until(lambda: (job := job_of(mempane, writer)) and job["progress"] > 0 and job)


def cancel(mempane, connection):
    """Cancels what the connection waits for, and takes its reply."""
    mempane.owner().call("job.cancel", id=wait_until(lambda: job_of(mempane, connection))["id"])
    with fails("conflict", key="cancelled"):
        connection.result()


@contextmanager
def busy_writer(mempane, writer):
    """The largest batch runs from before the block until after it, and is then cancelled."""
    job = start_batch(mempane, writer, 1000)
    yield job
    assert job_of(mempane, writer), "the block waited for the batch"
    cancel(mempane, writer)
