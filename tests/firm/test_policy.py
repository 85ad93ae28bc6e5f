"""A firm's policy only tightens, applies to what is stored, and never erases by being broken."""

import os
import subprocess

import pytest

from files.computer import Computer
from support import fails, store, wait_until
from support.desk import put
from support.everything import imported
from support.firm import set_policy
from support.installation import EXECUTABLE

PAY = "The salary round is in May"
ILL = "She has diabetes and takes insulin"


def rules_of(written):
    return [reason.get("rule") for reason in written["reasons"]]


def test_a_blocked_word_is_refused_in_every_project_whatever_the_owner_sets(mempane, owner, agent):
    set_policy(mempane, blocked_words=["Salary"])
    owner.call("project.update", project="shop", blocked_words=[])
    owner.call("gate.allow", value="salary")
    for written in [agent.write(PAY), owner.write(PAY), owner.write(PAY, project="Personal")]:
        assert (written["outcome"], rules_of(written)) == ("refused", ["policy_word"])
    assert agent.call("session.update", session="s", note=PAY)["outcome"] == "refused"
    assert agent.call("files.check", text=f"- {PAY}\n")["outcome"] == "refused"
    assert imported(owner, text=PAY, project="shop")["state"] == "done"
    assert owner.listed() == []


def test_the_owners_own_rules_stay_their_own(mempane, owner, agent):
    owner.call("project.update", project="shop", blocked_words=["bonus"], retention_days=30)
    set_policy(mempane, blocked_words=["salary"], retention_days=400)
    shop = owner.call("project.get")
    assert (shop["rules"]["blocked_words"], shop["rules"]["retention_days"]) == (["bonus"], 30)
    assert (shop["firm_rules"]["blocked_words"], shop["firm_rules"]["retention_days"]) == (["salary"], 400)
    assert rules_of(agent.write("The bonus is paid in June")) == ["blocked_word"]
    as_told = agent.call("project.get")
    assert as_told["rules"]["retention_days"] == 30
    assert "salary" not in str(as_told)


def test_what_is_stored_is_withheld_for_as_long_as_the_policy_blocks_it(mempane, owner, agent):
    pay, van = owner.store(PAY), owner.store("The van round is in June")
    page = owner.store("The round is short", source={"type": "external", "ref": "https://hr.example.com/a"})
    agent.call("session.update", session="s", note=PAY)
    owner.call("memory.pin", ids=[pay])
    set_policy(mempane, blocked_words=["salary"], blocked_sources=["example.com"])

    owner.call("memory.resume", ids=[pay])
    assert agent.listed() == agent.recalled("round") == owner.listed(filter={"served": True}) == [van]
    assert "salary" not in str([agent.call("memory.profile"), agent.call("session.get", session="s")])
    assert owner.get(pay)["withheld"] == "policy"
    assert sorted(owner.listed(filter={"blocked": True})) == sorted([pay, page])
    assert owner.call("policy.get")["blocked"] == 2
    assert "blocked by the firm" in mempane.run("list", "--all-projects", "--blocked").stdout

    mempane.policy.unlink()
    assert sorted(agent.listed()) == sorted([pay, van, page])
    codes = [row["codes"] for row in owner.pages("audit.list", action="policy")]
    assert codes == [["lifted"], ["in_force"]]


def test_no_undo_restore_or_move_brings_a_blocked_text_back_into_service(mempane, owner, agent):
    pay, ill = owner.store(PAY), owner.store(ILL, project="Personal")
    backup = owner.call("backup.create")["id"]
    set_policy(mempane, blocked_words=["salary"], blocked_sensitive=["Health"])
    corrected = owner.correct(pay, text="The yearly round is in May")
    assert agent.listed() == [pay]
    owner.undo(corrected)
    assert (owner.get(pay)["text"], agent.listed()) == (PAY, [])
    owner.correct(pay, text="The yearly round is in May")
    owner.call("backup.restore", id=backup)
    assert (owner.get(pay)["text"], agent.listed()) == (PAY, [])
    with fails("invalid", "firm's policy"):
        owner.move(ill, to="shop")
    mempane.restart()
    assert mempane.owner().get(pay)["withheld"] == "policy"


