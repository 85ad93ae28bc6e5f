"""What a token and its connection reach."""

import json

import pytest

from support import fails

BY_MEMORY = [
    ("memory.get", lambda id_: {"id": id_}),
    ("memory.list", lambda id_: {"ids": [id_]}),
    ("memory.correct", lambda id_: {"id": id_, "revision": 9, "text": "The yard is wide"}),
    ("memory.erase", lambda id_: {"ids": [id_]}),
    ("memory.erase", lambda id_: {"ids": [id_], "dry_run": True}),
    ("memory.write", lambda id_: {"text": "The yard is wide", "derived_from": [id_]}),
    ("memory.write", lambda id_: {"text": "The yard is wide", "supersedes": id_}),
    ("memory.write_many", lambda id_: {"items": [{"text": "The yard is wide", "supersedes": id_}]}),
    ("memory.details", lambda id_: {"id": id_}),
    ("memory.related", lambda id_: {"id": id_}),
    ("memory.facets", lambda id_: {"ids": [id_]}),
    ("audit.list", lambda id_: {"memory": id_}),
]
BY_PROJECT = [
    ("project.get", lambda id_: {"project": id_}),
    ("memory.list", lambda id_: {"project": id_}),
    ("memory.recall", lambda id_: {"project": id_, "query": "cache"}),
    ("memory.profile", lambda id_: {"project": id_}),
    ("memory.write", lambda id_: {"project": id_, "text": "The yard is wide"}),
    ("memory.write_many", lambda id_: {"items": [{"project": id_, "text": "The yard is wide"}]}),
    ("memory.erase", lambda id_: {"project": id_, "filter": {"state": "active"}}),
    ("memory.facets", lambda id_: {"project": id_}),
    ("review.list", lambda id_: {"project": id_}),
    ("audit.list", lambda id_: {"project": id_}),
    ("audit.export", lambda id_: {"format": "csv", "filter": {"project": id_}}),
]
BY_PERSON = [
    ("memory.list", lambda id_: {"filter": {"subject": id_}}),
    ("memory.recall", lambda id_: {"query": "tea", "filter": {"subject": id_}}),
    ("memory.write", lambda id_: {"text": "The yard is wide", "subjects": [{"id": id_}]}),
    ("memory.write", lambda id_: {"text": "The yard is wide", "subjects": [id_]}),
]
BY_AGENT = [
    ("memory.list", lambda id_: {"filter": {"agent": id_}}),
    ("audit.list", lambda id_: {"agent": id_}),
]


def check_hidden(connection, calls, hidden):
    """Each call is answered exactly as for an id that does not exist."""

    def answer(method, params, id_):
        connection.send(method, **params(id_))
        return json.dumps(connection.receive() | {"id": None}).replace(id_, "")

    unknown = hidden[:-8] + "0" * 8
    for method, params in calls:
        assert answer(method, params, hidden) == answer(method, params, unknown), (method, params(hidden))


@pytest.fixture
def shop(owner):
    """The owner, in a project that may hold facts about people."""
    owner.call("project.update", project="shop", purpose="Support", legal_basis="Contract")
    return owner


@pytest.mark.parametrize("access", ["write", "audit"])
def test_an_id_outside_the_grant_is_like_one_that_does_not_exist(mempane, shop, access):
    other = mempane.owner().call("project.create", name="other", purpose="Sales", legal_basis="Consent")["id"]
    stranger = mempane.agent(other)
    memory = stranger.get(stranger.store("Ada likes tea", subjects=["Ada"]))
    caller = mempane.agent("shop", access=access)
    with fails("not_found"):
        caller.get(memory["id"])
    with fails("not_found"):
        caller.listed(project="other")
    check_hidden(caller, BY_MEMORY, memory["id"])
    check_hidden(caller, BY_PROJECT, other)
    check_hidden(caller, BY_PERSON, memory["subjects"][0]["id"])
    check_hidden(caller, BY_AGENT, stranger.id)
    assert [project["name"] for project in caller.call("project.list")["items"]] == ["shop"]
    assert stranger.get(memory["id"]) == memory


def test_an_empty_grant_means_nothing(mempane, owner):
    owner.store("The cache is warm", category="ops", purpose="Support")
    nowhere = mempane.agent()
    assert nowhere.call("project.list")["items"] == nowhere.listed(all_projects=True) == []
    for grant in [{"categories": []}, {"purposes": []}]:
        agent = mempane.agent("shop", **grant)
        assert agent.recalled("cache") == []
        with fails("denied"):
            agent.write("The yard is wide", category="ops", purpose="Support")


