"""No row changes without a row in the audit log, and a query changes none. The methods are the schema's."""

import itertools
from base64 import b64encode

import pytest

from support import instant, made_up, store, wait_until
from support.everything import enrol, imported, parameters, use_everything
from support.firm import saved, set_policy
from support.installation import installed
from support.protocol import METHODS, methods_of

# Commands and jobs that only look. They are held to the rule for queries.
LOOKING = [
    "gate.check",
    "files.preview",
    "audit.verify",
    "audit.export",
    "audit.findings",
    "memory.export",
    "person.untagged",
    "subject.find",
    "subject.export",
    "store.verify",
    "firm.show",
    "office.report",
    "office.receipt",
    "evidence.verify",
    "audit.record",
]
# They change or make files, and no row.
BESIDE_THE_STORE = ["backup.create", "backup.delete", "memory.share", "policy.report"]
CHANGING = [method for method in methods_of("command", "job") if method not in LOOKING]


class Scene:
    """A project of its own, and the makings of a call that changes something in it."""

    _numbers = itertools.count()

    def __init__(self, mempane, folder):
        self.mempane, self.folder = mempane, folder
        mempane.owner().call("service.resume")
        created = mempane.owner().call(
            "project.create", name=self.name(), purpose="Support", legal_basis="Contract"
        )
        self.project = {"project": created["id"]}
        self.owner = mempane.owner(session="night", **self.project)

    def name(self):
        return f"{made_up.marker()} {next(self._numbers)}"

    def after(self, method, params):
        """Calls the method, and returns the same parameters."""
        self.owner.call(method, **params)
        return params

    def memory(self, **fields):
        return self.owner.store(f"The van is {self.name()}", **fields)

    def memories(self, **fields):
        return {"ids": [self.memory(**fields)]}

    def office(self):
        """The computer is its own officer's."""
        set_policy(self.mempane, office_key=self.owner.call("office.init")["key"])
        return {"type": "access", "subject": self.person()}

    def request_file(self):
        return {"path": str(saved(self.owner.call("office.ask", **self.office())["file"], self.folder))}

    def waiting_request(self):
        return {"id": self.owner.call("firm.open", **self.request_file())["id"]}

    def reports(self):
        self.office()
        saved(self.owner.call("policy.report")["file"], self.folder)
        return {"folder": str(self.folder), "accept_new": True}

    def computer(self):
        self.owner.call("office.collect", **self.reports())
        return {"computer": self.owner.call("policy.get")["computer"]["fingerprint"]}

    def corrected_paste(self):
        text = f"Drives a {self.name()}"
        job = self.owner.call("import.start", text=text, product="chatgpt", **self.project)
        wait_until(lambda: self.owner.call("import.status", **job)["state"] == "done")
        self.owner.call("memory.archive", filter={"batch": job["id"]})
        return self.project | {"product": "chatgpt"}

    def ruling(self):
        theirs = self.person_with_memory()
        return {
            "subject": theirs["id"],
            "rulings": [{"id": theirs["memories"][0], "whose": "somebody_elses"}],
        }

    def agent(self):
        return self.mempane.agent(self.project["project"], name=self.name())

    def unconfirmed(self):
        return {"ids": [self.agent().store("The van is red")]}

    def person(self):
        return enrol(self.owner, self.name(), self.name())

    def filled_project(self):
        self.memory(category="Vans")
        return self.project

    def flagged_line(self):
        notes = self.folder / "notes.md"
        notes.write_text(f"- The key is {made_up.token()}\n")
        self.owner.call("files.manage", path=str(notes), clients=[], **self.project)
        return {"id": self.owner.call("files.list", **self.project)["items"][0]["flags"][0]["id"]}

    def rule_in_folder(self):
        self.owner.call("project.link", path=str(self.folder), **self.project)
        return {"id": self.owner.store("Always lint before a commit.")}

    def other_project(self):
        return self.mempane.owner().call("project.create", name=self.name())["id"]

    def corrected(self):
        memory = self.memory()
        self.owner.correct(memory, text="The van is blue")
        return memory

    def session(self):
        self.owner.call("session.update", note="The van is loaded")
        return {}

    def checkpoints(self):
        return {"items": [{"key": "1", "data": b64encode(b"state").decode()}]}

    def saved_checkpoints(self):
        self.owner.call("checkpoint.put", **self.checkpoints())
        return ["1"]

    def batch(self):
        notes = self.folder / "notes.md"
        notes.write_text(f"- The office is in {self.name()}\n")
        return imported(self.owner, path=str(notes), **self.project)["id"]

    def check(self):
        return self.owner.call("check.add", query="van", memory=self.memory())["id"]

    def checked_project(self):
        self.check()
        return self.project

    def project_with_a_blocked_word(self):
        self.memory()
        self.owner.call("project.update", blocked_words=["van"], **self.project)
        return self.project

    def project_with_a_rule_that_asks(self):
        self.memory()
        rule = {"fate": "delete", "condition": "finished", "ask": True}
        self.owner.call("project.update", forgetting=[rule], finished=True, **self.project)
        return self.project

    def person_with_memory(self):
        person = self.person()
        return {"id": person, "memories": [self.memory(subjects=[person])]}

    def earlier_backup(self):
        backup = self.owner.call("backup.create")["id"]
        self.memory()
        return {"id": backup}