def test_a_blocked_line_leaves_a_clients_own_memory_and_returns(mempane, tmp_path):
    computer = Computer(mempane, put(tmp_path / "shop/CLAUDE.md", f"- {PAY} too.\n").parent)
    put(computer.index, f"- {PAY}.\n- The gate is grey.\n")
    computer.connect("claude-code")
    set_policy(mempane, blocked_words=["salary"])
    wait_until(lambda: computer.index.read_text() == "- The gate is grey.\n")
    assert PAY in (computer.folder / "CLAUDE.md").read_text()
    mempane.policy.unlink()
    wait_until(lambda: computer.index.read_text() == f"- {PAY}.\n- The gate is grey.\n")


def test_sensitive_categories_and_purposes_leave_personal_out_unless_it_is_included(mempane, owner, agent):
    owner.call("project.update", project="shop", allowed_sensitive=["health"])
    owner.call("project.update", project="shop", purpose="Marketing", legal_basis="Consent")
    private = owner.store(ILL, project="Personal")
    set_policy(mempane, blocked_sensitive=["health"], purposes=["Support"])
    assert rules_of(owner.write(ILL))[0] == "policy_sensitive"
    assert "withheld" not in owner.get(private)

    customer = [{"external_id": "c-1", "name": "Ada Quenby"}]
    assert rules_of(agent.write("Ordered a blue vase", subjects=customer)) == ["third_party"]
    for method, params in [("project.update", {"project": "shop"}), ("project.create", {"name": "ads"})]:
        with fails("invalid", "Support", key="purpose_not_in_policy"):
            mempane.owner().call(method, purpose="Profiling", **params)
    owner.call("project.update", project="shop", purpose="support")
    agent.store("Ordered a green vase", subjects=customer)

    assert owner.call("policy.update", include_personal=True, dry_run=True)["blocked"] == 1
    assert "withheld" not in owner.get(private)
    mempane.run("policy", "set", "--include-personal", "true")
    assert owner.get(private)["withheld"] == "policy"


def test_retention_ends_service_at_once_and_erases_thirty_days_later(mempane, calendar, owner, agent):
    old, private = owner.store("The van is red"), owner.store("The cat is grey", project="Personal")
    calendar.live(12)
    set_policy(mempane, retention_days=10)
    owner.call("project.update", project="shop", retention_days=900)
    past = owner.call("policy.get")["past_retention"]
    assert ([memory["id"] for memory in past["memories"]], agent.listed()) == ([old], [])
    assert calendar.in_days(past["purge_at"]) in (29, 30)
    calendar.live(29)
    assert owner.get(old)["state"] == "expired"
    calendar.live(1)
    assert owner.listed(all_projects=True) == [private]

    owner.call("policy.update", include_personal=True)
    calendar.live(29)
    assert owner.get(private)["state"] == "expired"
    calendar.live(1)
    assert owner.listed(all_projects=True) == []


def test_a_policy_that_cannot_be_read_stops_writes_and_erases_nothing(mempane, calendar, owner, agent):
    pay, van = owner.store(PAY), owner.store("The van is red")
    set_policy(mempane, blocked_words=["salary"], retention_days=5)
    calendar.live(3)
    mempane.policy.write_text('retention_days = 5\n\nblocked_words = "salary"\n')

    for written in [
        agent.write("Ink is blue"),
        agent.call("session.update", session="s", note="Ink is blue"),
    ]:
        [reason] = written["reasons"]
        assert written["outcome"] == "refused"
        assert "line 3" in reason["message"]
        assert "salary" not in reason["message"]
    assert "line 3" in mempane.run("add", "Ink is blue", code=1).stdout
    assert "line 3" in mempane.run("policy", "show", code=1).stdout
    assert "line 3" in mempane.run("doctor", code=1).stdout
    assert agent.listed() == [van]
    calendar.live(40)
    assert sorted(owner.listed()) == sorted([pay, van])
    assert owner.call("memory.erase", ids=[pay])["erased"] == 1

    set_policy(mempane)
    agent.store("Ink is blue")
    assert van in agent.listed()


@pytest.mark.parametrize(
    ("content", "naming"),
    [
        (b'retention_days = 9\nblocked_word = ["a"]\n', "line 2: unknown field `blocked_word`"),
        (b"\n\nretention_days = 0\n", "line 3: expected a number of days"),
        (b'retention_days = "two years"\n', "line 1: expected a number of days"),
        (b'office_key = "secret"\n', "line 1: expected the key"),
        (b'\nblocked_sensitive = ["money"]\n', "line 2: expected one of: health"),
        (b'[controller]\nname = "A"\nretention_days = 9\n', "line 3: unknown field `retention_days`"),
        (b'\nblocked_words = ["a",\n', "line 2"),
        ('\nblocked_words = ["Kündigung"]\n'.encode("latin-1"), "line 2: save the file as UTF-8"),
        (b"#" * 300_000, "over the limit of 256 KiB"),
    ],
    ids=range(9),
)
def test_a_fault_is_named_with_its_line(mempane, tmp_path, content, naming):
    (tmp_path / "policy.toml").write_bytes(content)
    assert naming in mempane.run("policy", "check", tmp_path / "policy.toml", code=1).stderr


