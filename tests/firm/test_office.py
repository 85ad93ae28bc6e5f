"""The officer's computers, and what is collected from them."""

import json
from concurrent.futures import ThreadPoolExecutor

from support import Calendar, fails, made_up, store, wait_until
from support.firm import Firm, saved, set_policy

TEA = "Ada Quenby likes green tea"


def test_forty_computers_take_the_officer_no_more_steps_than_one(firm):
    """Two stay silent, and one answer of each round is tampered with on its way."""
    names = [f"desk {number:02}" for number in range(40)]
    secrets = {name: made_up.marker() for name in names}
    steps = []

    def officer(*words):
        steps.append(words)
        return firm.officer.run("--json", *words)

    def for_each(work, names):
        with ThreadPoolExecutor(2) as pool:
            return dict(zip(names, pool.map(work, names), strict=True))

    def set_up(name):
        computer = firm.computer(name, blocked_words=["salary"])
        owner = computer.owner(project="shop")
        owner.store(f"Ada Quenby ordered {secrets[name]}")
        owner.store("The kiln is electric")
        assert owner.write("The salary round is in May")["outcome"] == "refused"
        computer.run("policy", "report", "-o", firm.folder)
        return computer

    def round_of(kind):
        folder = firm.folder / kind
        folder.mkdir()
        officer("office", "ask", kind, "Ada Quenby", "-o", folder / "request.txt")

        def answer(name):
            computers[name].run("request", "answer", folder / "request.txt", "--yes", "-o", folder / name)

        for_each(answer, names[2:])
        tampered = (folder / names[2]).read_text()
        (folder / names[2]).write_text(tampered[:3000] + tampered[3000:3050].swapcase() + tampered[3050:])
        collected = json.loads(officer("office", "collect", folder).stdout)
        assert [(file["path"], file["error"]["key"]) for file in collected["refused"]] == [
            (str(folder / names[2]), "answer_damaged")
        ]
        silent = [own["name"] for own in collected["request"]["computers"] if own["standing"] == "silent"]
        assert (collected["answered"], silent) == (37, names[:3])

    computers = for_each(set_up, names)
    assert len(json.loads(officer("office", "collect", firm.folder, "--accept-new").stdout)["accepted"]) == 40
    assert {computer["policy"] for computer in firm.computers().values()} == {"follows"}

    round_of("access")
    report = json.loads(officer("office", "report").stdout)
    assert sorted(memory["text"] for memory in report["memories"]) == sorted(
        f"Ada Quenby ordered {secrets[name]}" for name in names[3:]
    )
    assert report["unanswered"] == 3
    assert "desk " not in str(report)

    round_of("erasure")
    receipt = json.loads(officer("office", "receipt", "-o", firm.folder / "receipt.txt").stdout)
    assert (receipt["complete"], receipt["memories"]) == (False, 37)
    assert sorted(computer["name"] for computer in receipt["computers"]) == names
    assert "Quenby" not in (firm.folder / "receipt.txt").read_text()
    left = {name: len(computer.owner().listed(project="shop")) for name, computer in computers.items()}
    assert left == {name: 2 if name in names[:2] else 1 for name in names}
    assert store.traces(firm.officer, *secrets.values()) == []
    assert len(steps) == 7


def test_a_status_report_has_counts_and_no_memorys_text(firm, laptop, employee):
    words = [made_up.marker() for _ in range(5)]
    agent = laptop.agent("shop", name="coder")
    customer = [{"external_id": words[0], "name": "Ada Quenby"}]
    agent.store(f"Likes {words[1]}", category=words[2], tags=[words[3]], subjects=customer)
    employee.store("The cat is grey", project="Personal")
    set_policy(laptop, office_key=firm.key, blocked_words=[words[1], words[4]])
    text = firm.report(laptop).read_text()
    assert [word for word in [*words, "Quenby"] if word in text] == []

    assert firm.collect(accept_new=False)["unknown"] == [employee.call("policy.get")["computer"]]
    assert firm.computers() == {}
    firm.collect(accept_new=False, accept=[employee.call("policy.get")["computer"]["fingerprint"]])
    status = firm.computers()["laptop"]["status"]
    assert (status["assistants"], status["blocked"], status["processing"][0]["memories"]) == (["coder"], 1, 1)
    assert {"concern": "no_retention", "count": 1} in status["findings"]
    assert status["policy"]["digest"] == employee.call("policy.get")["digest"]