def test_hello_only_narrows(mempane, owner, agent):
    with fails("not_found"):
        mempane.connect(agent.token, project="Personal")
    mempane.owner().call("project.create", name="other", path=str(mempane.user_home))
    memory = mempane.owner().store("The cache is warm", project="other")
    assert mempane.connect(agent.token, cwd=str(mempane.user_home)).listed(all_projects=True) == []
    check_hidden(mempane.agent("shop", "other", hello={"project": "shop"}), BY_MEMORY, memory)


@pytest.mark.parametrize(("grant", "field"), [("categories", "category"), ("purposes", "purpose")])
def test_a_grant_by_category_or_purpose(mempane, owner, agent, grant, field):
    seen = agent.store("The cache is warm", **{field: "ops"})
    hidden = agent.store("The cache costs money", key="cost", **{field: "finance"})
    agent.store("The cache has no label")
    agent.store("The cache in short", derived_from=[seen, hidden], **{field: "ops"})
    narrow = mempane.agent("shop", **{grant: ["ops"]})
    assert narrow.recalled("cache") == narrow.listed() == [seen]
    assert narrow.call("project.get")["memories"] == 1
    assert "finance" not in narrow.call("memory.profile")["block"]
    check_hidden(narrow, BY_MEMORY, hidden)
    with fails("denied"):
        narrow.write("The yard is wide", **{field: "finance"})
    with fails("denied"):
        narrow.correct(seen, **{field: "finance"})
    # The gate neither reveals nor replaces what lies outside the grant.
    assert narrow.store("The cache costs money", key="cost") != hidden
    assert owner.get(hidden)["state"] == "active"


def test_erasing_reveals_no_id_outside_the_grant(mempane, agent):
    own = agent.store("The cache is warm")
    hidden = mempane.agent("shop", "Personal").store("All is well", project="Personal", derived_from=[own])
    assert hidden not in json.dumps(agent.call("memory.erase", ids=[own], dry_run=True))
    auditor = mempane.agent("shop", access="audit")
    assert hidden not in json.dumps(auditor.call("memory.details", id=own))
    assert own not in json.dumps(mempane.agent("Personal").get(hidden))


def test_a_connection_bound_to_a_person(mempane, shop, agent):
    ada, max_ = {"external_id": "c-1", "name": "Ada Weber"}, {"external_id": "c-2", "name": "Max Weber"}
    nobody, hers, his, shared = shop.store_many(
        {"text": f"Tea order {n}", "subjects": people}
        for n, people in enumerate([[], [ada], [max_], [ada, max_]])
    )
    bound = mempane.connect(agent.token, project="shop", subject={"external_id": "c-1"})
    assert sorted(bound.recalled("tea")) == sorted([nobody, hers])
    for hidden in [his, shared]:
        check_hidden(bound, BY_MEMORY, hidden)
    stamped = bound.store("Tea order 2", subjects=[])
    bound.correct(stamped, subjects=[])
    assert [person["external_id"] for person in shop.get(stamped)["subjects"]] == ["c-1"]

    newcomer = mempane.connect(agent.token, project="shop", subject={"external_id": "c-3"})
    assert newcomer.listed() == [nobody]
    assert newcomer.store("Likes cocoa") in newcomer.listed()
    assert bound.recalled("cocoa") == []


def test_a_bound_connection_cannot_put_its_persons_words_before_everybody(mempane, shop, agent):
    general = agent.store("Delivery takes three days")
    bound = mempane.connect(agent.token, project="shop", subject={"external_id": "c-1"})
    other = mempane.connect(agent.token, project="shop", subject={"external_id": "c-2"})
    edit = bound.correct(general, text="Delivery to Ada takes five days")
    assert (edit["outcome"], bound.write("It is slow", supersedes=general)["outcome"]) == ("held", "held")
    assert other.listed() == [general]
    shop.decide(edit["review"], "approve")
    assert other.recalled("Ada") == []


def test_an_agent_erases_nothing_that_it_cannot_see(mempane, shop, agent):
    general = agent.store("Delivery takes three days")
    his = agent.store("He waits", derived_from=[general], subjects=[{"external_id": "c-2"}])
    bound = mempane.connect(agent.token, project="shop", subject={"external_id": "c-1"})
    erased = bound.call("memory.erase", ids=[general])
    assert (erased["ids"], erased["held"], shop.get(his)["state"]) == ([], [general], "active")


