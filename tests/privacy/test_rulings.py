"""Each trace is theirs, somebody else's or undecided, and all three actions follow that."""

import json
from base64 import b64encode

import pytest

from support import fails, made_up, store
from support.everything import enrol


def whose(owner, subject):
    return {trace["id"]: trace["whose"] for trace in owner.call("subject.find", subject=subject)["traces"]}


def rule(owner, subject, trace, verdict, **more):
    return owner.call("subject.rule", subject=subject, rulings=[{"id": trace, "whose": verdict, **more}])


def reported(owner, subject, **params):
    return [memory["text"] for memory in owner.call("subject.export", subject=subject, **params)["memories"]]


@pytest.fixture
def namesake(owner, ada):
    return enrol(owner, "Ada Quenby", "c-9")


def test_what_fits_a_namesake_is_undecided_and_what_is_built_on_it_follows_the_ruling(
    mempane, owner, agent, ada, namesake
):
    mention = owner.store("Ada Quenby was warned twice")
    summary = agent.store("Ada Quenby is unreliable", derived_from=[mention])
    by_address = owner.store("Ada Quenby wrote from ada@quenby.example")
    assert whose(owner, ada) == {mention: "undecided", summary: "undecided", by_address: "theirs"}
    assert reported(owner, ada) == ["Ada Quenby wrote from ada@quenby.example"]

    mempane.run("person", "rule", ada, "--not-theirs", mention)
    mempane.restart()
    owner = mempane.owner(project="shop")
    assert whose(owner, ada) == {mention: "somebody_elses", summary: "somebody_elses", by_address: "theirs"}
    request = owner.call("request.save", type="erasure", subject=ada)["id"]
    receipt = owner.call("subject.erase", subject=ada)["receipt"]
    assert set(owner.listed()) == {mention, summary}
    assert (receipt["undecided"], receipt["request"]) == (0, request)
    assert owner.call("request.list")["items"][0]["outcome"] == "fulfilled"


def test_a_ruling_ends_when_the_text_changes(owner, ada):
    memory = owner.store("Ms Quenby rang")
    rule(owner, ada, memory, "somebody_elses")
    owner.correct(memory, tags=["calls"])
    assert whose(owner, ada) == {memory: "somebody_elses"}
    owner.correct(memory, text="Ms Quenby cancelled")
    assert whose(owner, ada)[memory] == "undecided"


@pytest.mark.parametrize("text", ["Frau Quenby hat sich beschwert", "quenby@nordwind.example wrote"])
def test_a_request_with_anything_undecided_is_not_fulfilled(owner, ada, text):
    memory = owner.store(text)
    request = owner.call("request.save", type="erasure", subject=ada)["id"]
    with fails("invalid", "Rule on them"):
        owner.call("request.save", id=request, outcome="fulfilled")
    assert owner.call("subject.erase", subject=ada, request=request)["receipt"]["undecided"] == 1
    assert (owner.listed(), owner.call("request.list")["items"][0]["outcome"]) == ([memory], "partly")


def test_a_restriction_withholds_what_is_undecided_without_tagging_it(owner, agent, ada, namesake):
    carl = enrol(owner, "Carl Quenby", "c-3")
    doubtful = owner.store_many(["Ada Quenby likes tea", "Ms Quenby spilt tea"])
    relatives = owner.store("Carl Quenby sells tea", subjects=[carl])
    owner.call("subject.restrict", subject=ada, restricted=True)
    doubtful.append(agent.store("Frau Quenby bought tea"))
    assert agent.recalled("tea") == [relatives]
    assert [owner.get(memory)["subjects"] for memory in doubtful] == [[], [], []]
    rows = owner.call("memory.export", format="markdown")["content"].splitlines()
    assert ["paused" in row for row in rows if "tea" in row] == [True, True, False, True]

    rule(owner, ada, doubtful[0], "somebody_elses")
    assert set(agent.recalled("tea")) == {relatives, doubtful[0]}
    owner.call("subject.restrict", subject=ada, restricted=False)
    assert len(agent.recalled("tea")) == 4


def test_a_request_brings_its_own_identifiers(mempane, owner, ada):
    texts = [
        "Call back on 0171 555 0199",
        "Order for K-88213 is late",
        "Dita asked for a refund",
        "Box 4711 is full",
        "Call 0171 555 0198",
    ]
    ids = owner.store_many(texts)
    also = ["--also", "+49 171 5550199", "--also", "K-88213", "--also", "Dita", "--also", "4711"]
    mempane.run("request", "add", "access", ada, *also)
    found = whose(owner, ada)
    assert [found.get(memory) for memory in ids] == ["theirs", "theirs", "theirs", "undecided", None]


