"""A source's lifetime ends service, counts from the last use, and erases nothing."""

import pytest

from support import fails
from support.everything import imported

TEXT = "The cache is warm"
OUTSIDE = {"type": "external", "ref": "https://status.example"}
LASTING_KEYS = ["graph:0123456789abcdef", "/memories/notes.md", "langgraph/shop/cache"]
USES = {
    "list": lambda agent, memory: agent.listed(),
    "get": lambda agent, memory: agent.get(memory),
    "recall": lambda agent, memory: agent.recalled("cache"),
    "profile": lambda agent, memory: agent.call("memory.profile"),
    "edit": lambda agent, memory: agent.call("memory.correct", id=memory, revision=1, text="It is hot"),
    "repeat": lambda agent, memory: agent.write(TEXT),
}


def ending(calendar, memory):
    return memory.get("expiry"), calendar.in_days(memory["expires_at"]) if "expires_at" in memory else None


@pytest.mark.parametrize("use", USES)
def test_a_use_starts_the_lifetime_anew(calendar, owner, agent, use):
    memory = agent.store(TEXT)
    if use == "profile":
        owner.call("memory.pin", ids=[memory])
    review_at = owner.get(memory).get("review_at")
    calendar.jump(60)
    USES[use](agent, memory)
    calendar.jump(60)
    assert owner.get(memory)["state"] == "active"
    assert ending(calendar, owner.get(memory)) == ("unused", 30)
    assert owner.get(memory)["review_at"] == review_at


def test_expanding_a_summary_is_a_use_of_its_details(calendar, owner, agent):
    detail = agent.store(TEXT)
    summary = agent.store("All is well", source={"type": "summary"}, derived_from=[detail])
    calendar.jump(60)
    agent.call("memory.expand", id=summary)
    assert calendar.in_days(owner.get(detail)["expires_at"]) == 90


def test_importing_a_line_again_is_a_use(calendar, owner):
    imported(owner, text=TEXT, project="shop")
    calendar.jump(300)
    assert imported(owner, text=TEXT, project="shop")["duplicate"] == 1
    assert calendar.in_days(owner.pages("memory.list")[0]["expires_at"]) == 365


def test_a_use_outlasts_a_crash(mempane, calendar, owner, agent):
    memory = agent.store(TEXT)
    calendar.jump(60)
    agent.listed()
    mempane.kill()
    assert calendar.in_days(mempane.owner().get(memory)["expires_at"]) == 90


def test_inspecting_is_no_use(mempane, calendar, owner, agent):
    memory = agent.store(TEXT)
    calendar.jump(60)
    mempane.agent("shop", access="audit").listed()
    owner.call("memory.details", id=memory)
    owner.call("recall.preview", agent=agent.id, project="shop", query="cache")
    assert calendar.in_days(owner.get(memory)["expires_at"]) == 30


def test_use_does_not_renew_outside_content_or_what_derives_from_it(calendar, owner, agent):
    page = agent.store(TEXT, source=OUTSIDE)
    derived = agent.store("All is well", derived_from=[page])
    calendar.jump(20)
    agent.listed()
    assert [ending(calendar, owner.get(memory)) for memory in [page, derived]] == [("outside", 10)] * 2
    calendar.live(45)
    assert (agent.listed(), len(owner.listed(filter={"state": "expired"}))) == ([], 2)


def test_what_ran_out_stays_and_one_step_brings_it_back(mempane, calendar, owner, agent):
    guess, page = agent.store(TEXT), agent.store("Gears cost 2", source=OUTSIDE)
    calendar.jump(91)
    calendar.live(40)
    assert (agent.listed(), set(owner.listed(filter={"state": "expired"}))) == ([], {guess, page})
    assert not any("purge_at" in memory for memory in owner.pages("memory.list"))
    assert owner.call("memory.renew", ids=[guess])["ids"] == [guess]
    mempane.run("renew", page)
    renewed = [owner.get(memory) for memory in [guess, page]]
    assert [ending(calendar, memory) for memory in renewed] == [("unused", 90), ("outside", 30)]
    assert [memory["confirmed"] for memory in renewed] == [False, False]
    assert set(agent.listed()) == {guess, page}
    assert len(owner.pages("audit.list", action="renew")) == 2
    with fails("denied"):
        agent.call("memory.renew", ids=[guess])


