"""Uses every feature that leaves something in a store, apart from a model's vectors."""

from base64 import b64encode

from . import made_up
from .firm import answered, opened, saved, set_policy
from .waiting import wait_until


def imported(owner, **params):
    """Imports, and returns the final report."""
    job = owner.call("import.start", **params)["id"]
    wait_until(lambda: owner.call("import.status", id=job)["state"] != "running")
    return owner.call("import.status", id=job)


def enrol(owner, name, external_id, **fields):
    """The id of a new person with no memories, whom the agents of the connection's project can name."""
    person = owner.call("person.save", name=name, external_id=external_id, **fields)["id"]
    owner.call(
        "memory.erase", ids=[owner.store("Was here", subjects=[{"external_id": external_id, "name": name}])]
    )
    return person


def merge_a_project_into(mempane, project, word):
    """Also leaves a rule there, and a memory that was moved."""
    owner, other = mempane.owner(), {"project": mempane.owner().call("project.create", name=word())["id"]}
    owner.call("project.update", name=word(), **other)
    assert owner.get(owner.store(f"Always answer in {word()}.", **other))["rule"]
    owner.move(owner.store(f"The gate is {word()}", **other), to=project)
    owner.merge(other["project"], project)


def join_a_firm(mempane, folder, person, erased, word):
    """The computer is its own officer's. Returns ids and files by name."""
    owner = mempane.owner()
    blocked = word()
    owner.store(f"The code is {blocked}", project="Personal")
    key = owner.call("office.init")["key"]
    set_policy(mempane, office_key=key, blocked_words=[blocked], controller={"name": word()})
    owner.call("policy.update", computer_name=word())
    shared = folder / "shared"
    shared.mkdir()
    asked = {
        "access": owner.call("office.ask", type="access", subject=person),
        "erasure": owner.call("office.ask", type="erasure", subject=erased),
    }
    for request in asked.values():
        answered(owner, request, shared)
    [computer] = owner.call("office.collect", folder=str(shared), accept_new=True)["accepted"]
    return {kind: request["id"] for kind, request in asked.items()} | {
        "computer": computer["fingerprint"],
        "shared": str(shared),
        "request_file": str(shared / asked["access"]["file"]["name"]),
        "status_file": str(saved(owner.call("policy.report")["file"], shared)),
        "waiting": opened(owner, owner.call("office.ask", type="erasure", subject=person), shared),
    }


def use_everything(mempane, folder, word):
    """Returns ids and tokens by name. `word` gives each field's word; `folder` gets a file to import."""
    owner = mempane.owner()
    project = owner.call("project.create", name=word(), purpose=word(), legal_basis=word())["id"]
    owner = mempane.owner(project=project)
    category = word()
    owner.call(
        "project.update",
        project=project,
        blocked_words=[word()],
        blocked_sources=[f"{word()}.example"],
        categories=[{"name": category, "keywords": [word()]}],
        forgetting=[{"fate": "archive", "category": category, "condition": "unused", "days": 400}],
        lifetimes={"inferred": 60},
        retention_days=3650,
        allowed_sensitive=["health"],
    )
    controller = {field: word() for field in ["name", "contact", "transfers", "automated_decisions"]}
    owner.call("settings.update", language="de", daily_backups=0, controller=controller)
    owner.call("gate.allow", value=word())
    agent = mempane.agent(project, name=word(), hello={"session": word()})
    auditor = mempane.agent(project, name=word(), access="audit")
    owner.call(
        "agent.pause", id=mempane.agent(project, name=word(), categories=[word()], purposes=[word()]).id
    )
    owner.call("agent.revoke", id=mempane.agent(project, name=word()).id)
    person, restricted, erased, twin = (
        enrol(owner, f"{word()} {word()}", word(), aliases=[word()]) for _ in range(4)
    )

    def fields(text):
        labels = {field: word() for field in ["category", "key", "purpose"]}
        return {
            "text": f"{text} {word()}",
            "source": {"type": "user", "ref": word()},
            "tags": [word()],
            **labels,
        }

    memory = agent.store(**fields("The van is"), subjects=[twin], idempotency_key=word())
    owner.call("person.merge", into=person, **{"from": twin})
    agent.recalled(f"van {word()}")
    owner.correct(memory, **fields("The lorry is"))
    pinning = owner.call("memory.pin", ids=[memory])
    agent.store(f"In short, {word()}", source={"type": "summary"}, derived_from=[memory])
    agent.store(f"The depot is {word()}", supersedes=agent.store(f"The shed is {word()}"))
    agent.store(f"A parcel went to {word()}", kind="episodic", observed_at="2024-01-02T03:04:05Z")
    for method, text in [("memory.pause", "Ink"), ("memory.archive", "Paper"), ("memory.erase", "Glue")]:
        owner.call(method, ids=[agent.store(**fields(f"{text} comes from"))])

    review = agent.correct(memory, **fields("The bicycle is"))["review"]
    agent.write(
        **fields("Always greet with"), kind="procedural", subjects=[{"external_id": word(), "name": word()}]
    )
    owner.decide(agent.write(f"Always sign with {word()}", kind="procedural")["review"], "reject")
    agent.call("memory.erase", ids=[owner.store(f"The kettle is {word()}")])
    agent.call("session.update", **{field: word() for field in ["step", "note", "summary", "approval"]})
    checkpoint = word()
    agent.call("checkpoint.put", items=[{"key": checkpoint, "data": b64encode(word().encode()).decode()}])

    notes = folder / f"{word()}.md"
    notes.write_text(f"# {word()}\n\n- The office is in {word()}\n- Lunch comes from {word()}\n")
    batch = imported(owner, path=str(notes), project=project)["id"]
    imported(owner, text=owner.texts(filter={"batch": batch})[0], project=project)
    imported(owner, text=f"The loft is {word()}", new_project={"name": word()})
    merge_a_project_into(mempane, project, word)
    owner.call("category.rename", project=project, name=category, new_name=word())
    check = owner.call("check.add", query=f"lorry {word()}", memory=memory, agent=agent.id)["id"]
    owner.call("check.run")
    owner.call("rules.run", project=project)
    managed = folder / f"{word()}.md"
    managed.write_text(f"- The stairs are {word()}\n- The lift is {word()}\n- The key is {made_up.token()}\n")
    owner.call("files.manage", path=str(managed), project=project, clients=[])
    owner.call("memory.pause", ids=owner.listed(query="lift"))
    owner.call("memory.export", format="json")

    owner.store(f"Drinks {word()}", subjects=[restricted])
    owner.call("subject.restrict", subject=restricted, restricted=True)
    owner.call("request.save", type="access", subject=person, identity_checked=True, extended=True)
    owner.store(f"Eats {word()}", subjects=[erased])
    request = owner.call("request.save", type="erasure", subject=erased)["id"]
    receipt = owner.call("subject.erase", subject=erased, request=request)["receipt"]
    firm = join_a_firm(mempane, folder, person, enrol(owner, f"{word()} {word()}", word()), word)
    return firm | {
        "project": project,
        "agent": agent.id,
        "agent_token": agent.token,
        "auditor_token": auditor.token,
        "memory": memory,
        "undo": pinning["undo"],
        "person": person,
        "review": review,
        "session": owner.pages("session.list")[0]["id"],
        "checkpoint": checkpoint,
        "batch": batch,
        "check": check,
        "managed": str(managed),
        "flag": owner.call("files.list")["items"][0]["flags"][0]["id"],
        "entry": owner.pages("audit.list", memory=memory)[-1]["seq"],
        "receipt": receipt,
    }


