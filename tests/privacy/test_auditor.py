"""An auditor reads all in their projects, nothing outside them, and changes nothing."""

import json
import re

from support import fails, made_up, store
from support.everything import parameters, use_everything
from support.protocol import METHODS

AUDIENCES = {name: method["audience"] for name, method in METHODS.items() if name != "hello"}
# Reading is logged.
LOG_TABLES = {"audit", "mentions", "meta", "agent_visits"}


def tables(mempane):
    with store.opened(mempane) as database:
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
        return {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in names - LOG_TABLES}


def test_every_method_reads_or_is_denied(mempane, tmp_path):
    made = use_everything(mempane, tmp_path, made_up.marker)
    auditor, params = mempane.connect(made["auditor_token"], project=made["project"]), parameters(made)
    before = tables(mempane)
    assert len(METHODS) > 90
    for method, audience in AUDIENCES.items():
        if method == "job.cancel":
            with fails("not_found"):
                auditor.call(method, **params[method])
        elif audience in ["all", "auditors"]:
            auditor.call(method, **params.get(method, {}))
        else:
            with fails("denied"):
                auditor.call(method, **params.get(method, {}))
    for command in ["key export", "key rotate", "backup create", "stop", "lock"]:
        mempane.run(*command.split(), env={"MEMPANE_TOKEN": auditor.token}, code=1)
    assert tables(mempane) == before


def test_no_method_shows_another_project(mempane, owner, tmp_path):
    made = use_everything(mempane, tmp_path, made_up.marker)
    # What holds for the whole computer holds for every project.
    owner.call("settings.update", controller={})
    owner.call("policy.update", computer_name="desk")
    mempane.policy.unlink()
    auditor, params, leaks = mempane.agent("shop", access="audit"), parameters(made), {}
    for method in AUDIENCES:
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
