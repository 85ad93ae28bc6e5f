"""A project's retention period counts from writing, ends service at once, and erases 30 days later."""

import pytest

from support import fails, made_up, store

TEXT = "The cache is warm"


def retain(owner, days, **params):
    return owner.call("project.update", project="shop", retention_days=days, **params)


def period(owner):
    return owner.call("project.get", project="shop")["rules"].get("retention_days")


@pytest.fixture
def old(calendar, owner):
    """A confirmed memory that was written 10 days ago."""
    memory = owner.store(TEXT)
    calendar.live(10)
    return memory


def test_it_counts_from_writing_whatever_the_use(calendar, owner, agent):
    retain(owner, 10)
    memory = owner.store(TEXT)
    owner.call("memory.pin", ids=[memory])
    served = [day for day in calendar.each_of(12) if agent.write(TEXT) and memory in agent.listed()]
    assert served == list(range(1, 10))
    assert (owner.get(memory)["state"], owner.get(memory)["expiry"]) == ("expired", "retention")


def test_a_new_period_shows_what_will_go_and_a_dry_run_changes_nothing(calendar, owner, agent, old):
    young, last_day = owner.store("The van is red"), calendar.instant(days=30)[:10]
    foretold = retain(owner, 7, dry_run=True)["past_retention"]
    assert (period(owner), set(agent.listed())) == (None, {old, young})
    past = retain(owner, 7)["past_retention"]
    for shown in [foretold, past]:
        assert (shown["count"], [memory["id"] for memory in shown["memories"]]) == (1, [old])
        assert (owner.listed(filter=shown["filter"]), shown["purge_at"][:10]) == ([old], last_day)
    assert agent.listed() == [young]
    assert owner.get(old)["purge_at"][:10] == last_day
    calendar.live(29)
    assert set(owner.listed()) == {old, young}
    calendar.live(2)
    assert old not in owner.listed()


@pytest.mark.parametrize("days", [None, 365])
def test_lifting_or_lengthening_it_in_time_brings_all_back(calendar, owner, agent, old, days):
    retain(owner, 7)
    calendar.live(25)
    assert "past_retention" not in retain(owner, days)
    calendar.live(10)
    assert agent.listed() == [old]


def test_shortening_it_starts_the_thirty_days_anew(calendar, owner, old):
    retain(owner, 3650)
    calendar.live(35)
    retain(owner, 7)
    calendar.live(29)
    assert owner.listed() == [old]


def test_days_without_the_service_do_not_count(calendar, owner, old):
    retain(owner, 7)
    calendar.jump(400)
    calendar.live(3)
    assert owner.listed() == [old]


def test_it_erases_in_every_state_but_spares_a_restricted_person(mempane, calendar, owner, agent):
    marker, other = made_up.marker(), mempane.owner().store(TEXT, project="Personal")
    for verb in ["pin", "pause", "archive"]:
        owner.call(f"memory.{verb}", ids=[owner.store(f"The {verb} is {marker}")])
    owner.store_many({"text": f"The {marker} fee is {n}", "key": "fee"} for n in [5, 6])
    agent.write(f"Run {marker} first", kind="procedural")
    restricted = owner.store("Likes tea", subjects=["Ada Quenby"])
    owner.call("subject.restrict", subject="Ada Quenby", restricted=True)
    retain(owner, 5)
    calendar.live(37)
    assert set(mempane.owner().listed(all_projects=True)) == {restricted, other}
    assert "purge_at" not in owner.get(restricted)
    mempane.stop()
    assert store.traces(mempane, marker) == []


def test_nothing_serves_a_memory_that_is_past_it(calendar, owner, agent, old):
    retain(owner, 7)
    assert owner.call("memory.renew", ids=[old])["still_out"] == [old]
    owner.call("memory.confirm", ids=[old])
    owner.call("memory.set_expiry", ids=[old], expires_at=calendar.instant(days=9))
    owner.correct(old, text="The cache is cold")
    assert agent.listed() == []


def test_a_purpose_proposes_a_period_and_audit_misses_one(owner):
    def concerns():
        found = owner.call("audit.findings", project="shop")["items"]
        return [item["ids"] for item in found if item["concern"] == "no_retention"]

    personal = owner.store("Likes tea", subjects=["Ada Quenby"])
    owner.store(TEXT)
    proposed = owner.call("project.update", project="shop", purpose="Support")["proposed_retention_days"]
    assert (period(owner), concerns()) == (None, [[personal]])
    assert "proposed_retention_days" not in retain(owner, proposed)
    assert concerns() == []


def test_only_the_owner_sets_it_and_not_to_nothing(owner, agent):
    with fails("invalid", "retention_days"):
        retain(owner, 0)
    with fails("denied"):
        retain(agent, 5)


def test_the_command_line_sets_shows_and_lifts_it(mempane, owner, agent, old):
    def set_to(days, *more, **options):
        return mempane.run("project", "set", "shop", "--retention-days", days, *more, **options).stdout

    assert (TEXT in set_to(7, "--dry-run"), period(owner)) == (True, None)
    assert (TEXT in set_to(7), period(owner), agent.listed()) == (True, 7, [])
    assert "7 days" in mempane.run("project", "show", "shop").stdout
    set_to("none")
    assert (period(owner), agent.listed()) == (None, [old])
    set_to("soon", code=2)
    assert mempane.run("project", "set", "shop", "--lifetime", "rumour=5", code=None).returncode != 0


def test_after_a_break_the_announced_day_of_erasure_holds(calendar, owner):
    memory = owner.store("The kiln is electric")
    owner.call("project.update", project="shop", retention_days=45)
    calendar.jump(10)
    calendar.live(1)
    announced = owner.get(memory)["purge_at"]
    calendar.live(20)
    assert owner.get(memory)["purge_at"] == announced
