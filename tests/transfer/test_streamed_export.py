"""An export in parts is the same export, and each part is checked as it is read."""

import json
import re
from contextlib import suppress

import pytest

from support import RpcError, fails, made_up, store, wait_until
from support.everything import use_everything
from support.installation import is_running
from support.jobs import job_of

FORMATS = ["json", "csv", "markdown"]


def undated(export):
    return export | {"content": re.sub(r'"exported_at":"[^"]*"', "", export["content"], count=1)}


def assert_same_export(caller, method, **params):
    plain, streamed = caller.call(method, **params), caller.streamed(method, **params)
    # Compared outside the assertion, which would take minutes to show a difference in megabytes.
    is_same = undated(streamed) == undated(plain)
    assert is_same, params


def test_the_parts_joined_are_the_export_of_any_selection(mempane, tmp_path):
    made = use_everything(mempane, tmp_path, made_up.marker)
    owner, auditor = mempane.owner(), mempane.connect(made["auditor_token"])
    selections = [
        {"all_projects": True},
        {"project": made["project"], "query": "lorry"},
        {"project": made["project"], "filter": {"tag": "nowhere"}},
        {"ids": [made["memory"]]},
    ]
    for caller in [owner, auditor]:
        for selection in selections:
            for name in FORMATS:
                assert_same_export(caller, "memory.export", format=name, **selection)


@pytest.mark.parametrize("name", FORMATS)
def test_many_parts_join_up_and_each_memory_is_logged_once(large, name):
    auditor = large.mempane.agent("shop", access="audit")
    assert_same_export(auditor, "memory.export", format=name)
    assert len(auditor.parts) > 1
    assert sorted(large.exported(auditor.id)) == sorted(large.ids * 2)


def test_the_parts_of_the_log_join_up(large):
    owner = large.mempane.owner()
    for name in ["json", "csv"]:
        for action in ["restore", "write"]:
            assert_same_export(owner, "audit.export", format=name, filter={"action": action, "names": True})
        assert len(owner.parts) > 1


def test_a_stalled_export_holds_up_no_erasure_and_leaves_out_what_went(large):
    mempane = large.mempane
    auditor, key = mempane.agent("shop", access="audit"), mempane.key()
    large.stall_export(auditor)
    assert "receipt" in mempane.owner().call("subject.erase", subject=large.person)
    pages = store.decrypted_pages(mempane.database, key)
    assert [name for name, page in pages if large.marker.encode() in page] == []
    assert job_of(mempane, auditor), "the export did not wait for its reader"

    assert auditor.result()["entries"] == len(large.ids) - 1
    export = json.loads("".join(auditor.parts))
    assert [memory["id"] for memory in export["memories"]] == large.ids[:-1]
    assert large.last not in large.exported(auditor.id)
    assert not any(large.marker in part for part in auditor.parts)


@pytest.mark.parametrize("withdrawal", ["agent.revoke", "agent.pause", "agent.update"])
def test_an_auditor_who_loses_access_gets_no_further_part(large, withdrawal):
    mempane = large.mempane
    auditor = mempane.agent("shop", access="audit")
    large.stall_export(auditor)
    grant = {"projects": ["Personal"]} if withdrawal == "agent.update" else {}
    mempane.owner().call(withdrawal, id=auditor.id, **grant)
    logged = large.exported(auditor.id)
    # A cut can come in the middle of a line.
    with suppress(RpcError, ConnectionError, json.JSONDecodeError):
        auditor.result()
    wait_until(lambda: not job_of(mempane, auditor))
    received = set(re.findall(r"mem_[0-9a-f]+", "".join(auditor.parts))) & set(large.ids)
    assert received <= set(logged)
    assert large.last not in logged
    assert large.exported(auditor.id) == logged


def test_a_new_restriction_fails_the_export(large):
    exporter = large.mempane.owner(project="shop")
    large.stall_export(exporter)
    large.mempane.owner().call("subject.restrict", subject=large.person, restricted=True)
    with fails("conflict", key="export_outdated"):
        exporter.result()
    assert not any(large.marker in part for part in exporter.parts)


def test_an_export_ends_when_its_reader_leaves(large):
    auditor = large.mempane.agent("shop", access="audit")
    large.stall_export(auditor)
    auditor.close()
    wait_until(lambda: not job_of(large.mempane, auditor))
    assert large.last not in large.exported(auditor.id)


def test_a_stalled_export_does_not_keep_the_service_from_stopping(large):
    mempane = large.mempane
    large.stall_export(mempane.agent("shop", access="audit"))
    pid = mempane.status()["pid"]
    mempane.run("stop")
    assert not is_running(pid)