def test_the_officer_sees_who_follows_the_policy(firm):
    set_policy(firm.officer, office_key=firm.key, retention_days=90)
    computers = {
        name: firm.computer(name, retention_days=90)
        for name in ["follows", "differs", "unreadable", "missing"]
    }
    set_policy(computers["differs"], office_key=firm.key, retention_days=900)
    computers["unreadable"].policy.write_text("retention_days =")
    computers["missing"].policy.unlink()
    for computer in computers.values():
        firm.report(computer)
    firm.collect()
    assert {name: own["policy"] for name, own in firm.computers().items()} == {
        name: name for name in computers
    }
    assert "CANNOT BE READ" in firm.officer.run("office", "status").stdout


def test_collecting_again_changes_nothing_and_names_each_bad_file(
    firm, laptop, employee, new_mempane, tmp_path_factory
):
    employee.store(TEA)
    answer = firm.answer(laptop, firm.ask("access"))["file"]["content"]
    other = Firm(new_mempane, tmp_path_factory.mktemp("other"))
    bad = {
        "answer_damaged": answer[:-200],
        "answer_for_other_office": other.answer(other.computer("theirs"), other.ask("access"))["file"][
            "content"
        ],
        "signed_file_altered": firm.report(laptop).read_text().replace("laptop", "desktop"),
        "not_report_or_answer": "",
    }
    for key, content in bad.items():
        (firm.folder / key).write_text(content)
    with (firm.folder / "file_over_limit").open("wb") as file:
        file.truncate(1 << 30)
    (firm.folder / "copy.age").write_text("\ufeff" + answer.replace("\n", "\r\n"), newline="")
    (firm.folder / ".DS_Store").write_text("")

    first, second = firm.collect(), firm.collect()
    assert [(own["answered"], own["answers"], len(own["accepted"])) for own in [first, second]] == [
        (1, 1, 1),
        (1, 0, 0),
    ]
    assert {file["path"].rpartition("/")[2]: file["error"]["key"] for file in second["refused"]} == {
        key: key for key in [*bad, "file_over_limit"]
    }


def test_a_request_is_not_fulfilled_while_a_computer_is_silent(firm, laptop):
    firm.report(firm.computer("lost"))
    asked = firm.ask("erasure")
    firm.answer(laptop, asked)
    firm.collect()
    firm.office.call("subject.erase", subject="Ada Quenby")
    assert "outcome" not in firm.office.call("request.list")["items"][0]
    with fails("invalid", key="fulfilled_with_unanswered"):
        firm.office.call("request.save", id=asked["request"], outcome="fulfilled")

    firm.officer.run("office", "computer", "LOST", "--retired", "true")
    firm.office.call("request.save", id=asked["request"], outcome="fulfilled")
    made = firm.office.call("office.receipt", id=asked["id"], html="de")
    assert [(own["name"], own["standing"]) for own in made["receipt"]["computers"]] == [
        ("laptop", "fulfilled"),
        ("lost", "retired"),
    ]
    assert made["receipt"]["complete"]
    assert "Außer Betrieb" in made["html"]
    assert [file["error"]["key"] for file in firm.collect()["refused"]] == ["computer_retired"]


def test_the_merged_report_is_its_preview_in_either_language(firm, laptop, employee):
    desk = firm.computer("desk")
    employee.store(TEA)
    secret = desk.owner().store("Ada Quenby gets <b>the</b> Zephyrine discount", project="shop")
    asked = firm.ask("access")
    for computer in [laptop, desk]:
        firm.answer(computer, asked)
    firm.collect()

    def report(**params):
        return firm.office.call("office.report", id=asked["id"], **params)["report"]

    preview = report(dry_run=True, mask=["Zephyrine"])["preview"]
    page = report(expect=preview, mask=["Zephyrine"], html="de")["html"]
    assert "Angabe eines Nutzers" in page
    assert "&lt;b&gt;" in page
    assert [text for text in ["Zephyrine", "Stated by", "You can"] if text in page] == []
    with fails("conflict", key="preview_outdated"):
        report(expect=preview)
    shorter = report(leave_out=[{"id": secret, "left_out": "trade_secret"}])
    assert ([memory["text"] for memory in shorter["memories"]], shorter["left_out"]) == (
        [TEA],
        ["trade_secret"],
    )


