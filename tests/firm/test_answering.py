"""An employee sees the officer's request, rules on it and answers. Nothing leaves or is erased unseen."""

import pytest

from support import Calendar, fails, store, wait_until
from support.everything import enrol
from support.firm import Firm, opened, saved, set_policy

TEA = "Ada Quenby likes green tea"
WEAK = "Ms Quenby has complained"


def test_an_answer_is_its_preview_and_only_the_officer_can_read_it(firm, laptop, employee):
    tea, weak = employee.store(TEA), employee.store(WEAK)
    asked = firm.ask("access")
    waiting = opened(employee, asked, firm.folder)
    assert [request["name"] for request in employee.call("firm.list")["items"]] == ["Ada Quenby"]
    assert "Ada Quenby" in laptop.run("review", "list").stderr
    found = employee.call("firm.show", id=waiting)
    assert {trace["id"]: trace["whose"] for trace in found["traces"]} == {tea: "theirs", weak: "undecided"}

    with fails("invalid", key="answer_needs_preview"):
        employee.call("firm.answer", id=waiting)
    employee.call("firm.rule", id=waiting, rulings=[{"id": weak, "whose": "theirs"}])
    with fails("conflict", key="preview_outdated"):
        employee.call("firm.answer", id=waiting, expect=found["preview"])
    answer = firm.answer(laptop, asked, mask=["green"])
    assert (answer["outcome"], answer["found"], answer["undecided"]) == ("fulfilled", 2, 0)
    assert answer["file"]["content"].startswith("-----BEGIN AGE ENCRYPTED FILE-----")
    assert employee.call("firm.list")["items"] == []

    assert firm.collect()["answered"] == 1
    texts = [
        memory["text"] for memory in firm.office.call("office.report", id=asked["id"])["report"]["memories"]
    ]
    assert WEAK in texts
    assert "green" not in str(texts)


def test_without_consent_nothing_leaves_and_nothing_is_erased(firm, laptop, employee):
    tea = employee.store(TEA)
    request, answer = saved(firm.ask("erasure")["file"], firm.folder), firm.folder / "answer.age"
    refused = laptop.run("request", "answer", request, "-o", answer, code=1).stderr
    assert TEA in refused
    assert "--yes" in refused
    assert (
        "Cannot use" in laptop.run("request", "answer", request, "-y", "-o", "no/such/a.age", code=1).stderr
    )
    assert (employee.listed(), answer.exists()) == ([tea], False)

    laptop.run("request", "answer", request, "--yes", "--decline", "-o", answer)
    assert employee.listed() == [tea]
    assert [computer["standing"] for computer in firm.collect()["request"]["computers"]] == ["declined"]


@pytest.mark.parametrize("kind", ["access", "erasure"])
def test_personal_is_left_out_unless_the_employee_includes_it(firm, laptop, employee, kind):
    ada = enrol(employee, "Ada Quenby", "c-1")
    work = employee.store(TEA, subjects=[ada])
    private = [
        employee.store("Is my neighbour", subjects=[ada], project="Personal"),
        employee.store("Ada Quenby has my ladder", project="Personal"),
    ]
    employee.call("backup.create")
    asked = firm.ask(kind)
    found = employee.call("firm.show", id=opened(employee, asked, firm.folder))
    assert [trace["id"] for trace in found["traces"]] == [work]
    assert "neighbour" not in str(found)
    assert found["status"]["processing"][0]["memories"] == 1
    answer = firm.answer(laptop, asked)
    assert (answer["found"], answer.get("receipt", {}).get("remaining", 0)) == (1, 0)
    assert sorted(employee.listed(project="Personal")) == sorted(private)
    assert employee.get(private[0])["subjects"][0]["name"] == "Ada Quenby"
    employee.call("backup.restore", id=employee.call("backup.list")["items"][0]["id"])
    assert sorted(employee.listed(project="Personal")) == sorted(private)

    employee.call("policy.update", include_personal=True)
    assert firm.answer(laptop, firm.ask(kind))["found"] == (3 if kind == "access" else 2)


def test_a_computer_that_never_heard_of_them_keeps_no_trace_of_the_request(firm, laptop, employee):
    for kind in ["access", "erasure"]:
        asked = firm.ask(kind, identifiers=["ada@quenby.example"])
        opened(employee, asked, firm.folder)
        employee.call("backup.create")
        answer = firm.answer(laptop, asked)
        assert (answer["outcome"], answer["found"]) == ("fulfilled", 0)
    assert (answer["receipt"]["memories"], answer["receipt"]["remaining"]) == (0, 0)
    assert store.traces(laptop, "Quenby") == []


