"""Lets days pass for an installation in a few milliseconds each."""

from datetime import UTC, datetime, timedelta

from .faketime import Clock


class Calendar:
    """Make it before the service starts. The clock runs on from `start`.

    That is by default today's noon, so that no real midnight adds a day to a test.
    """

    def __init__(self, mempane, start=None):
        real = datetime.now(UTC)
        self._mempane, self._clock = mempane, Clock(mempane)
        self.set(start or real.replace(hour=12, minute=0))

    def now(self):
        return datetime.now(UTC) + self._offset

    def set(self, moment):
        seconds = round((moment - datetime.now(UTC)).total_seconds())
        self._offset = timedelta(seconds=seconds)
        self._clock.set(f"{seconds:+}")

    def jump(self, days=0, **more):
        """Moves the clock alone, as a wrong setting does, or a time in which the computer was off."""
        self.set(self.now() + timedelta(days, **more))

    def live(self, days):
        """Days on each of which the service runs, and does its housekeeping."""
        for _ in self.each_of(days):
            pass

    def each_of(self, days):
        """Like `live`, and yields the number of each day, from 1, once its housekeeping is done."""
        for day in range(1, days + 1):
            self.jump(1)
            self.keep_house()
            yield day

    def keep_house(self):
        """Has the service count today, and do in every project what its timer would."""
        owner = self._mempane.owner()
        projects = owner.call("project.list")["items"]
        for project in projects:
            owner.send("rules.run", project=project["id"])
        for _ in projects:
            owner.result()

    def instant(self, **from_now):
        """RFC 3339, for the keywords of `timedelta`."""
        return (self.now() + timedelta(**from_now)).isoformat()

    def in_days(self, moment):
        """The days from now to an RFC 3339 time, rounded."""
        return round((datetime.fromisoformat(moment) - self.now()) / timedelta(days=1))
