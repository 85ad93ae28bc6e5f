"""An auditor reads all in their projects, nothing outside them, and changes nothing."""

import json
import re

from support import fails, made_up, store
from support.everything import use_everything
from support.installation import REPOSITORY

METHODS = re.findall(
    r'^\s+(\w+) +"([a-z_.]+)" ', (REPOSITORY / "crates/protocol/src/methods.rs").read_text(), re.MULTILINE
)
# Reading is logged.
LOG_TABLES = {"audit", "mentions", "meta", "agent_visits"}


def parameters(made):
    """Valid ones for each method that needs any, so that only the role can be what stops a call."""
    memory, project, person = made["memory"], {"project": made["project"]}, made["person"]
    groups = {
        "project.update project.link project.reset project.delete project.recheck rules.run": project,
        "project.create person.save": {"name": "New"},
        "project.find import.source": {"path": "notes"},
        "agent.create": {"name": "New", "access": "read"},
        "agent.update agent.pause agent.resume agent.revoke": {"id": made["agent"]},
        "memory.write": {"text": "New"},
        "memory.write_many checkpoint.put": {"items": []},
        "memory.get memory.details memory.related memory.expand": {"id": memory},
        "memory.recall": {"query": "lorry"},
        "memory.correct": {"id": memory, "revision": 2, "text": "New"},
        "memory.restore": {"id": memory, "revision": 2, "to": 1},
        "memory.erase memory.pause memory.unpin memory.archive memory.set_expiry": {"ids": [memory]},
        "memory.confirm memory.unconfirm memory.renew": {"ids": [memory]},
        "change.undo": {"id": made["undo"]},
        "gate.check import.start": project | {"text": "New"},
        "category.rename": project | {"name": "Ideas", "new_name": "New"},
        "gate.allow": {"value": "New"},
        "gate.block_source": {"source": "new.example"},
        "review.decide": {"ids": [made["review"]], "decision": "approve"},
        "audit.get": {"seq": made["entry"], "names": True},
        "audit.list": {"names": True},
        "audit.export memory.export": {"format": "json"},
        "audit.findings": {"html": "en"},
        "session.get session.close session.erase": {"id": made["session"]},
        "session.compact": {"summary": "New"},
        "checkpoint.delete": {"keys": [made["checkpoint"]]},
        "import.status import.cancel import.undo backup.restore backup.delete": {"id": made["batch"]},
        "import.watch": {"id": made["batch"], "watch": True},
        "person.merge": {"from": person, "into": person},
        "person.split": {"id": person, "memories": [memory], "name": "New"},
        "person.tag": {"id": person, "memories": [memory]},
        "subject.find subject.export subject.erase": {"subject": person},
        "subject.restrict": {"subject": person, "restricted": True},
        "request.save": {"type": "access", "subject": person},
        "receipt.verify": {"receipt": made["receipt"]},
        "key.move": {"keystore": "file"},
        "model.install": {"folder": "no-such-model"},
        "recall.preview": project | {"agent": made["agent"], "query": "lorry"},
        "check.add": {"query": "New", "memory": memory},
        "check.remove": {"id": made["check"]},
    }
    return {method: params for methods, params in groups.items() for method in methods.split()}


def tables(mempane):
    with store.opened(mempane) as database:
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
        return {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in names - LOG_TABLES}


def test_every_method_reads_or_is_denied(mempane, tmp_path):
    made = use_everything(mempane, tmp_path, made_up.marker)
    auditor, params = mempane.connect(made["auditor_token"], project=made["project"]), parameters(made)
    before = tables(mempane)
    assert len(METHODS) > 90
    for audience, method in METHODS[1:]:
        if audience in ["All", "Auditors"]:
            auditor.call(method, **params.get(method, {}))
        else:
            with fails("denied"):
                auditor.call(method, **params.get(method, {}))
    for command in ["key export", "key rotate", "backup create", "stop", "lock"]:
        mempane.run(*command.split(), env={"MEMPANE_TOKEN": auditor.token}, code=1)
    assert tables(mempane) == before


def test_no_method_shows_another_project(mempane, owner, tmp_path):
    made = use_everything(mempane, tmp_path, made_up.marker)
    owner.call("settings.update", controller={})
    auditor, params, leaks = mempane.agent("shop", access="audit"), parameters(made), {}
    for _, method in METHODS[1:]:
        auditor.send(method, **params.get(method, {}))
        leaks[method] = re.findall(r"zq[a-z]{10}", json.dumps(auditor.receive()))
    assert {method: words for method, words in leaks.items() if words} == {}


def test_one_who_is_bound_to_a_person_sees_nothing_about_another(mempane, owner, agent, ada, bob):
    marker = made_up.marker()
    theirs = owner.store(f"Likes {marker}", subjects=[bob], key="drink")
    agent.write(f"Has diabetes and takes {marker}", subjects=[bob])
    agent.write(f"Likes {marker} no more", subjects=[bob], key="drink")
    agent.correct(theirs, text=f"Loves {marker}")
    agent.correct(owner.store("The van is red"), text=f"The van is {marker}", subjects=[bob])
    own = agent.write("Has asthma", subjects=[ada])["review"]
    auditor = mempane.agent("shop", access="audit", hello={"subject": ada})
    page = auditor.call("review.list")
    assert marker not in json.dumps(page)
    assert ([item["id"] for item in page["items"]], page["total"]) == ([own], 1)
    rows = [auditor.call("audit.get", seq=row["seq"]) for row in auditor.pages("audit.list")]
    assert marker not in json.dumps([rows, auditor.call("memory.export", format="json")])