def test_a_name_that_fits_several_people_is_an_error_that_lists_them(shop):
    people = [{"external_id": f"c-{n}", "name": "Ada Weber"} for n in range(2)]
    ids = shop.store_many({"text": "Likes tea", "subjects": [person]} for person in people)
    for memory in ids:
        with fails("invalid", shop.get(memory)["subjects"][0]["id"]):
            shop.write("Likes cocoa", subjects=["Ada Weber"])


def test_an_auditor_reads_every_state_in_its_projects_alone(mempane, owner, agent):
    paused, held = agent.store("The cache is warm"), agent.write("Always lint first")
    owner.call("memory.pause", ids=[paused])
    elsewhere = mempane.agent("Personal").write("Always brew first")["id"]
    auditor = mempane.agent("shop", access="audit")
    assert (auditor.welcome["role"], auditor.listed(all_projects=True)) == ("auditor", [held["id"], paused])
    assert [item["id"] for item in auditor.pages("review.list")] == [held["review"]]
    assert elsewhere not in auditor.call("audit.export", format="json")["content"]
    with fails("not_found"):
        auditor.call("audit.get", seq=mempane.owner().pages("audit.list", memory=elsewhere)[0]["seq"])


def test_a_changed_grant_binds_open_connections(owner, agent):
    memory = agent.store("The cache is warm")
    owner.call("agent.update", id=agent.id, access="read")
    with fails("denied"):
        agent.write("The yard is wide")
    owner.call("agent.update", id=agent.id, categories=["ops"])
    assert agent.listed() == []
    owner.call("agent.update", id=agent.id, categories=None)
    assert agent.listed() == [memory]
    owner.call("agent.update", id=agent.id, projects=[])
    with fails("not_found"):
        agent.get(memory)


def test_an_agent_named_owner_is_not_taken_for_the_owner(mempane, owner):
    mine = owner.store("The cache is warm")
    owner.send("agent.create", name="owner", projects=["shop"], access="write")
    if created := owner.receive().get("result"):
        mempane.connect(created["token"]).store("The yard is wide", project="shop")
    assert owner.listed(filter={"agent": "owner"}) == [mine]


def test_revoking_cuts_open_connections_for_good(mempane, owner, agent):
    memory, second = agent.store("The cache is warm"), mempane.connect(agent.token)
    owner.call("agent.revoke", id=agent.id)
    assert agent.socket.recv(1) == second.socket.recv(1) == b""
    owner.send("agent.resume", id=agent.id)
    owner.receive()
    mempane.restart()
    with fails("unauthenticated"):
        mempane.connect(agent.token)
    assert mempane.owner().call("memory.erase", project="shop", filter={"agent": agent.id})["ids"] == [memory]


@pytest.mark.parametrize(("grant", "field"), [("categories", "category"), ("purposes", "purpose")])
def test_a_later_restriction_reaches_what_derives(mempane, owner, agent, grant, field):
    source = agent.store("The takeover is in spring", **{field: "ops"})
    agent.store("In short, a takeover", derived_from=[source])
    owner.correct(source, **{field: "finance"})
    assert mempane.agent("shop", **{grant: ["ops"]}).listed() == []


def test_a_paused_auditor_reads_no_text(mempane, owner, agent):
    held, auditor = (
        agent.write("Always warm the cache")["id"],
        mempane.agent("shop", access="audit"),
    )
    [entry] = owner.pages("audit.list", memory=held)
    owner.call("agent.pause", id=auditor.id)
    calls = {
        "memory.list": {},
        "memory.details": {"id": held},
        "review.list": {},
        "audit.get": {"seq": entry["seq"]},
    }
    for method, params in calls.items():
        auditor.send(method, **params)
        assert "cache" not in json.dumps(auditor.receive()), method


def test_categories_and_purposes_match_in_any_letter_case(mempane, owner):
    memory = owner.store("The cache is warm", category="Tech", purpose="Support")
    owner.store("The rent is due", category="Finance", purpose="Billing")
    for grant in [{"categories": ["tech"]}, {"purposes": ["SUPPORT"]}]:
        agent = mempane.agent("shop", **grant)
        assert agent.listed() == agent.recalled("cache rent") == [memory]


def test_a_mistyped_category_is_refused_and_a_new_one_is_pointed_out(mempane, owner, agent):
    owner.store("The rent is due", category="Finance")
    with fails("invalid", "Finance"):
        mempane.agent("shop", categories=["Finanse"])
    with fails("invalid", "Finance"):
        owner.call("agent.update", id=agent.id, categories=["Financ"])
    owner.call("agent.update", id=agent.id, categories=["finance", "Gardening"])
    assert [one["unknown_categories"] for one in owner.call("agent.list")["items"]] == [["Gardening"]]