def test_a_report_masks_every_part_of_another_person(mempane, owner, ada):
    enrol(owner, "Katrin Lindqvist", "c-4")
    helper = mempane.agent("shop", name="Katrin Lindqvist's helper")
    texts = [
        "Ada Quenby came with Katrin Lindqvist. Katrin owes us 4,000 euros and Lindqvist is in arrears.",
        "Ada Quenby (ada@quenby.example) has a quote from k.l@other.example",
        "Ada Quenby's brother, Oskar Tveit, is on +47 22 55 50 10",
        "Ada Quenby works at Zephyrine",
    ]
    helper.store_many(texts)
    helper.recalled("Ada Quenby")
    report = owner.call("subject.export", subject=ada, html="en", mask=["zephyrine"])
    leaks = ["Katrin", "Lindqvist", "4,000", "other.example", "Oskar", "Tveit", "55 50", "Zephyrine"]
    assert [word for word in leaks if word in json.dumps(report)] == []
    assert report["memories"][1]["text"] == "Ada Quenby (ada@quenby.example) has a quote from […]"


def test_a_report_is_its_preview_and_the_page_has_all_that_the_json_has(owner, ada):
    owner.store("Likes tea", subjects=[ada], tags=["slow-payer"], key="risk-class")
    secret = owner.store("Was named in a complaint", subjects=[ada])
    rule(owner, ada, secret, "theirs", left_out="rights_of_others")
    preview = owner.call("subject.export", subject=ada, dry_run=True)["preview"]
    report = owner.call("subject.export", subject=ada, html="de", expect=preview)
    assert all(word in report["html"] for word in ["slow-payer", "risk-class", "Rechte anderer"])
    assert (report["left_out"], "complaint" in json.dumps(report)) == (["rights_of_others"], False)
    owner.store("Likes cocoa", subjects=[ada])
    with fails("conflict"):
        owner.call("subject.export", subject=ada, expect=preview)


def test_a_new_alias_outdates_a_preview(owner, ada):
    preview = owner.call("subject.export", subject=ada, dry_run=True)["preview"]
    owner.call("person.save", id=ada, aliases=["Addy Q"])
    with fails("conflict"):
        owner.call("subject.export", subject=ada, expect=preview)


def test_a_ruling_on_a_session_does_not_cover_a_later_note(owner, agent, ada, namesake):
    agent.call("session.update", session="monday", note="Rang Ada Quenby")
    [session] = whose(owner, ada)
    rule(owner, ada, session, "theirs")
    agent.call("session.update", session="monday", note="Ordered shelves")
    assert whose(owner, ada) == {session: "theirs"}
    agent.call("session.update", session="monday", note="Ada Quenby was warned")
    assert whose(owner, ada) == {session: "undecided"}


def test_a_session_named_after_them_is_reported_whole_and_withheld(owner, agent, ada):
    session = {"session": "Call with Ada Quenby"}
    agent.call("session.update", note="Wants a refund", **session)
    [trace] = owner.call("subject.find", subject=ada)["traces"]
    assert "Wants a refund" in trace["notes"]
    report = owner.call("subject.export", subject=ada)
    assert "Wants a refund" in [other["text"] for other in report["other"]]
    assert all(report[part] for part in ["purposes", "recipients", "sources"])

    owner.call("subject.restrict", subject=ada, restricted=True)
    assert agent.call("session.get", **session)["paused"]
    assert agent.call("session.list")["items"] == []
    assert agent.call("session.update", note="Got it", **session)["outcome"] == "refused"
    assert (
        agent.call("checkpoint.put", items=[{"key": "1", "data": b64encode(b"x").decode()}], **session)[
            "outcome"
        ]
        == "refused"
    )
    assert agent.call("session.erase", **session)["changed"] == 0


def test_one_mention_in_a_session_erases_that_note_alone(mempane, owner, agent, ada):
    for note in ["Rang Ada Quenby", "Ordered new shelves"]:
        agent.call("session.update", session="monday", note=note)
    owner.call("backup.create")
    [trace] = owner.call("subject.find", subject=ada)["traces"]
    assert trace["notes"] == ["Rang Ada Quenby"]
    owner.call("subject.erase", subject=ada)
    assert [note["text"] for note in agent.call("session.get", session="monday")["notes"]] == [
        "Ordered new shelves"
    ]
    assert store.traces(mempane, "Quenby") == []