def test_renewing_drops_a_date_that_has_passed(calendar, owner, agent):
    memory = agent.store(TEXT, expires_at=calendar.instant(days=1))
    calendar.live(10)
    owner.call("memory.renew", ids=[memory])
    calendar.live(30)
    assert agent.listed() == [memory]


def test_archived_held_and_replaced_memories_never_run_out(calendar, owner, agent):
    archived, replaced = agent.store(TEXT), agent.store("The fee is 5", key="fee")
    agent.store("The fee is 6", key="fee")
    held = agent.write("Run the linter first", kind="procedural")
    edit = agent.correct(owner.store("The door is blue"), text="The door is red")
    owner.call("memory.archive", ids=[archived])
    calendar.jump(400)
    calendar.live(35)
    found = {memory["id"]: memory for memory in owner.pages("memory.list")}
    states = {archived: "archived", replaced: "superseded", held["id"]: "pending"}
    assert {memory: found.get(memory, {}).get("state") for memory in states} == states
    assert [found[memory].keys() & {"expires_at", "purge_at"} for memory in states] == [set()] * 3
    assert (
        owner.call("review.decide", ids=[held["review"], edit["review"]], decision="approve")["changed"] == 2
    )
    owner.call("memory.unarchive", ids=[archived])
    assert agent.texts() == ["Run the linter first", TEXT, "The door is red"]


@pytest.mark.parametrize("key", LASTING_KEYS)
def test_what_stands_in_for_a_lasting_store_has_a_review_date_alone(calendar, owner, agent, key):
    memory = owner.get(agent.store(TEXT, key=key))
    assert "expires_at" not in memory
    assert calendar.in_days(memory["review_at"]) == 365


@pytest.mark.parametrize("key", LASTING_KEYS)
def test_such_a_key_does_not_make_outside_content_last(calendar, owner, agent, key):
    assert ending(calendar, owner.get(agent.store(TEXT, key=key, source=OUTSIDE))) == ("outside", 30)


@pytest.mark.parametrize("key", LASTING_KEYS)
def test_a_repeat_sets_or_lifts_such_an_items_own_date(calendar, owner, agent, key):
    for days in [5, 500, 2, None]:
        date = {"expires_at": calendar.instant(days=days)} if days else {}
        memory = agent.write(TEXT, key=key, **date)["id"]
        assert ending(calendar, owner.get(memory)) == ("chosen" if days else None, days)
    owner.call("memory.set_expiry", ids=[memory], expires_at=calendar.instant(days=3))
    agent.write(TEXT, key=key)
    assert ending(calendar, owner.get(memory)) == ("chosen", 3)


def test_an_agents_date_and_the_lifetime_both_hold(calendar, owner, agent):
    memory = agent.store(TEXT, expires_at=calendar.instant(days=120))
    assert ending(calendar, owner.get(memory)) == ("unused", 90)
    assert calendar.in_days(owner.get(memory)["chosen_expiry"]) == 120
    calendar.jump(60)
    agent.listed()
    assert ending(calendar, owner.get(memory)) == ("chosen", 60)


def test_the_owners_date_or_a_files_replaces_the_lifetime(calendar, owner, agent, tmp_path):
    date, path = calendar.instant(days=500), tmp_path / "dated.csv"
    path.write_text(f"text,expires\nThe tent is rented,{date}\n")
    imported(owner, path=str(path), project="shop")
    owner.call("memory.set_expiry", ids=[agent.store(TEXT)], expires_at=date)
    assert [ending(calendar, memory) for memory in owner.pages("memory.list")] == [("chosen", 500)] * 2


def test_changed_lifetimes_apply_to_what_is_stored(mempane, calendar, owner, agent):
    memory = agent.store(TEXT)
    calendar.jump(20)
    owner.call("project.update", project="shop", lifetimes={"inferred": 10})
    assert agent.listed() == []
    mempane.run("project", "set", "shop", "--lifetime", "inferred=180")
    assert ending(calendar, owner.get(memory)) == ("unused", 160)


def test_a_review_is_never_more_than_a_year_away(calendar, owner):
    lifetimes = {"review": 9000, "procedure_review": 366}
    saved = owner.call("project.update", project="shop", lifetimes=lifetimes)["project"]["rules"]["lifetimes"]
    assert (saved["review"], saved["procedure_review"]) == (365, 365)
    assert calendar.in_days(owner.get(owner.store(TEXT))["review_at"]) == 365