def test_answers_go_when_the_person_is_erased_and_do_not_come_back(firm, laptop, employee):
    employee.store(TEA)
    asked = firm.ask("access")
    firm.answer(laptop, asked)
    firm.collect()
    backup = firm.office.call("backup.create")["id"]
    assert store.traces(firm.officer, "green tea") != []

    assert firm.office.call("subject.erase", subject="Ada Quenby")["receipt"]["remaining"] == 0
    firm.answer(firm.computer("late"), asked)
    assert [file["error"]["key"] for file in firm.collect()["refused"]] == ["answer_too_late"]
    firm.office.call("backup.restore", id=backup)
    assert store.traces(firm.officer, "green tea", "Quenby") == []
    with fails("invalid", key="office_answers_gone"):
        firm.office.call("office.report", id=asked["id"])


def test_a_report_that_comes_in_with_the_erasure_is_not_lost(firm, laptop, employee):
    employee.store(TEA)
    access, erasure = firm.ask("access"), firm.ask("erasure")
    for asked in [access, erasure]:
        firm.answer(laptop, asked)
    firm.collect()
    assert TEA in str(firm.office.call("office.report", id=access["id"]))


def test_answers_go_when_their_time_is_over_but_not_for_a_wrong_clock(new_mempane, tmp_path, mempane):
    calendar = Calendar(mempane)
    computers = iter([mempane, new_mempane()])
    firm = Firm(lambda: next(computers), tmp_path)
    firm.office.call("settings.update", daily_backups=0)
    laptop = firm.computer("laptop")
    laptop.owner().store(TEA, project="shop")
    asked = firm.ask("access", keep_days=5)
    saved(firm.answer(laptop, asked)["file"], tmp_path)
    firm.collect()
    calendar.keep_house()

    calendar.jump(400)
    calendar.keep_house()
    calendar.jump(-400)
    assert TEA in str(firm.office.call("office.report", id=asked["id"]))
    calendar.live(7)
    assert firm.office.call("office.get")["requests"][0]["has_report"] is False
    wait_until(lambda: store.traces(mempane, "green tea") == [])


def test_the_record_of_processing_covers_the_computers_and_not_personal(firm, laptop, employee):
    set_policy(firm.officer, office_key=firm.key, controller={"name": "Kiln & Co"})
    desk = firm.computer("desk", retention_days=90)
    for owner in [employee, desk.owner(project="shop")]:
        owner.store("Has asthma", subjects=[{"external_id": "c-1", "name": "Ada Quenby"}])
        owner.store("The cat is grey", project="Personal")
    desk.agent("shop", name="<i>helper</i>")
    for computer in [laptop, desk]:
        firm.report(computer)
    firm.collect()
    [support] = firm.office.call("audit.record")["processing"]
    assert (support["purpose"], support["about_people"], support["sensitive"]) == ("Support", 2, ["health"])
    assert "retention_days" not in support
    page = firm.officer.run("audit", "record", "--html", "de").stdout
    assert all(text in page for text in ["Kiln &amp; Co", "Gesundheit", "&lt;i&gt;helper", "Computer: 3"])
    assert "Quenby" not in page


def test_a_request_takes_no_namesakes_numbers_along(firm, tmp_path):
    def ask(person, *options, code=0):
        words = ["office", "ask", "access", person, *options, "-o", tmp_path / "request.txt"]
        return firm.officer.run(*words, code=code)

    ask("Ada Quenby", "--also", "K-10001")
    [first] = firm.office.call("person.list")["items"]
    for command in (["office", "ask", "erasure", "-o", tmp_path], ["request", "add", "erasure"]):
        refusal = firm.officer.run(*command, "Ada Quenby", "--also", "K-88213", code=1).stderr
        assert all(word in refusal for word in (first["id"], "K-10001", "--namesake"))
    assert "Ada Quenby, K-88213." in ask("Ada Quenby", "--also", "K-88213", "--namesake").stdout
    assert "K-10001" not in (tmp_path / "request.txt").read_text()
    assert "Ada Quenby, K-88213." in ask("Ada Quenby", "--also", "K-88213").stdout
    assert "Ada Quenby, K-10001, aq@mail.example." in ask(first["id"], "--also", "aq@mail.example").stdout


