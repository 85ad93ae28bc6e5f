"""An error has a key and arguments, from which a client can word it in any language."""

import json

import pytest

from support import RpcError, made_up
from support.everything import imported
from support.protocol import worded

LONG = "x" * 70_000


def error_of(connection, method, **params):
    with pytest.raises(RpcError) as raised:
        connection.call(method, **params)
    return raised.value.typed


def assert_typed(error, code, key, **args):
    assert (error["code"], error["key"]) == (code, key), error["message"]
    assert error["args"].items() >= args.items()
    assert worded(error) == error["message"]


def test_on_the_socket(mempane, owner, agent):
    memory = agent.store("The van is red")
    agent.correct(memory, text="The van is blue")
    assert_typed(error_of(mempane.open(), "project.list"), "unauthenticated", "hello_first")
    assert_typed(error_of(mempane.open(), "hello", token="unknown"), "unauthenticated", "token_unknown")
    assert_typed(error_of(agent, "memory.fetch"), "invalid", "method_unknown", method="memory.fetch")
    assert_typed(error_of(agent, "memory.get"), "invalid", "field_required", field="id")
    assert_typed(error_of(agent, "memory.get", id=7), "invalid", "field_malformed", field="id")
    assert_typed(error_of(agent, "memory.get", id="unknown"), "not_found", "no_such_memory")
    assert_typed(
        error_of(agent, "agent.list"), "denied", "method_not_open", method="agent.list", role="agent"
    )
    assert_typed(error_of(agent, "memory.write", text=LONG), "too_large", "over_limit", field="text")
    stale = error_of(agent, "memory.correct", id=memory, revision=1, text="The van is green")
    assert_typed(stale, "conflict", "revision_outdated", revision="2")


def test_a_line_that_is_no_call(agent):
    for line, key in [(b"{oops", "json_malformed"), (b"[]", "line_not_an_object")]:
        agent.socket.sendall(line + b"\n")
        assert_typed(RpcError(agent.receive()["error"]).typed, "invalid", key)


def test_a_cause_is_a_whole_error(agent):
    error = error_of(agent, "memory.write_many", items=[{"text": "The van is red"}, {"text": LONG}])
    assert_typed(error, "too_large", "in_item", index="1")
    assert_typed(error["args"]["cause"], "too_large", "over_limit", field="text")


def test_the_gates_rule_is_an_argument(owner):
    token = made_up.token()
    error = error_of(owner, "project.create", name=token)
    assert_typed(error, "invalid", "label_refused", field="name")
    [reason] = owner.write(token)["reasons"]
    assert_typed(error["args"]["cause"], "invalid", "gate_rule", rule=reason["rule"])
    assert token not in json.dumps(error)


def test_on_the_command_line(mempane, owner, tmp_path):
    def printed(*args, **options):
        done = mempane.run("--json", *args, code=1, **options)
        error = json.loads(done.stderr)["error"]
        assert (done.stdout, sorted(error)) == ("", ["args", "code", "key", "message"])
        return error

    assert printed("show", "unknown") == error_of(owner, "memory.get", id="unknown")
    assert_typed(printed("add", "-", "-p", "shop", stdin=LONG), "too_large", "over_limit", field="text")
    assert_typed(printed("list", env={"MEMPANE_TOKEN": "unknown"}), "unauthenticated", "token_unknown")
    assert printed("rpc")["message"] == worded(printed("rpc"))
    mempane.stop()
    key = (mempane.home / "memory.key").rename(tmp_path / "memory.key")
    assert_typed(printed("list"), "locked", "key_file_unreadable", path=str(mempane.home / key.name))


def test_a_problem_inside_a_reply_has_its_key_too(owner, tmp_path):
    file = tmp_path / "notes.jsonl"
    file.write_text('{"text": "The van is red"}\n{"text": ""}\n')
    [problem] = imported(owner, path=str(file), project="shop")["errors"]
    assert_typed(problem["error"], "invalid", "record_text_empty", field="text")
    assert problem["message"] == problem["error"]["message"]

    owner.store("Likes tea", subjects=["Ada Quenby"])
    receipt = owner.call("subject.erase", subject="Ada Quenby")["receipt"]
    verified = owner.call("receipt.verify", receipt=receipt | {"memories": 9})
    assert_typed(verified["error"], "invalid", "receipt_changed")
    assert verified["problem"] == verified["error"]["message"]
