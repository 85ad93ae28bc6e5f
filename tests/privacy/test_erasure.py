"""Erasing a person. Each search for leftovers first finds what was planted, in a backup too."""

import json
from base64 import b64encode
from pathlib import Path

import pytest

from support import fails, instant, made_up, store, wait_until
from support.everything import imported


def receipts(mempane):
    return mempane.owner().call("receipt.list")["items"]


def plant(mempane, owner, *markers):
    """Makes a backup, and shows that it holds each marker."""
    backup = Path(owner.call("backup.create")["path"])
    for marker in markers:
        assert any(backup.name in place for place in store.traces(mempane, marker)), marker
    return backup


def test_nothing_is_left_and_the_receipt_says_what_went(mempane, owner, agent, ada):
    first, second, proposed, summarised, noted, saved = markers = [made_up.marker() for _ in range(6)]
    memory = agent.store(f"Drives a {first}", subjects=[ada])
    owner.correct(memory, text=f"Drives a {second}")
    agent.recalled(second)
    agent.store(f"In short, {summarised}", source={"type": "summary"}, derived_from=[memory])
    agent.correct(memory, text=f"Drives a {proposed}")
    bound = mempane.connect(agent.token, project="shop", subject=ada, session="chat")
    bound.call("session.update", note=noted)
    bound.call("checkpoint.put", items=[{"key": "1", "data": b64encode(saved.encode()).decode()}])
    other = owner.store("Ada Quenby has the van")
    owner.correct(other, text="The van is out")
    owner.call("check.add", query="Where is Ada Quenby's van?", memory=other)
    owner.call("memory.export", format="csv")
    plant(mempane, owner, "Quenby", *markers)

    preview = owner.call("subject.erase", subject=ada, dry_run=True)
    receipt = owner.call("subject.erase", subject=ada, expect=preview["preview"], ground="objection")[
        "receipt"
    ]
    assert store.traces(mempane, "Quenby", *markers) == []
    assert owner.listed() == [other]
    counts = {"memories": 2, "revisions": 2, "review_items": 1, "sessions": 1, "remaining": 0}
    assert {name: receipt[name] for name in counts} == counts
    assert (receipt["recipients"], len(receipt["exports"])) == ([agent.id], 1)
    assert receipt["backups_scrubbed"] == len(owner.call("backup.list")["items"])
    assert [word for word in ["Quenby", "c-1", ada, "coder", "chat"] if word in json.dumps(receipt)] == []
    assert agent.write(f"Drives a {second}", subjects=[{"external_id": "c-1"}])["outcome"] == "refused"
    assert mempane.json("verify")["ok"]


@pytest.mark.parametrize("field", ["tags", "key", "category", "purpose", "session", "source"])
def test_a_name_in_any_field_goes(mempane, owner, agent, ada, field):
    name = "ada_quenby"
    value = {"tags": [name], "source": {"type": "user", "ref": f"calls/{name}.md"}}.get(field, name)
    agent.store("The van is out", **{field: value})
    plant(mempane, owner, "Quenby")
    owner.call("subject.erase", subject=ada)
    assert store.traces(mempane, "Quenby") == []


def test_the_receipt_lists_imported_files_and_importing_again_undoes_nothing(mempane, owner, ada, tmp_path):
    notes = tmp_path / "Ada Quenby.md"
    notes.write_text("- Ada Quenby likes tea\n")
    batch = imported(owner, path=str(notes), project="shop")["id"]
    assert owner.call("subject.erase", subject=ada)["receipt"]["imports"] == [batch]
    assert store.traces(mempane, "Quenby") == []
    imported(owner, path=str(notes), project="shop")
    assert owner.listed() == []


def test_1205_memories_in_every_state_are_counted(owner, agent, ada):
    about = {"subjects": [ada]}
    ids = agent.store_many({"text": f"Ordered item {n}", **about} for n in range(1200))
    owner.call("memory.pause", ids=ids[:100])
    owner.call("memory.archive", ids=ids[100:200])
    agent.store("Ordered nothing", supersedes=ids[200], **about)
    for n in range(3):
        assert agent.write(f"Always greet them in way {n}", **about)["outcome"] == "held"
    brief = agent.store("Is on the line", expires_at=instant(seconds=2), **about)
    wait_until(lambda: owner.get(brief)["state"] == "expired")
    assert len(owner.call("subject.export", subject=ada)["memories"]) == 1205
    erased = owner.call("subject.erase", subject=ada)
    assert (erased["erased"], erased["receipt"]["memories"], owner.listed()) == (1205, 1205, [])