SAMPLES = {
    "service.pause": lambda scene: {},
    "office.init": lambda scene: {},
    "office.ask": Scene.office,
    "office.update": lambda scene: scene.computer() | {"accept_chain": True},
    "office.collect": Scene.reports,
    "policy.update": lambda scene: {"computer_name": scene.name()},
    "policy.report": lambda scene: {},
    "firm.open": Scene.request_file,
    "firm.rule": lambda scene: scene.waiting_request() | {"person": ""},
    "firm.answer": lambda scene: scene.waiting_request() | {"decline": True},
    "service.resume": lambda scene: scene.after("service.pause", {}),
    "settings.update": lambda scene: {"controller": {"name": scene.name()}},
    "project.find": lambda scene: {"path": str(scene.folder), "create": True},
    "project.create": lambda scene: {"name": scene.name()},
    "project.update": lambda scene: scene.project | {"purpose": "Sales"},
    "project.link": lambda scene: scene.project | {"path": str(scene.folder)},
    "project.merge": lambda scene: {"from": scene.filled_project()["project"], "into": scene.other_project()},
    "project.pause": lambda scene: scene.project,
    "project.resume": lambda scene: scene.after("project.pause", scene.project),
    "project.sample": lambda scene: {},
    "project.reset": Scene.filled_project,
    "project.delete": Scene.filled_project,
    "project.recheck": lambda scene: scene.project_with_a_blocked_word() | {"apply": True},
    "agent.create": lambda scene: {"name": scene.name(), "access": "read"},
    "agent.update": lambda scene: {"id": scene.agent().id, "access": "read"},
    "agent.pause": lambda scene: {"id": scene.agent().id},
    "agent.resume": lambda scene: scene.after("agent.pause", {"id": scene.agent().id}),
    "agent.revoke": lambda scene: {"id": scene.agent().id},
    "memory.write": lambda scene: {"text": "The van is red"},
    "memory.write_many": lambda scene: {"items": [{"text": "The van is red"}]},
    "memory.correct": lambda scene: {"id": scene.memory(), "revision": 1, "text": "The van is blue"},
    "memory.restore": lambda scene: {"id": scene.corrected(), "revision": 2, "to": 1},
    "memory.pause": Scene.memories,
    "memory.resume": lambda scene: scene.after("memory.pause", scene.memories()),
    "memory.pin": Scene.memories,
    "memory.unpin": lambda scene: scene.after("memory.pin", scene.memories()),
    "memory.archive": Scene.memories,
    "memory.unarchive": lambda scene: scene.after("memory.archive", scene.memories()),
    "memory.set_expiry": lambda scene: scene.memories() | {"expires_at": instant(days=9)},
    "memory.confirm": Scene.unconfirmed,
    "memory.unconfirm": Scene.memories,
    "memory.renew": lambda scene: scene.memories(expires_at=instant(days=-1)),
    "memory.make_rule": Scene.memories,
    "memory.make_note": lambda scene: scene.after("memory.make_rule", scene.memories()),
    "memory.move": lambda scene: scene.memories() | {"to": scene.other_project()},
    "memory.erase": Scene.memories,
    "change.undo": lambda scene: {"id": scene.owner.call("memory.pin", **scene.memories())["undo"]},
    "gate.allow": lambda scene: {"value": scene.name()},
    "gate.block_source": lambda scene: scene.project | {"source": "spam.example"},
    "files.remove": Scene.flagged_line,
    "memory.share": Scene.rule_in_folder,
    "tidy.propose": lambda scene: {"categories": [{"id": scene.memory(), "category": "Vans"}]},
    "review.decide": lambda scene: {
        "ids": [scene.agent().write("Run the linter first", kind="procedural")["review"]],
        "decision": "approve",
    },
    "session.update": lambda scene: {"note": "The van is loaded"},
    "session.compact": lambda scene: scene.session() | {"summary": "The van has left"},
    "session.close": Scene.session,
    "session.erase": Scene.session,
    "checkpoint.put": Scene.checkpoints,
    "checkpoint.delete": lambda scene: {"keys": scene.saved_checkpoints()},
    "import.watch": lambda scene: {"id": scene.batch(), "watch": True},
    "import.undo": lambda scene: {"id": scene.batch()},
    "person.save": lambda scene: {"name": scene.name()},
    "person.merge": lambda scene: {"from": scene.person(), "into": scene.person()},
    "person.split": lambda scene: scene.person_with_memory() | {"name": scene.name()},
    "person.tag": lambda scene: {"id": scene.person(), "memories": [scene.memory()]},
    "subject.restrict": lambda scene: {"subject": scene.person(), "restricted": True},
    "subject.erase": lambda scene: {"subject": scene.person()},
    "subject.rule": Scene.ruling,
    "request.save": lambda scene: {"type": "access", "subject": scene.person()},
    "about.settle": lambda scene: {"wrong": [scene.memory()]},
    "product.told": Scene.corrected_paste,
    "check.add": lambda scene: {"query": "van", "memory": scene.memory()},
    "check.remove": lambda scene: {"id": scene.check()},
    "check.run": Scene.checked_project,
    "category.rename": lambda scene: scene.filled_project() | {"name": "Vans", "new_name": "Lorries"},
    "rules.run": Scene.project_with_a_rule_that_asks,
    "backup.create": lambda scene: {},
    "backup.restore": Scene.earlier_backup,
    "backup.delete": Scene.earlier_backup,
}


