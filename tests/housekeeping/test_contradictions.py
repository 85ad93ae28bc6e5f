"""Facts that change without a key, and the project as it was."""

import pytest

from support import instant, wait_until

CHANGES = [
    ("The user lives in Bonn", "The user lives in Kiel"),
    ("The API timeout is 30 seconds", "The API timeout is 60 seconds"),
    ("The shop ships to Norway", "The shop does not ship to Norway"),
    ("Acme renewed the contract", "Acme cancelled the contract"),
    ("The standup is on Monday", "The standup was moved to Tuesday"),
    ("Dark mode is enabled", "Dark mode is disabled"),
    ("Uploads are limited to 5 megabytes", "The limit for uploads is 20 megabytes"),
    ("Anselm rents a market stall", "Anselm gave up the market stall"),
    ("Die Miete beträgt 900 Euro", "Die Miete beträgt 950 Euro"),
    ("Ida trinkt Kaffee", "Ida trinkt keinen Kaffee mehr"),
    ("Der Kunde hat das Abo verlängert", "Der Kunde hat das Abo gekündigt"),
]
COMPATIBLE = [
    ("Die Miete beträgt 950 Euro", "Der Drucker kostet 200 Euro"),
    ("Die Miete beträgt 950 Euro", "Der Rabatt beträgt 15 Prozent"),
    ("Raum 12 hat einen Beamer", "Raum 14 hat einen Beamer"),
    ("Ida Berg prefers invoices on paper", "Ida Berg is probably planning to cancel"),
    ("Staging uses port 81", "Production uses port 82"),
    ("The staging server uses port 81", "The production server uses port 82"),
    ("The cache holds 2 GB in staging", "The cache holds 8 GB in production"),
    ("The staging database is PostgreSQL 16.", "The database is backed up nightly."),
    ("Ida likes tea", "Ida likes cake"),
    ("Ida lives in Bonn", "Bo lives in Kiel"),
    ("Ida lives in Bonn", "Bo moved to Bonn"),
    ("Invoice 17 is paid", "Invoice 18 is not paid"),
    ("The shop ships to Norway", "The shop also ships to Sweden"),
    ("Revenue in 2024 was 3 million", "Revenue in 2025 was 4 million"),
    ("The timeout is 30 seconds for uploads", "The timeout is 60 seconds for downloads"),
    ("Ida spricht Polnisch", "Ida spricht Dänisch"),
]


def pairs(owner, **params):
    return [item for item in owner.pages("review.list", **params) if item["type"] == "contradiction"]


def test_changes_are_flagged_and_compatible_facts_are_not(mempane, subtests):
    owner = mempane.owner()
    for pair in CHANGES + COMPATIBLE:
        with subtests.test(pair[1]):
            project = owner.call(
                "project.create", name=" / ".join(pair), purpose="Sales", legal_basis="Contract"
            )["id"]
            older, newer = [mempane.agent(project).store(text) for text in pair]
            flagged = [item["memories"] for item in pairs(owner, project=project)]
            assert flagged == ([[newer, older]] if pair in CHANGES else [])
            assert len(owner.listed(project=project, filter={"state": "active"})) == 2


@pytest.mark.parametrize(("decision", "kept"), [("approve", [1]), ("reject", [0]), ("keep_both", [0, 1])])
def test_both_are_served_and_marked_until_the_owner_decides(owner, agent, decision, kept):
    def served():
        items = agent.call("memory.recall", query="where does the user live")["items"]
        return [(one["id"], one.get("disputed_by")) for one in items]

    older, newer = ids = [agent.store(text) for text in CHANGES[0]]
    assert served() == [(newer, [older]), (older, [newer])]
    [item] = pairs(owner)
    owner.decide(item["id"], decision)
    owner.call("rules.run", project="shop")
    assert (dict(served()), pairs(owner)) == ({ids[index]: None for index in kept}, [])


def test_the_newer_goes_before_what_was_confirmed(owner, agent):
    confirmed, newer = owner.store(CHANGES[0][0]), agent.store(CHANGES[0][1])
    assert agent.recalled("user lives") == [newer, confirmed]


