"""Finding all that is about a person, and nothing that is about another."""

import json
from base64 import b64encode

import pytest

from support import fails
from support.everything import enrol


def links(caller, subject):
    return {trace["id"]: trace["link"] for trace in caller.call("subject.find", subject=subject)["traces"]}


MENTIONS = {
    "Ada Quenby likes tea": "mention",
    "Tea for ADA  QUENBY": "mention",
    "The parcel is Ada Quenby's": "mention",
    "Das ist Ada Quenbys Paket": "mention",
    "Signed by Ada\nQuenby": "mention",
    "Quenby, Ada: two parcels": "mention",
    "Replies come from <ADA@quenby.example>.": "mention",
    "明天Ada Quenby来访": "mention",
    "Signed by Ada M. Quenby": "weak or mention",
    "A. Quenby rang": "weak",
    "Ada rang": "weak",
    "Ms Quenby rang twice": "weak",
    "Adda Qenby rang": "weak",
    "Ada Quenby-Holt rang": "weak",
    "Die Ada Quenby-Akte fehlt": "mention",
    "Mary-Ada Quenby rang": "weak",
    "It came from m-ada@quenby.example": "weak",
    "It is in invoice-ada-quenby.pdf": "mention",
    "Canada has a new adapter": "none",
    "The cache is warm": "none",
}


def test_untagged_mentions(owner, ada):
    owner.call("person.save", name="Ada Quenby-Holt")
    ids = owner.store_many(MENTIONS)
    found = links(owner, ada)
    found = {text: found.get(memory, "none") for text, memory in zip(MENTIONS, ids, strict=True)}
    assert {text: link for text, link in found.items() if link not in MENTIONS[text]} == {}


def test_titles_and_double_names(owner):
    person = owner.call("person.save", name="Dr. Anna-Lena Roth-Weiß")["id"]
    texts = [
        "Anna-Lena Roth-Weiß kam",
        "Anna Lena Roth Weiss ging",
        "Frau Roth-Weiß schrieb",
        "Dr. Ott rief an",
    ]
    ids, found = owner.store_many(texts), links(owner, person)
    assert [found.get(memory) for memory in ids] == ["mention", "mention", "weak", None]


def test_a_checkpoint_that_names_a_restricted_person_is_withheld(owner, agent, ada):
    data = b64encode(b'{"message": "Ada Quenby rang"}').decode()
    agent.call("checkpoint.put", session="graph", items=[{"key": "1", "data": data}])
    for restricted, items in [(True, 0), (False, 1)]:
        owner.call("subject.restrict", subject=ada, restricted=restricted)
        page = agent.call("checkpoint.list", session="graph")
        assert (page["paused"], len(page["items"])) == (restricted, items)


def test_other_spellings_of_a_name(owner):
    person = owner.call("person.save", name="Jürgen Weiß")["id"]
    texts = ["JÜRGEN WEISS rief an", "Ju\u0308rgen Weiß kam", "Juergen Weiss schrieb", "Jurgen Weiss left"]
    ids, found = owner.store_many(texts), links(owner, person)
    assert [text for text, memory in zip(texts, ids, strict=True) if memory not in found] == []


@pytest.mark.parametrize(
    ("person", "theirs", "not_theirs"),
    [
        ({"name": "王伟"}, "明天王伟来访", "王先生来访"),
        ({"name": "김민준"}, "김민준은 내일 온다", "김치는 맵다"),
        ({"name": "Siobhán O'Neill-Ray"}, "Siobhan O’Neill-Ray rang", "The ray tracer is slow"),
        ({"name": "Ann Lee"}, "Ann Lee rang", "Joann Leeds rang"),
        (
            {"name": "Will", "aliases": ["will@shop.example"]},
            "will@shop.example wrote",
            "The van will be late",
        ),
        ({"name": "Ida Roth", "external_id": "8080"}, "Ida Roth rang", "The proxy uses port 8080"),
        (
            {"name": "Ida Roth", "aliases": ["ida@shop.example"]},
            "ida@shop.example wrote",
            "frida@shop.example wrote",
        ),
    ],
)
def test_erasing_takes_what_is_theirs_and_no_more(owner, agent, person, theirs, not_theirs):
    _, other = owner.store_many([theirs, not_theirs])
    for session, text in [("theirs", theirs), ("other", not_theirs)]:
        data = b64encode(json.dumps({"messages": [f"Hello\n{text}"]}).encode()).decode()
        agent.call("checkpoint.put", session=session, items=[{"key": "1", "data": data}])
    owner.call("subject.erase", subject=owner.call("person.save", **person)["id"])
    assert owner.listed() == [other]
    assert [session["name"] for session in owner.pages("session.list")] == ["other"]


def test_every_holder_is_searched(mempane, owner, agent, ada):
    revised = owner.store("Ada Quenby has the van")
    owner.correct(revised, text="The van is out")
    edit = agent.correct(owner.store("The desk is free"), text="Ada Quenby has the desk")["review"]
    agent.call("session.update", session="note", note="Rang Ada Quenby")
    data = b64encode(b"\x81\xa4text\xaaAda Quenby\x00").decode()
    agent.call("checkpoint.put", session="graph", items=[{"key": "1", "data": data}])
    agent.call("session.update", session="other", note="Rang the depot")
    mempane.connect(agent.token, project="shop", subject=ada).call(
        "session.update", session="bound", step="Hi"
    )
    labelled = owner.store("A parcel is late", source={"type": "user", "ref": "mailto:ada@quenby.example"})
    sessions = {session["name"]: session["id"] for session in owner.pages("session.list")}
    expected = [f"{revised}@1", edit, labelled, sessions["note"], sessions["graph"], sessions["bound"]]
    assert sorted(links(owner, ada)) == sorted(expected)


