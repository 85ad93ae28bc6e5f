"""One installation with its clock, its callers, its model and the log of what was done to it."""

import json
import re
from datetime import UTC, datetime, timedelta

from support import RpcError, wait_until
from support.faketime import Clock

from .model import Grant, Model, Project
from .view import View, moment

START = datetime(2031, 3, 3, 9, tzinfo=UTC)
OWNER = "owner"
CUSTOMER = "customer-1"
ID = re.compile(r"\b[a-z]{3}_[0-9a-f]{16,}\b")


class World:
    def __init__(self, mempane, folder):
        """`folder` gets the files to import. It is outside the installation, which is searched for texts."""
        self.mempane, self.folder, self.model = mempane, folder, Model(START)
        self.clock, self.clock_error = Clock(mempane), timedelta()
        self.log, self.labels, self.number = [], {}, 0
        # By import: the markers of lines that its file still had after they were edited out of the store.
        self.read_again = {}
        # Changes that the owner may still undo, and imports whose reports may still be asked for.
        self.changes, self.reports = [], []
        self._tokens, self._connections = {}, {}
        self.set_clock(START)
        self.key = mempane.status() and mempane.key()
        shop, lab = self.add_project("shop"), self.add_project("lab")
        self._add_agent("coder", Grant([shop]))
        self._add_agent("helper", Grant([shop, lab]))
        self._add_agent("narrow", Grant([shop], categories=["Ops"]))
        self._add_agent("desk", Grant([shop, lab], person=CUSTOMER))
        self.wait_for_housekeeping()
        self.before = self.view = None

    def add_project(self, name):
        project = self.ask("project.create", name=name, purpose="Support", legal_basis="Contract")["id"]
        categories = ["Ops", "Billing", "Garden"]
        rules = self.ask(
            "project.update",
            project=project,
            categories=[{"name": one, "keywords": []} for one in categories],
        )["project"]["rules"]
        self.model.projects[project], self.labels[project] = (
            Project(categories, lifetimes=rules["lifetimes"]),
            name,
        )
        return project

    def _add_agent(self, name, grant):
        limits = {"projects": grant.projects, "categories": grant.categories}
        created = self.ask("agent.create", name=name, access="write", **limits)
        self.model.grants[created["id"]], self.labels[created["id"]] = grant, name
        self._tokens[created["id"]] = created["token"]

    def connection(self, caller=OWNER, project=None):
        """An agent's can be bound to a project, as its hook's is."""
        if caller == OWNER:
            return self.mempane.owner()
        if (caller, project) not in self._connections:
            person = self.model.grants[caller].person
            binding = {"subject": {"external_id": person}} if person else {}
            self._connections[caller, project] = self.mempane.connect(
                self._tokens[caller], project=project, **binding
            )
        return self._connections[caller, project]

    def ask(self, method, /, **params):
        """The owner reads. It is not logged."""
        return self.connection().call(method, **params)

    def look(self):
        return View.of(self.connection())

    def do(self, method, /, by=OWNER, may_fail=(), **params):
        """A logged call, a second after the last. An error with a code in `may_fail` gives None."""
        self.set_clock(self.model.now + timedelta(seconds=1))
        self.note(f"{by} {method} {json.dumps(params, default=str)}")
        try:
            reply = self.connection(by).call(method, **params)
        except RpcError as error:
            self.log[-1] += f" -> {error}"
            if error.code in may_fail:
                return None
            raise
        shown = {
            name: reply[name] for name in ("outcome", "id", "ids", "changed", "still_out") if name in reply
        }
        self.log[-1] += f" -> {json.dumps(shown)}"
        return reply

    def note(self, line):
        self.log.append(f"    {line}")

    def set_clock(self, now):
        """The clock stands still in between, so that a seed always plays the same."""
        self.clock.set(now.strftime("%Y-%m-%d %H:%M:%S"))
        self.model.run_at(now)

    def in_days(self, days):
        return self.model.now + timedelta(days)

    def stop(self, kill=False):
        self.note("kill" if kill else "stop")
        self._connections.clear()
        if kill:
            self.mempane.kill()
        else:
            self.mempane.stop()

    def wait_for_housekeeping(self):
        """After a change of day, so that the timer works now and not in the middle of a later step."""

        def is_done():
            last = moment(self.ask("overview.get").get("last_review_at"))
            return last and abs(self.model.now - last) < timedelta(hours=1)

        wait_until(is_done)

    def label(self, thing):
        """A name that is the same in every run of a seed, which ids are not."""
        if callable(thing):
            return thing.__name__
        if isinstance(thing, dict) and "reasons" in thing:
            about = sorted(map(self.label, thing["memories"]))
            return f"{thing['type']} {self.label(thing['actor'])} {about}"
        if isinstance(thing, dict) and "id" in thing:
            thing = thing["id"]
        return self.labels.get(thing, thing) if isinstance(thing, str) else self.readable(repr(thing))

    def christen(self, key, kind):
        """Labels what the current step made, such as `memory12`, then `memory12'`."""
        label = f"{kind}{self.number}"
        while label in self.labels.values():
            label += "'"
        self.labels.setdefault(key, label)

    def readable(self, text):
        return ID.sub(lambda found: self.labels.get(found[0], found[0]), text)