def test_identifiers_are_searched_and_tell_namesakes_apart(firm, laptop, employee):
    ada, namesake = enrol(employee, "Ada Quenby", "c-1"), enrol(employee, "Ada Quenby", "c-2")
    hers, others = (
        employee.store("Owes 5 euros", subjects=[ada]),
        employee.store("Is ill", subjects=[namesake]),
    )
    mail = employee.store("Wrote from aq@mail.example")

    waiting = opened(employee, firm.ask("erasure"), firm.folder)
    found = employee.call("firm.show", id=waiting)
    assert (sorted(person["id"] for person in found["candidates"]), found.get("preview")) == (
        sorted([ada, namesake]),
        None,
    )
    assert ada in laptop.run("request", "answer", waiting, "--yes", "-o", firm.folder, code=1).stderr
    employee.call("firm.rule", id=waiting, person=ada)
    assert employee.call("firm.show", id=waiting)["erasure"]["ids"] == [hers]

    firm.answer(laptop, firm.ask("erasure", identifiers=["c-1", "aq@mail.example"]))
    assert employee.listed() == [others]
    assert mail not in employee.listed()
    # The one who is left has the name, and another id than the request gives.
    doubted = opened(employee, firm.ask("erasure"), firm.folder)
    assert [person["id"] for person in employee.call("firm.show", id=doubted)["candidates"]] == [namesake]


def test_what_is_kept_or_undecided_makes_an_answer_partial(firm, laptop, employee):
    tea, weak = employee.store(TEA), employee.store(WEAK)
    answer = firm.answer(laptop, firm.ask("erasure"), keep=[{"id": tea, "ground": "legal_obligation"}])
    assert (answer["outcome"], answer["found"], answer["undecided"]) == ("partly", 0, 1)
    assert (employee.get(tea)["paused"], employee.get(weak)["paused"]) == (True, False)


def test_a_replay_is_refused_and_a_lost_answer_erases_nothing_twice(firm, laptop, employee):
    employee.store(TEA)
    asked = firm.ask("erasure")
    first = firm.answer(laptop, asked)
    later = employee.store("Ada Quenby is a customer again")
    request = saved(asked["file"], firm.folder)
    laptop.restart()
    assert "--again" in laptop.run("request", "answer", request, "--yes", "-o", firm.folder, code=1).stderr
    assert firm.answer(laptop, asked, again=True)["receipt"] == first["receipt"]
    assert laptop.owner().listed(project="shop") == [later]


def test_a_request_that_is_not_the_officers_as_they_signed_it_is_refused(firm, laptop, new_mempane, tmp_path):
    content = firm.ask("erasure")["file"]["content"]
    cases = {
        "request_from_other_key": Firm(new_mempane, tmp_path).ask("erasure")["file"]["content"],
        "signed_file_altered": content.replace("Ada Quenby", "Bob Varnhagen"),
        "signed_file_cut_off": content[:-40],
        "not_a_request": laptop.owner().call("policy.report")["file"]["content"],
        "signed_file_too_new": content.replace("format 1", "format 2"),
        "file_over_limit": content + " " * 300_000,
    }
    for key, text in cases.items():
        with fails("too_large" if key == "file_over_limit" else "invalid", key=key):
            opened(laptop.owner(), {"file": {"name": "request.txt", "content": text}}, tmp_path)
    with fails("invalid", key="request_without_office"):
        opened(new_mempane().owner(), {"file": {"name": "request.txt", "content": content}}, tmp_path)
    assert laptop.owner().call("firm.list")["items"] == []

    as_mailed = "\ufeff\r\n" + content.replace("\n", "\r\n") + "\r\n"
    waiting = opened(laptop.owner(), {"file": {"name": "request.txt", "content": as_mailed}}, tmp_path)
    set_policy(laptop)
    with fails("invalid", key="request_without_office"):
        laptop.owner().call("firm.show", id=waiting)


def test_a_request_in_the_policys_folder_turns_up_and_goes_when_it_ends(firm, mempane):
    calendar = Calendar(mempane)
    set_policy(mempane, office_key=firm.key, requests_folder=str(firm.folder))
    owner = mempane.owner()
    owner.call("events.subscribe")
    (firm.folder / "notes.txt").write_text("Not a request")
    asked = firm.ask("access", keep_days=2)
    saved(asked["file"], firm.folder)
    wait_until(lambda: owner.call("firm.list")["items"])
    assert {"type": "firm"} in owner.events()

    calendar.live(4)
    assert owner.call("firm.list")["items"] == []
    with fails("invalid", key="request_expired"):
        opened(owner, asked, firm.folder)
    mempane.stop()
    assert [place for place in store.traces(mempane, "Quenby") if place.startswith("memory.db")] == []