def parameters(made):
    """Valid ones for each method that needs any. Takes what `use_everything` returned."""
    memory, project, person = made["memory"], {"project": made["project"]}, made["person"]
    groups = {
        "project.update project.link project.reset project.delete project.recheck rules.run": project,
        "profile.preview": project,
        "project.create person.save": {"name": "New"},
        "project.find import.source": {"path": "notes"},
        "agent.create": {"name": "New", "access": "read"},
        "agent.update agent.pause agent.resume agent.revoke": {"id": made["agent"]},
        "memory.write": {"text": "New"},
        "memory.write_many checkpoint.put": {"items": []},
        "memory.get memory.alike memory.details memory.related memory.expand": {"id": memory},
        "memory.recall": {"query": "lorry"},
        "memory.correct": {"id": memory, "revision": 2, "text": "New"},
        "memory.restore": {"id": memory, "revision": 2, "to": 1},
        "memory.erase memory.pause memory.unpin memory.archive memory.set_expiry": {"ids": [memory]},
        "memory.confirm memory.unconfirm memory.renew": {"ids": [memory]},
        "memory.make_rule memory.make_note": {"ids": [memory]},
        "memory.move": {"ids": [memory], "to": made["project"]},
        "project.merge": {"from": made["project"], "into": "Personal"},
        "hook.deliver": {"profile": True, "prompt": "lorry"},
        "client.inspect": {"client": "claude-code"},
        "terminal.decide": {"id": "none", "approve": True},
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
        "subject.rule": {"subject": person, "rulings": []},
        "product.told": {"product": "chatgpt"},
        "request.save": {"type": "access", "subject": person},
        "receipt.verify": {"receipt": made["receipt"]},
        "key.move": {"keystore": "file"},
        "model.install": {"folder": "no-such-model"},
        "recall.preview": project | {"agent": made["agent"], "query": "lorry"},
        "check.add": {"query": "New", "memory": memory},
        "check.remove": {"id": made["check"]},
        "job.cancel": {"id": "none"},
        "files.check": {"text": "New"},
        "files.remove": {"id": made["flag"]},
        "files.preview": {"method": "memory.pause", "params": {"ids": [memory]}},
        "files.manage files.release": {"path": made["managed"]},
        "memory.share": {"id": memory},
        "transcripts.delete": {"paths": []},
        "firm.open": {"path": made["request_file"], "again": True},
        "firm.show firm.rule": {"id": made["waiting"]},
        "firm.answer": {"id": made["waiting"], "decline": True},
        "office.ask": {"type": "access", "subject": person},
        "office.update": {"computer": made["computer"]},
        "office.collect": {"folder": made["shared"]},
        "office.report": {"id": made["access"], "html": "de"},
        "office.receipt": {"id": made["erasure"], "html": "de"},
        "evidence.verify": {"path": made["status_file"]},
        "audit.record": {"html": "en"},
    }
    return {method: params for methods, params in groups.items() for method in methods.split()}