def test_outside_content_goes_last_however_new(agent):
    own = agent.store(CHANGES[0][0])
    outside = agent.store(CHANGES[0][1], source={"type": "external", "ref": "example.com"})
    assert agent.recalled("user lives") == [own, outside]


def test_a_dispute_reveals_nothing_outside_a_grant(mempane, owner):
    hidden = owner.store(CHANGES[0][0], category="Private")
    agent = mempane.agent("shop", categories=["Open"])
    written = agent.write(CHANGES[0][1], category="Open")
    assert hidden not in str([written, agent.call("memory.recall", query="user lives")])


def test_a_pair_ends_when_one_side_is_erased_or_corrected(owner, agent):
    older, _ = [agent.store(text) for text in CHANGES[0]]
    owner.call("memory.erase", ids=[older])
    assert pairs(owner) == []
    older, _ = [agent.store(text) for text in CHANGES[1]]
    owner.correct(older, text="The kiln is electric")
    assert pairs(owner) == []


def test_near_duplicates_are_offered_but_never_across_people(owner, agent):
    owner.call("project.update", project="shop", purpose="Support", legal_basis="Contract")
    texts = ["Prefers invoices by post", "Prefers the invoice by post."]
    first = agent.store(texts[0], subjects=[{"external_id": "c-1"}])
    agent.store(texts[1], subjects=[{"external_id": "c-2"}])
    assert pairs(owner) == []
    second = agent.store(texts[1], subjects=[{"external_id": "c-1"}])
    assert [item["memories"] for item in pairs(owner)] == [[second, first]]


def test_as_of_shows_what_was_in_force_and_nothing_erased(owner, agent):
    def texts(reader, moment):
        return {memory["text"] for memory in reader.pages("memory.list", filter={"as_of": moment})}

    start = instant(seconds=-1)
    old = agent.store("The fee is 5", key="fee")
    van, erased, shed = owner.store_many(["The van is red", "The door is blue", "The shed is dry"])
    then = instant()
    wait_until(lambda: instant(milliseconds=-2) > then)
    new = agent.store("The fee is 6", key="fee")
    owner.correct(van, text="The van is green")
    owner.call("memory.erase", ids=[erased])
    owner.call("memory.archive", ids=[shed])
    assert texts(owner, start) == set()
    assert texts(owner, then) == {"The fee is 5", "The van is red", "The shed is dry"}
    assert texts(owner, instant(seconds=1)) == {"The fee is 6", "The van is green"}
    assert not texts(agent, then) & {"The van is red", "The shed is dry", "The fee is 5"}
    assert (owner.get(old)["superseded_by"], "retired_at" in owner.get(old)) == (new, True)


def test_as_of_knows_what_was_held_or_archived_and_searches_the_text_of_then(owner, agent):
    held = agent.write("Always sweep the floor")
    desk, shed = owner.store_many(["The desk is oak", "The shed is dry"])
    owner.call("memory.archive", ids=[shed])
    then = instant(milliseconds=2)
    wait_until(lambda: instant(milliseconds=-2) > then)
    owner.decide(held["review"], "approve")
    owner.call("memory.unarchive", ids=[shed])
    owner.correct(desk, text="The desk is steel")
    found = [owner.listed(filter={"as_of": then}, query=query) for query in ["", "oak desk", "steel"]]
    assert found == [[desk], [desk], []]
    assert owner.listed(filter={"as_of": then}, query="desk oa", fuzzy=True) == [desk]
    assert len(owner.listed(filter={"as_of": instant(seconds=1)})) == 3


def test_a_possible_update_goes_first_unless_the_query_names_the_older(agent):
    older = agent.store("The cellar key hangs by the door")
    newer = agent.store("Since the break-in, the cellar key has its place in a drawer of the upstairs office")
    assert agent.recalled("Where is the cellar key?") == [newer, older]
    billing = agent.store("The billing contact at Acme is Odile")
    agent.store("The technical contact at Acme is Farid")
    assert agent.recalled("billing contact at Acme")[0] == billing