def test_what_is_kept_for_a_duty_is_not_served(owner, agent, ada):
    memory = owner.store("Signed the lease", subjects=[ada])
    agent.call("session.update", session="lease", note="Ada Quenby signed")
    keep = [{"id": trace, "ground": "legal_obligation"} for trace in whose(owner, ada)]
    owner.call("subject.erase", subject=ada, keep=keep)
    assert (owner.listed(), agent.recalled("lease")) == ([memory], [])
    assert agent.call("session.get", session="lease")["notes"] == []
    assert len(owner.pages("session.list")) == 1


def test_no_retention_period_erases_what_is_kept_for_a_duty(calendar, owner, ada):
    kept, _ = owner.store("Paid invoice 17", subjects=[ada]), owner.store("The kiln is electric")
    owner.call("project.update", project="shop", retention_days=3)
    owner.call("subject.erase", subject=ada, keep=[{"id": kept, "ground": "legal_obligation"}])
    assert "purge_at" not in owner.get(kept)
    calendar.live(35)
    assert owner.listed() == [kept]


def test_a_new_memory_about_an_erased_person_is_held(owner, agent, ada):
    owner.call("request.save", type="erasure", subject=ada, identifiers=["K-88213"])
    owner.call("subject.erase", subject=ada)
    for text, fields in [
        ("Ada Quenby's parcel is back", {}),
        ("K-88213 has ordered again", {}),
        ("Likes figs", {"subjects": [{"external_id": "c-1"}]}),
    ]:
        written = agent.write(text, **fields)
        assert (written["outcome"], written["reasons"][0]["rule"]) == ("held", "names_erased")
    assert agent.write("Bob Quenby's parcel is back")["outcome"] == "stored"


def test_erasing_from_a_request_for_access_answers_the_one_for_erasure(owner, ada):
    access, erasure = (
        owner.call("request.save", type=kind, subject=ada)["id"] for kind in ["access", "erasure"]
    )
    owner.call("subject.erase", subject=ada, request=access)
    outcomes = {request["id"]: request.get("outcome") for request in owner.call("request.list")["items"]}
    assert outcomes == {access: None, erasure: "fulfilled"}
    reminders = {request["id"]: request["reminders"] for request in owner.call("request.list")["items"]}
    assert reminders == {access: [], erasure: ["tell_recipients"]}


def test_an_auditor_sees_the_requests_and_receipts_of_their_projects_alone(mempane, owner, ada):
    owner.call("project.create", name="blog")
    owner.store("Likes tea", subjects=[ada])
    owner.call("request.save", type="erasure", subject=ada)
    searched = owner.call("subject.erase", subject=ada)["receipt"]["stores_searched"]
    assert not {"managed_files", "transcripts"} & set(searched)
    for project, count in [("shop", 1), ("blog", 0)]:
        auditor = mempane.agent(project, access="audit")
        assert [len(auditor.call(f"{kind}.list")["items"]) for kind in ["request", "receipt"]] == [
            count,
            count,
        ]


def test_the_register_reminds_and_tells_namesakes_apart(owner, ada, namesake):
    owner.store("Likes tea", subjects=[ada])
    assert {person["told_apart_by"] for person in owner.call("person.list")["items"]} == {
        "Likes tea",
        namesake,
    }
    owner.call("subject.restrict", subject=ada, restricted=True)
    request = owner.call(
        "request.save", type="restriction", subject=ada, extended=True, received_at="2031-03-10T12:00:00Z"
    )
    assert request["reminders"] == ["announce_extension", "tell_recipients", "tell_before_lifting"]
    assert request["announce_by"][:10] == "2031-04-10"


def test_a_blocked_word_holds_in_compounds_and_stored_notes_and_the_log_names_the_rule(owner, agent):
    marker = made_up.marker()
    agent.call("session.update", session="s", note=f"Das Gehalt von {marker} steigt")
    owner.call("project.update", project="shop", blocked_words=["Gehalt", "secret"])
    assert agent.write("Die Gehaltserhöhung kommt im Mai")["outcome"] == "refused"
    assert agent.write("The secretariat is on the first floor")["outcome"] == "stored"
    assert agent.call("session.get", session="s")["notes"] == []
    assert owner.call("audit.list", action="project_update", limit=1)["items"][0]["codes"] == [
        "blocked_words"
    ]
    assert '"project_name":"shop"' in owner.call("audit.export", format="json")["content"]
