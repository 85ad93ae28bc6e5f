"""The data folder that `make_folder.py` made with the first release opens whole, under today's rules."""

import os
import random
import time

import pytest

from stores.first_release import FACTS, IDS, LISTS, connect, install
from support import fails, store

# Today's lifetimes decide these.
RESTATED = {"state", "expires_at", "review_at", "purge_at", "dropped_at", "overdue", "connections"}
NOT_SERVED = {"unused", "archived", "replaced", "owner_ended", "restricted", "paused", "held"}


@pytest.fixture
def calendar(mempane):
    return install(mempane)


@pytest.fixture
def owner(mempane, calendar):
    return mempane.owner(project="shop")


@pytest.fixture
def agent(mempane, calendar):
    return connect(mempane, "agent")


def lasting(recorded, reply):
    """The parts of a reply that were recorded, and that an upgrade must not change."""
    if isinstance(recorded, dict):
        return {name: lasting(recorded[name], reply.get(name)) for name in recorded.keys() - RESTATED}
    if isinstance(recorded, list) and len(recorded) == len(reply):
        return list(map(lasting, recorded, reply))
    return reply


def check_whole(mempane):
    owner = mempane.owner(project="shop")
    for name, items in LISTS.items():
        found = {item["id"]: item for item in owner.call(f"{name}.list")["items"]}
        # What is due is worked out anew.
        for item in [item for item in items if item.get("type") != "due"]:
            assert lasting(item, found[item["id"]]) == lasting(item, item), name
    assert len(owner.listed()) == len(LISTS["memory"])
    assert len(owner.pages("audit.list")) >= FACTS["log_entries"]
    assert owner.call("receipt.verify", receipt=FACTS["receipt"])["ok"]
    assert mempane.json("verify")["ok"]


def test_it_opens_whole(mempane, calendar):
    check_whole(mempane)
    mempane.restart()
    check_whole(mempane)


def test_tokens_do_what_they_did(mempane, agent):
    agent.store("The roof is flat")
    assert len(connect(mempane, "auditor").listed()) == len(LISTS["memory"]) + 1
    with fails("unauthenticated"):
        connect(mempane, "revoked")


def test_a_session_goes_on_and_keeps_its_days(calendar, agent):
    calendar.live(25)
    assert [note["text"] for note in agent.call("session.get", session="glazing")["notes"]] == [
        "It needs more quartz"
    ]
    assert [item["key"] for item in agent.call("checkpoint.list", session="glazing")["items"]] == ["1"]


def test_what_was_held_can_be_approved(owner, agent):
    for item in owner.pages("review.list"):
        if item["type"] in ["write", "edit"]:
            owner.decide(item["id"], "approve")
    texts = [agent.get(IDS[name])["text"] for name in ["held", "confirmed"]]
    assert texts == ["Run the linter first", "The door is red"]


def test_the_new_lifetimes_apply(calendar, owner):
    def standing(name):
        memory = owner.get(IDS[name])
        days = calendar.in_days(memory["expires_at"]) if "expires_at" in memory else None
        return memory["state"], memory.get("expiry"), days, "purge_at" in memory

    expected = {
        "used": ("active", "unused", 70, False),
        "unused": ("expired", "unused", -10, False),
        "told": ("active", "unused", 265, False),
        "north": ("active", "unused", 265, False),
        "outside": ("active", "outside", 29, False),
        "archived": ("archived", None, None, False),
        "replaced": ("superseded", None, None, False),
        "held": ("pending", None, None, False),
        "corrected": ("active", None, None, False),
        "file": ("active", None, None, False),
        "item": ("active", None, None, False),
        "item_dated": ("active", "chosen", 4, True),
        "agent_dated": ("active", "chosen", 4, True),
        "file_dated": ("active", "chosen", 50, True),
        "owner_dated": ("active", "chosen", 400, True),
        "owner_ended": ("expired", "chosen", -5, True),
    }
    assert {name: standing(name) for name in expected} == expected
    assert all("review_at" in memory for memory in owner.pages("memory.list"))


def test_what_was_in_use_is_served_again(agent):
    everything = {memory["id"] for memory in LISTS["memory"]}
    assert set(agent.listed()) == everything - {IDS[name] for name in NOT_SERVED}


def test_only_what_had_a_date_goes_in_the_next_months(calendar, owner):
    before = set(owner.listed())
    calendar.live(100)
    dated = {IDS[name] for name in ["item_dated", "agent_dated", "file_dated", "owner_ended"]}
    assert before - set(owner.listed()) == dated


def test_files_of_one_name_are_two_sources(owner):
    [group] = [
        g for g in owner.call("memory.related", id=IDS["north"])["groups"] if g["relation"] == "source"
    ]
    assert owner.texts(filter=group["filter"]) == ["Clay arrives weekly", "Glaze comes from Meissen"]


@pytest.mark.parametrize("is_destroyed", [False, True], ids=["into the store", "in place of it"])
@pytest.mark.parametrize("backup", FACTS["backups"], ids=lambda backup: backup.split("-")[0])
def test_its_backups_restore(mempane, calendar, backup, is_destroyed):
    mempane.status()
    mempane.stop()
    if is_destroyed:
        mempane.database.write_bytes(bytes(store.PAGE))
    mempane.run("backup", "restore", backup, "--yes")
    owner, served = mempane.owner(project="shop"), connect(mempane, "agent").listed()
    assert set(owner.listed()) == set(FACTS["backups"][backup])
    assert (IDS["file"] in served, IDS["restricted"] in served) == (True, False)
    with fails("unauthenticated"):
        connect(mempane, "revoked")
    assert owner.call("receipt.verify", receipt=FACTS["receipt"])["ok"]
    assert mempane.json("verify")["ok"]
    mempane.stop()
    assert store.traces(mempane, "Quenby", "Vermeer") == []


def test_an_erasure_reaches_its_backups(mempane, owner):
    assert any("manual" in place for place in store.traces(mempane, "Varnhagen"))
    owner.call("subject.erase", subject="Bob Varnhagen")
    assert store.traces(mempane, "Varnhagen", "Prefers calls") == []
    assert FACTS["backups"].keys() <= {backup["id"] for backup in owner.call("backup.list")["items"]}


@pytest.mark.parametrize("seed", range(int(os.environ.get("MEMPANE_FAULT_SCALE", "3"))))
def test_kills_during_the_first_start_lose_nothing(mempane, new_mempane, calendar, seed):
    chance, twin = random.Random(seed), new_mempane()
    install(twin)
    started = time.monotonic()
    twin.status()
    length = time.monotonic() - started
    # Ever later, since a start that got through leaves nothing to interrupt.
    for share in sorted(chance.random() for _ in range(6)):
        with mempane.spawn("serve") as service:
            time.sleep(length * share)
            service.kill()
    check_whole(mempane)


def test_personal_gets_topics_for_a_life_and_a_project_keeps_its_own(owner):
    projects = owner.call("project.list")["items"]
    topics = {own["name"]: [one["name"] for one in own["rules"]["categories"]] for own in projects}
    assert ("Conventions" in topics["Personal"], "Family and friends" in topics["Personal"]) == (False, True)
    assert topics["shop"] == ["Preferences", "Decisions", "Conventions", "Infrastructure", "Ideas"]