@pytest.fixture(scope="module")
def shared():
    """One installation for all calls, with its key."""
    with installed() as mempane:
        mempane.owner().call("settings.update", daily_backups=0)
        wait_until(lambda: "last_review_at" in mempane.owner().call("overview.get"))
        yield mempane, (mempane.home / "memory.key").read_text()


@pytest.fixture
def scene(shared, tmp_path):
    return Scene(shared[0], tmp_path)


@pytest.fixture
def observe(shared, scene):
    """Makes a call, and returns the tables that it changed and the rows that the log gained."""
    mempane, key = shared

    def call(method, params):
        before, [last] = store.rows(mempane, key), mempane.owner().call("audit.list", limit=1)["items"]
        # A connection that is bound to one project cannot make or reach another.
        reaches_another = method in ["project.find", "project.sample", "project.merge", "memory.move"]
        caller = mempane.owner() if reaches_another else scene.owner
        caller.call(method, **params)
        changed = store.changed_tables(before, store.rows(mempane, key))
        newest = mempane.owner().call("audit.list", limit=100)["items"]
        return changed, [row for row in newest if row["seq"] > last["seq"]]

    return call


def test_each_command_and_job_has_a_sample_call():
    assert sorted([*SAMPLES, *LOOKING]) == sorted(methods_of("command", "job"))


@pytest.mark.parametrize("method", CHANGING)
def test_a_change_leaves_an_audit_row(scene, observe, method):
    if method == "office.init":
        with store.opened(scene.mempane) as database:
            database.execute("DELETE FROM meta WHERE name = 'office_key'")
    changed, logged = observe(method, SAMPLES[method](scene))
    assert bool(changed) != (method in BESIDE_THE_STORE), f"the sample call changed {changed}"
    assert [row for row in logged if row["action"] not in ["read", "deny"]], f"unlogged: {changed}"


@pytest.mark.parametrize(
    ("method", "sample"),
    [
        ("check.run", Scene.checked_project),
        ("rules.run", Scene.project_with_a_rule_that_asks),
        ("project.reset", lambda scene: scene.session() | scene.project),
    ],
)
def test_a_change_without_an_action_of_its_own_is_logged_by_its_method(scene, observe, method, sample):
    _, logged = observe(method, sample(scene))
    assert [(row["actor"], row["action"], row["codes"]) for row in logged] == [("owner", "change", [method])]


@pytest.mark.parametrize(
    "method",
    [
        "project.update",
        "project.reset",
        "project.delete",
        "project.merge",
        "memory.erase",
        "import.undo",
        "rules.run",
    ],
)
def test_a_dry_run_changes_nothing_and_is_not_logged(scene, observe, method):
    assert observe(method, SAMPLES[method](scene) | {"dry_run": True}) == ([], [])


def test_a_query_changes_only_the_log_and_the_bookkeeping_of_use(mempane, tmp_path):
    made = use_everything(mempane, tmp_path, made_up.marker)
    params, key, bound = parameters(made), mempane.key(), {"project": made["project"]}
    owner = mempane.owner(session="night", **bound)
    agent = mempane.connect(made["agent_token"], session="night", **bound)
    auditor = mempane.connect(made["auditor_token"], **bound)
    for caller in [owner, agent]:
        caller.call("session.update", note="The lorry is loaded")
    params["import.source"] = {"path": str(next(tmp_path.glob("*.md")))}
    callers = {"owner": [], "agents": [agent], "auditors": [auditor], "all": [agent, auditor]}

    def reads():
        readers = owner.call("memory.details", id=made["memory"])["readers"]
        return sum(reader["reads"] for reader in readers)

    before, earlier_reads = store.rows(mempane, key), reads()
    for method in methods_of("query") + LOOKING:
        for caller in [owner, *callers[METHODS[method]["audience"]]]:
            caller.call(method, **params.get(method, {}))
        assert store.changed_tables(before, store.rows(mempane, key)) == [], method
    assert reads() > earlier_reads