def test_a_policy_as_an_editor_saves_it_is_the_same_policy(mempane, tmp_path):
    key = mempane.run("office", "init").stdout.strip()
    clean = f'office_key = "{key}"\nblocked_words = ["a", "b"]\nblocked_sensitive = ["health"]\n'
    typed = (
        f"\ufeff# Ours\r\n\r\nblocked_sensitive = ['HEALTH']\r\n"
        "blocked_words = [\r\n ' b',\r\n '', 'a',\r\n]\r\n"
        f'office_key = "{key.split()[1]} officer@firm"'
    )
    read = []
    for text in [clean, typed]:
        (tmp_path / "policy.toml").write_text(text, newline="")
        read.append(mempane.json("policy", "check", tmp_path / "policy.toml"))
    assert read[0] == read[1]

    sample = mempane.run("office", "policy").stdout
    mempane.policy.write_text(
        "\n".join(line[2:] if " = " in line and line[0] == "#" else line for line in sample.splitlines())
    )
    policy = mempane.json("policy", "show")["policy"]
    assert (policy["office_key"], policy["retention_days"]) == (key, 730)


def test_the_firms_words_are_in_an_access_report(mempane, owner):
    owner.call("settings.update", controller={"name": "Mine", "contact": "me@mail.example"})
    owner.store("Ada Quenby likes tea")
    set_policy(mempane, controller={"name": "Kiln Ltd"})
    report = owner.call("subject.export", subject="Ada Quenby")
    assert report["controller"] == {"name": "Kiln Ltd", "contact": "me@mail.example"}
    assert store.traces(mempane, "Kiln Ltd") != []


def test_the_variable_counts_only_where_the_system_has_no_policy(mempane, tmp_path):
    """The service sees an `/etc` of its own."""
    put(tmp_path / "etc/mempane/policy.toml", 'blocked_words = ["salary"]\n')
    set_policy(mempane, blocked_words=["bonus"])
    isolated = [
        "unshare",
        "-m" if os.getuid() == 0 else "-rm",
        "sh",
        "-c",
        'mount --bind "$0" /etc && exec "$@"',
    ]
    subprocess.run([*isolated, tmp_path / "etc", EXECUTABLE, "status"], env=mempane.env, check=True)
    state = mempane.owner().call("policy.get")
    assert (state["path"], state["managed"]) == ("/etc/mempane/policy.toml", True)
    assert mempane.owner().write(PAY, project="Personal")["outcome"] == "refused"
    mempane.owner().store("The bonus is paid in June", project="Personal")


@pytest.mark.parametrize("line", ['requests_folder = "C:\\temp"', 'blocked_sources = ["D:\\notes"]'])
def test_a_windows_path_in_double_quotes_is_not_misread(mempane, tmp_path, line):
    (tmp_path / "policy.toml").write_text(f"# Ours\n{line}\n")
    refusal = mempane.run("policy", "check", tmp_path / "policy.toml", code=1).stderr
    assert "line 2" in refusal
    assert "single quotes" in refusal


def test_a_blocked_site_is_blocked_however_its_address_is_spelt(firm):
    sources = ["https://HR.example.com/", "https://www.wiki.example/pay"]
    owner = firm.computer("desk", blocked_sources=sources).owner(project="shop")
    outcomes = {
        "http://hr.example.com/x": "refused",
        "hr.example.com/p/1": "refused",
        "http://wiki.example/pay/2031": "refused",
        "https://wiki.example/lunch": "stored",
    }
    for reference, outcome in outcomes.items():
        written = owner.write("The kiln is electric", source={"type": "record", "ref": reference})
        assert written["outcome"] == outcome, reference


def test_an_emptied_file_lifts_nothing(firm):
    computer = firm.computer("desk", blocked_words=["salary"])
    computer.policy.write_text("")
    state = computer.owner().call("policy.get")
    assert (state["policy"]["blocked_words"], "empty" in state["trouble"]["message"]) == (["salary"], True)