def test_keeping_and_including(owner, agent, ada, bob):
    _, ticked, unticked = owner.store_many(["Ada Quenby rang", "Ada wrote", "Ada Lovelace wrote code"])
    shared = owner.store("They signed the lease", subjects=[ada, bob])
    agent.store("Ada Quenby is a tenant", derived_from=[shared])
    first = owner.call("subject.erase", subject=ada, dry_run=True)["traces"][0]
    assert (first["id"], first["shared_with"][0]["id"]) == (shared, bob)
    request = owner.call("request.save", type="erasure", subject=ada)["id"]
    keep = [{"id": shared, "ground": "legal_obligation"}]
    receipt = owner.call("subject.erase", subject=ada, include=[ticked], keep=keep, request=request)[
        "receipt"
    ]
    assert set(owner.listed()) == {shared, unticked}
    assert receipt["kept"] == [{"ground": "legal_obligation", "count": 1}]
    assert owner.call("request.list")["items"][0]["outcome"] == "partly"


def test_a_mistyped_id_to_keep_erases_nothing(owner, ada):
    memory = owner.store("Signed the lease", subjects=[ada])
    with fails("not_found"):
        owner.call("subject.erase", subject=ada, keep=[{"id": memory[:-1], "ground": "legal_claims"}])
    assert owner.listed() == [memory]


def test_a_new_mention_since_the_preview_is_a_conflict(owner, agent, ada):
    preview = owner.call("subject.erase", subject=ada, dry_run=True)["preview"]
    agent.call("session.update", session="call", note="Rang Ada Quenby")
    with fails("conflict"):
        owner.call("subject.erase", subject=ada, expect=preview)


@pytest.mark.parametrize("since", ["summary replaced", "merged", "renamed", "restored", "rotated"])
def test_what_only_a_backup_still_holds_goes_too(mempane, owner, agent, ada, since):
    empty = owner.call("backup.create")["id"]
    agent.call("session.update", session="call", summary="Rang Ada Quenby")
    owner.store("Drives a zqvan", subjects=[ada])
    plant(mempane, owner, "Quenby", "zqvan")
    if since != "renamed":
        agent.call("session.update", session="call", summary="Rang the depot")
    if since == "merged":
        ada = owner.call("person.merge", into=owner.call("person.save", name="Ada L")["id"], **{"from": ada})[
            "id"
        ]
    elif since == "renamed":
        owner.call("person.save", id=ada, name="Ada Lindqvist", aliases=["Ada Quenby"])
    elif since == "restored":
        owner.call("backup.restore", id=empty)
    elif since == "rotated":
        owner.call("key.rotate")
    assert owner.call("subject.erase", subject=ada)["receipt"]
    assert store.traces(mempane, "Quenby", "zqvan") == []


@pytest.mark.parametrize("crash", [False, True])
def test_the_receipt_waits_for_an_open_reader(mempane, owner, ada, crash):
    owner.store("Ada Quenby likes tea")
    plant(mempane, owner, "Quenby")
    with store.read_held_open(mempane):
        assert "receipt" not in owner.call("subject.erase", subject=ada)
        if crash:
            mempane.kill()
        assert receipts(mempane) == mempane.owner().listed(all_projects=True) == []
    mempane.restart()
    assert len(wait_until(lambda: receipts(mempane))) == 1
    assert store.traces(mempane, "Quenby") == []


@pytest.mark.parametrize("page", [0, 1, -1])
def test_a_damaged_backup_neither_stops_the_erasure_nor_is_passed_over(mempane, owner, ada, page):
    owner.store("Ada Quenby likes tea")
    backup = plant(mempane, owner, "Quenby")
    data = bytearray(backup.read_bytes())
    data[page * store.PAGE + 200] ^= 1
    backup.write_bytes(data)
    erased = owner.call("subject.erase", subject=ada)
    assert owner.listed() == []
    assert "receipt" not in erased or store.traces(mempane, "Quenby") == []


def test_a_receipt_verifies_only_unchanged(mempane, new_mempane, owner, ada):
    receipt = owner.call("subject.erase", subject=ada)["receipt"]
    owner.call("key.rotate")
    mempane.run("receipt", "verify", "-", stdin=json.dumps(receipt, indent=2, sort_keys=True))
    for change in [{"memories": 9}, {"audit_seq": 1}, {"seal": ""}, {"approved": True}, {"id": 1}]:
        mempane.run("receipt", "verify", "-", stdin=json.dumps(receipt | change), code=1)
    assert "unknown key" in new_mempane().run("receipt", "verify", "-", stdin=json.dumps(receipt)).stdout


@pytest.mark.parametrize("again", [{}, {"subjects": ["Ada Quenby"]}, {"subjects": [{"external_id": "c-1"}]}])
def test_an_erased_text_is_refused_however_it_is_tagged(owner, agent, ada, again):
    agent.store("Ada Quenby likes tea", subjects=[ada])
    owner.call("subject.erase", subject=ada)
    assert agent.write("Ada Quenby likes tea", **again)["outcome"] == "refused"
