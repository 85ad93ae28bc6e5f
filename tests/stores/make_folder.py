"""Makes the data folder of somebody who has used a release for 100 days, and records what is in it.

Run `MEMPANE_BIN=FOLDER_OF_THE_RELEASE PYTHONPATH=tests python tests/stores/make_folder.py` once for each
released format. The key is left out, and the tokens are sealed.
"""

import json
import shutil
import tempfile
from base64 import b64encode
from datetime import UTC, datetime
from pathlib import Path

from support import Calendar, Mempane, formats, store, wait_until
from support.bridge import bridged
from support.everything import enrol, imported

FIRST_DAY = datetime(2026, 1, 5, 12, tzinfo=UTC)
OUTSIDE = {"type": "external", "ref": "https://blog.example/prices"}


def first_day(mempane, calendar, owner, agent):
    """Returns memories' ids by name. Those of the source `inferred` have 90 days."""
    ids = {
        "used": agent.store("The kiln is electric"),
        "unused": agent.store("The shed is dry"),
        "told": agent.store("The yard is paved", source={"type": "user"}),
        "confirmed": owner.store("The door is blue"),
        "archived": agent.store("The old van was green"),
        "replaced": agent.store("The fee is 5", key="fee", source={"type": "user"}),
        "file": agent.store("# Notes\nOrders ship from Leipzig.\n", key="/memories/notes.md"),
        "item": agent.store("Returns go to Halle", key="langgraph/shop/returns", tags=["field:fact"]),
        "owner_dated": owner.store("The lease runs on", expires_at=calendar.instant(days=500)),
        "owner_ended": owner.store("The sale is on", expires_at=calendar.instant(days=95)),
    }
    owner.call("memory.archive", ids=[ids["archived"]])
    owner.call("memory.pin", ids=[ids["confirmed"]])
    ids["replacing"] = agent.store("The fee is 6", key="fee", source={"type": "user"})
    with bridged(mempane, agent.token, "--project", "shop", "--tools", "graph") as graph:
        depot = {"name": "Depot", "entityType": "place", "observations": ["Opened in 2019"]}
        graph.says("create_entities", entities=[depot])
        graph.says(
            "create_relations", relations=[{"from": "Depot", "to": "Shop", "relationType": "supplies"}]
        )
    return ids


def import_files(mempane, calendar, owner):
    files = {
        "north/MEMORY.md": "- Clay arrives weekly\n- Glaze comes from Meissen\n",
        "south/MEMORY.md": "- Lunch is at noon\n",
        "dated.csv": f"text,expires\nThe tent is rented,{calendar.instant(days=150)}\n",
    }
    for name, content in files.items():
        path = mempane.root / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(content)
        imported(owner, path=str(path), project="shop")
    ids = {"north": "Clay", "south": "Lunch", "file_dated": "tent"}
    return {name: owner.listed(query=word)[0] for name, word in ids.items()}


def last_days(calendar, owner, agent, ids):
    soon, ttl = calendar.instant(days=5), ["field:fact", "ttl"]
    new = {
        "outside": agent.store("Gears cost 2 euros", source=OUTSIDE),
        "agent_dated": agent.store("The lift is broken", expires_at=soon),
        "item_dated": agent.store("A cart is open", key="langgraph/shop/cart", tags=ttl, expires_at=soon),
        "paused": agent.store("Ink comes from Hanover"),
        "corrected": agent.store("The office is in Bonn"),
        "held": agent.write("Run the linter first", kind="procedural")["id"],
    }
    owner.call("memory.pause", ids=[new["paused"]])
    owner.correct(new["corrected"], text="The office is in Kiel")
    assert agent.correct(ids["confirmed"], text="The door is red")["outcome"] == "held"
    agent.call("session.update", session="glazing", step="Mixed the glaze", note="It needs more quartz")
    agent.call("checkpoint.put", session="glazing", items=[{"key": "1", "data": b64encode(b"x").decode()}])
    return new


def go_on(calendar, owner, days):
    """Waits until the service has seen the new date, and returns the id of that day's backup."""

    def todays():
        newest = owner.call("backup.list")["items"][0]
        return newest["kind"] == "daily" and calendar.in_days(newest["at"]) == 0 and newest["id"]

    calendar.jump(days)
    return wait_until(todays)


def make(mempane):
    formats.give_key(mempane)
    calendar = Calendar(mempane, FIRST_DAY)
    mempane.owner().call("project.create", name="shop", purpose="Support", legal_basis="Contract")
    owner = mempane.owner(project="shop")
    owner.call("settings.update", daily_backups=1)
    callers = {name: mempane.agent("shop", name=name) for name in ["agent", "revoked"]}
    callers["auditor"] = mempane.agent("shop", name="auditor", access="audit")
    agent = callers["agent"]

    ids = first_day(mempane, calendar, owner, agent) | import_files(mempane, calendar, owner)
    erased, restricted = enrol(owner, "Ada Quenby", "c-1"), enrol(owner, "Bob Varnhagen", "c-2")
    owner.store("Ada Quenby likes tea", subjects=[erased])
    ids["restricted"] = owner.store("Prefers calls", subjects=[restricted])
    ids["deleted"] = owner.store("The safe is behind the Vermeer")
    manual = owner.call("backup.create")["id"]
    in_manual = owner.listed()

    # In steps short enough that the release takes no snapshot.
    for days in [20, 20, 20, 20, 19]:
        agent.get(ids["used"])
        go_on(calendar, owner, days)
    ids |= last_days(calendar, owner, agent, ids)
    owner.call("memory.erase", ids=[ids.pop("deleted")])
    owner.call("agent.revoke", id=callers["revoked"].id)
    owner.call("subject.restrict", subject=restricted, restricted=True)
    request = owner.call("request.save", type="erasure", subject=erased)["id"]
    receipt = owner.call("subject.erase", subject=erased, request=request)["receipt"]

    daily = go_on(calendar, owner, 1)
    owner.call("settings.update", daily_backups=7)
    lists = ["memory", "review", "session", "import", "agent", "person", "request", "receipt", "backup"]
    memories = owner.listed()
    facts = {
        "ids": ids,
        "tokens": {name: formats.seal(caller.token) for name, caller in callers.items()},
        "receipt": receipt,
        "backups": {manual: [memory for memory in in_manual if memory in memories], daily: memories},
        "lists": {name: formats.portable(owner.call(f"{name}.list")["items"]) for name in lists},
        "log_entries": len(owner.pages("audit.list")),
        "last_moment": calendar.instant(),
    }
    with store.opened(mempane) as database:
        [(version,)] = database.execute("PRAGMA user_version")
    mempane.stop()
    target = formats.STORES / f"folder-{version}"
    shutil.rmtree(target, ignore_errors=True)
    left_out = shutil.ignore_patterns("memory.key", "keystore.json", "service.json", "*.log", "*.lock")
    shutil.copytree(mempane.home, target, ignore=left_out)
    target.with_suffix(".json").write_text(json.dumps(facts) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="mempane-") as root:
        installation = Mempane(Path(root))
        try:
            make(installation)
        finally:
            installation.stop()
