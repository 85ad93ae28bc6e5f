"""Logs, reports and receipts verify on another computer."""

import json
import subprocess

from support import Calendar, fails, store
from support.firm import saved


def exported(mempane, path):
    mempane.run("audit", "export", "--signed", "-o", path)
    return path


def verified(mempane, path, *options):
    done = mempane.run("--json", "audit", "verify", path, *options, code=None)
    reply = json.loads(done.stdout)
    assert reply["ok"] == (done.returncode == 0)
    return reply


def problem(mempane, path, *options):
    return verified(mempane, path, *options).get("error", {}).get("key")


def test_a_log_verifies_elsewhere_and_its_signer_is_named_once_known(
    firm, laptop, employee, tmp_path_factory
):
    employee.store("The kiln is electric")
    report = firm.report(laptop)
    employee.store("The van is red")
    log = exported(laptop, tmp_path_factory.mktemp("evidence") / "log.txt")
    assert "kiln" not in log.read_text()
    fingerprint = employee.call("policy.get")["computer"]["fingerprint"]

    said = firm.officer.run("audit", "verify", log).stdout
    assert "unknown key" in said
    assert fingerprint in said
    assert verified(firm.officer, log, "--against", report)["compared"] == 1
    firm.collect()
    known = verified(firm.officer, log)
    assert (known["signer"], known["compared"]) == ({"fingerprint": fingerprint, "name": "laptop"}, 1)
    assert known["entries"] == log.read_text().count('"actor"')


def test_a_changed_or_cut_off_log_is_refused(firm, laptop, employee, tmp_path):
    employee.store("The kiln is electric")
    text = exported(laptop, tmp_path / "log.txt").read_text()
    lines = text.splitlines(keepends=True)
    cases = [
        (text.replace('"write"', '"read"'), "signed_file_altered"),
        ("".join(lines[:3] + lines[4:]), "signed_file_altered"),
        (text + lines[3], "signed_file_altered"),
        (text[: len(text) // 2], "signed_file_cut_off"),
        (text[:60], "signed_file_cut_off"),
        ("seq,at\n", "not_evidence"),
        ("", "not_evidence"),
        ("\ufeff" + text.replace("\n", "\r\n"), None),
    ]
    for content, key in cases:
        (tmp_path / "copy.txt").write_text(content, newline="")
        assert problem(firm.officer, tmp_path / "copy.txt") == key


def test_openssh_verifies_the_signature(firm, tmp_path):
    text, _, signature = firm.ask("access")["file"]["content"].partition("-----BEGIN")
    (tmp_path / "signature").write_text(f"-----BEGIN{signature}")
    (tmp_path / "signers").write_text(f"officer {firm.key}\n")
    command = ["ssh-keygen", "-Y", "verify", "-n", "mempane", "-f", "signers", "-I", "officer"]
    command += ["-s", "signature"]
    codes = [
        subprocess.run(command, input=given, cwd=tmp_path, text=True, capture_output=True).returncode
        for given in [text, text.replace("Ada", "Eve")]
    ]
    assert codes[0] == 0
    assert codes[1] != 0


def test_a_log_that_was_changed_in_the_store_is_noticed(firm, laptop, employee, tmp_path_factory):
    employee.store("The kiln is electric")
    firm.report(laptop)
    firm.collect()
    key = laptop.key()
    laptop.stop()
    with store.opened(laptop, key=key) as database:
        database.execute("UPDATE audit SET action = 'pin' WHERE action = 'write'")
    log = exported(laptop, tmp_path_factory.mktemp("evidence") / "log.txt")
    assert (problem(firm.officer, log), problem(laptop, log)) == ("chain_departs", "chain_broken")
    firm.report(laptop)
    firm.collect()
    assert firm.computers()["laptop"]["chain"] == "departs"


def test_a_store_that_was_rolled_back_departs_until_the_officer_accepts_that(firm, laptop, tmp_path_factory):
    laptop.stop()
    earlier = laptop.database.read_bytes()
    laptop.owner().store("The kiln is electric", project="shop")
    first = firm.report(laptop).rename(firm.folder / "first.txt")
    firm.collect()
    laptop.stop()
    laptop.database.write_bytes(earlier)

    log = exported(laptop, tmp_path_factory.mktemp("evidence") / "log.txt")
    assert laptop.json("audit", "verify")["ok"]
    assert problem(firm.officer, log) == problem(laptop, log, "--against", first) == "chain_departs"
    for _ in range(2):
        firm.report(laptop)
        firm.collect()
        assert firm.computers()["laptop"]["chain"] == "departs"
    firm.officer.run("office", "computer", "laptop", "--accept-chain")
    firm.report(laptop)
    firm.collect()
    assert firm.computers()["laptop"]["chain"] == "intact"


def test_reports_in_any_order_and_a_pruned_log_are_no_departure(firm, mempane, tmp_path_factory):
    calendar, owner = Calendar(mempane), mempane.owner()
    owner.call("settings.update", audit_retention_days=30)
    for name in "cab":
        calendar.live(20)
        firm.report(mempane).rename(firm.folder / name)
    assert owner.pages("audit.list")[-1]["seq"] > 1
    for _ in range(2):
        firm.collect()
        assert [computer["chain"] for computer in firm.computers().values()] == ["intact"]
    calendar.live(15)
    log = verified(firm.officer, exported(mempane, tmp_path_factory.mktemp("evidence") / "log.txt"))
    assert log["ok"]
    assert log["compared"] >= 1


def test_receipts_verify_elsewhere(firm, laptop, employee, new_mempane, tmp_path_factory):
    employee.store("Ada Quenby likes tea")
    asked = firm.ask("erasure")
    receipt = firm.answer(laptop, asked)["receipt"]
    firm.collect()
    folder, authority = tmp_path_factory.mktemp("evidence"), new_mempane()
    (folder / "receipt.json").write_text(laptop.run("receipt", "show", receipt["id"]).stdout)
    assert "unknown key" in authority.run("receipt", "verify", folder / "receipt.json").stdout
    assert "Signed by laptop" in firm.officer.run("receipt", "verify", folder / "receipt.json").stdout
    assert verified(firm.officer, folder / "receipt.json")["compared"] == 1
    unsigned = {name: value for name, value in receipt.items() if name != "signature"}
    for changed in [receipt | {"memories": 9}, receipt | {"note": "all gone"}, unsigned]:
        assert authority.owner().call("receipt.verify", receipt=changed)["error"]["key"] == "receipt_changed"

    whole = saved(firm.office.call("office.receipt", id=asked["id"])["file"], folder)
    assert "Signed by Privacy office" in laptop.run("receipt", "verify", whole).stdout
    assert "name" not in verified(authority, whole)["signer"]
    whole.write_text(whole.read_text().replace('"memories": 1', '"memories": 2', 1))
    assert problem(authority, whole) == "signed_file_altered"


def test_only_the_owner_signs_and_only_the_whole_log(laptop, employee):
    with fails("denied"):
        laptop.agent("shop", access="audit").call("audit.export", format="json", signed=True)
    with fails("invalid", key="signed_log_is_whole"):
        employee.call("audit.export", format="json", signed=True, filter={"action": "read"})
