import time
from datetime import UTC, datetime, timedelta

PATIENCE = 60


def wait_until(condition, every=0.02):
    """Returns the first true value that `condition` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {PATIENCE} seconds"
        time.sleep(every)
    return value


def instant(**from_now):
    """RFC 3339, for the keywords of `timedelta`."""
    return (datetime.now(UTC) + timedelta(**from_now)).isoformat()


def in_days(moment):
    """The days from now to an RFC 3339 time, rounded."""
    return round((datetime.fromisoformat(moment) - datetime.now(UTC)) / timedelta(days=1))