def test_the_report_and_the_receipt_say_where_personal_was_not_searched(firm):
    computers = [firm.computer(name) for name in ("open", "private")]
    computers[0].owner().call("policy.update", include_personal=True)
    requests = {kind: firm.ask(kind) for kind in ("access", "erasure")}
    for computer in computers:
        firm.answer(computer, requests["access"])
    firm.collect()
    report = firm.office.call("office.report", id=requests["access"]["id"], html="en")["report"]
    assert "private notes were not searched: 1." in report["html"]
    own = [firm.answer(computer, requests["erasure"])["receipt"] for computer in computers]
    assert [receipt.get("personal_left_out") for receipt in own] == [None, True]
    firm.collect()
    made = firm.office.call("office.receipt", id=requests["erasure"]["id"], html="en")
    assert [computer["personal_left_out"] for computer in made["receipt"]["computers"]] == [False, True]
    assert made["html"].count("private notes were not searched") == 1


def test_an_erasures_preview_counts_the_collected_reports_that_go(firm, laptop, employee):
    employee.store(TEA)
    firm.answer(laptop, firm.ask("access"))
    firm.collect()
    preview = firm.officer.run("person", "erase", "Ada Quenby", "--dry-run").stdout
    assert "what 1 computer sent for their access report" in preview


def test_what_an_erasure_left_undecided_takes_a_new_request(firm, laptop, employee):
    trace = employee.store("A. Quenby asked for a catalogue")
    answer = ["request", "answer", "--yes", "-o", firm.folder]
    first = saved(firm.ask("erasure")["file"], firm.folder)
    laptop.run(*answer, first)
    assert "new request" in laptop.run(*answer, first, "--again", "--theirs", trace, code=1).stderr
    second = firm.ask("erasure")
    laptop.run(*answer, saved(second["file"], firm.folder), "--theirs", trace)
    firm.collect()
    assert employee.listed() == []
    firm.office.call("request.save", id=second["request"], outcome="fulfilled")


def test_declining_does_not_say_that_anything_is_sent(firm, laptop, employee):
    employee.store(TEA)
    request = saved(firm.ask("access")["file"], firm.folder)
    said = laptop.run("request", "answer", request, "--decline", "--yes", "-o", firm.folder).stderr
    assert "Nothing about them is sent" in said
    assert "green tea" not in said


def test_the_name_alone_is_undecided_on_every_computer_if_the_officer_knows_a_namesake(
    firm, laptop, employee
):
    firm.office.call("person.save", name="Ada Quenby", external_id="K-10001")
    by_name, _ = employee.store(TEA), employee.store("K-88213 has ordered a kiln")
    answer = firm.answer(laptop, firm.ask("erasure", identifiers=["K-88213"], namesake=True))
    assert (answer["found"], answer["undecided"], employee.listed()) == (1, 1, [by_name])


def test_a_second_erasure_leaves_what_was_kept_for_a_duty(firm, laptop, employee):
    invoice = employee.store("Invoice 55 went to Ada Quenby")
    firm.answer(laptop, firm.ask("erasure"), keep=[{"id": invoice, "ground": "legal_obligation"}])
    request = saved(firm.ask("erasure")["file"], firm.folder)
    said = laptop.run("request", "answer", request, "--yes", "-o", firm.folder).stderr
    assert ("kept for a duty" in said, employee.listed()) == (True, [invoice])


def test_the_page_says_what_is_restricted_and_how_much_is_undecided(firm, laptop, employee):
    employee.store_many([TEA, "A. Quenby asked for a catalogue"])
    employee.call("subject.restrict", subject="Ada Quenby", restricted=True)
    request = firm.ask("access")
    firm.answer(laptop, request)
    firm.collect()
    page = firm.office.call("office.report", id=request["id"], html="en")["report"]["html"]
    assert ("Restricted" in page, "In use" in page, "checked that: 1." in page) == (True, False, True)