def test_a_revision_that_was_tagged_with_them_is_found(owner, ada, bob):
    memory = owner.store("Owes us for the blue van", subjects=[ada])
    owner.correct(memory, text="Has paid for the desk", subjects=[bob])
    assert list(links(owner, ada)) == [f"{memory}@1"]


def test_namesakes_are_different_people(owner, ada):
    other = enrol(owner, "Ada Quenby", "c-9")
    hers, theirs = (owner.store("Ada Quenby likes tea", subjects=[person]) for person in [ada, other])
    with fails("invalid", ada) as raised:
        owner.call("subject.erase", subject="Ada Quenby")
    assert other in raised.value.message
    assert [memory["id"] for memory in owner.call("subject.export", subject=ada)["memories"]] == [hers]
    assert owner.call("subject.erase", subject=ada)["ids"] == [hers]
    assert owner.listed(filter={"subject": other}) == [theirs]


def test_an_untagged_mention_is_marked_once_there_is_a_namesake(mempane, owner, ada):
    owner.store("Likes tea", subjects=[ada])
    mention = owner.store("Ada Quenby rang about the van")

    def marked(method, **params):
        traces = owner.call(method, subject=ada, **params)["traces"]
        return [trace["id"] for trace in traces if trace.get("ambiguous")]

    assert marked("subject.find") == []
    enrol(owner, "Ada Quenby", "c-9")
    assert marked("subject.find") == marked("subject.erase", dry_run=True) == [mention]
    assert "may be a namesake" in mempane.run("person", "show", ada).stdout


def test_a_namesakes_session_is_not_theirs(mempane, owner, agent, ada):
    other = enrol(owner, "Ada Quenby", "c-9")
    bound = mempane.connect(agent.token, project="shop", subject=other)
    bound.call("session.update", session="chat", note="Ada Quenby owes us for the van")
    assert owner.call("subject.export", subject=ada)["other"] == []
    owner.call("subject.erase", subject=ada)
    assert len(owner.pages("session.list")) == 1


def test_merging(owner, agent, ada):
    twin = owner.call("person.save", name="Ada Lindqvist", external_id="c-7")["id"]
    memory = agent.store("Likes tea", subjects=[{"external_id": "c-7"}], key="drink")
    request = owner.call("request.save", type="access", subject=twin)["id"]
    merged = owner.call("person.merge", **{"from": twin, "into": ada})
    assert (merged["name"], merged["memories"]) == ("Ada Quenby", 1)
    assert [person["id"] for person in owner.call("person.list", query="lindq")["items"]] == [ada]
    assert owner.call("request.save", id=request)["subject"]["id"] == ada
    assert agent.write("Likes tea", subjects=[ada], key="drink")["outcome"] == "duplicate"
    newer = agent.store("Likes cocoa", subjects=[{"external_id": "c-7"}], key="drink")
    assert owner.call("person.list")["total"] == 1
    assert owner.get(memory)["superseded_by"] == newer


def test_splitting_and_tagging_reach_what_derives(owner, agent, ada, bob):
    tea, van = owner.store("Likes tea", subjects=[ada]), owner.store("Drives a van", subjects=[ada])
    owner.correct(van, text="Drives a red van")
    summary = agent.store("A driver", derived_from=[van])
    new = owner.call("person.split", id=ada, memories=[van], name="Ada Junior")["id"]
    assert (set(links(owner, new)), set(links(owner, ada))) == ({van, summary}, {tea})
    with fails("invalid"):
        owner.call("person.split", id=bob, memories=[tea], name="Nobody Else")
    assert owner.call("person.list")["total"] == 3
    assert owner.call("person.tag", id=bob, memories=[van])["changed"] == 2
    assert set(owner.listed(filter={"subject": bob})) == {van, summary}


def test_memories_that_name_nobody_are_listed_for_tagging(owner, ada):
    wanted = owner.store_many(["The customer said that she prefers mornings", "Ada Quenby likes tea"])
    owner.store_many(["The cache is warm", {"text": "She likes cocoa", "subjects": [ada]}])
    assert {item["id"] for item in owner.call("person.untagged")["items"]} == set(wanted)


@pytest.mark.parametrize("subject", ["", " ", "*", "%", "a", "Nobody Known", {"external_id": ""}])
def test_a_name_that_fits_nobody_erases_nothing(owner, subject):
    memory = owner.store("There is a cache")
    owner.send("subject.erase", subject=subject)
    owner.receive()
    assert owner.listed() == [memory]


def test_the_register(owner, ada):
    request = owner.call("request.save", type="erasure", subject=ada, received_at="2024-01-31T10:00:00Z")
    assert (request["deadline"][:10], request["overdue"]) == ("2024-02-29", True)
    request = owner.call("request.save", id=request["id"], extended=True, identity_checked=True)
    assert (request["deadline"][:10], request["identity_checked"]) == ("2024-04-30", True)
    later = owner.call("request.save", type="access", subject="Somebody Unknown")
    receipt = owner.call("subject.erase", subject=ada, request=request["id"])["receipt"]
    still_open, closed = owner.call("request.list")["items"]
    assert (still_open["id"], still_open["overdue"]) == (later["id"], False)
    assert (closed["outcome"], closed["receipt"], closed.get("subject")) == ("fulfilled", receipt["id"], None)


def test_an_erasure_does_not_answer_somebody_elses_request(owner, ada, bob):
    request = owner.call("request.save", type="erasure", subject=bob)["id"]
    with fails("invalid"):
        owner.call("subject.erase", subject=ada, request=request)
