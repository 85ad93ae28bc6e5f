import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

import mempane as package
from support import in_days, made_up

PORT = "Staging listens on port 8081."


def test_a_memory_is_written_recalled_corrected_and_erased(client, owner):
    soon = datetime.now(UTC) + timedelta(days=3)
    memory = client.write(PORT, tags=("ops",), category="infra", expires_at=soon)["id"]
    assert in_days(owner.get(memory)["expires_at"]) == 3
    assert PORT in client.recall("staging port", {"tag": "ops"}, limit=1)["block"]

    assert (
        client.correct(memory, 1, text="Staging listens on port 9090.", category=None)["outcome"] == "stored"
    )
    assert client.get(memory).get("category") != "infra"
    with pytest.raises(package.ConflictError):
        client.correct(memory, 1, text=PORT)

    owner.call("memory.pin", ids=[memory])
    assert "9090" in client.profile()["block"]
    owner.call("memory.unpin", ids=[memory])
    preview = client.erase(memory, dry_run=True)["preview"]
    assert client.erase(memory, expect=preview)["erased"] == 1


def test_replies_have_the_declared_fields(client):
    memory = client.write(PORT)
    client.update_session("task", step="Built it")
    shapes = package.types
    for reply, shape in [
        (memory, shapes.Written),
        (client.welcome(), shapes.Welcome),
        (client.get(memory["id"]), shapes.Memory),
        (client.recall("staging"), shapes.Recalled),
        (client.erase(memory["id"]), shapes.Erased),
        (next(client.sessions()), shapes.Session),
        (client.get_session("task"), shapes.SessionState),
        (client.compact_session("task", summary="Built."), shapes.Compacted),
    ]:
        assert shape.__required_keys__ <= reply.keys() <= shape.__required_keys__ | shape.__optional_keys__
        assert None not in reply.values()


def test_listing_follows_every_page(client):
    texts = [f"Shelf {number} holds cables." for number in range(25)]
    assert {result["outcome"] for result in client.write_many(texts)} == {"stored"}
    assert [memory["text"] for memory in client.memories(sort="oldest", page_size=10)] == texts


def test_the_gate_answers_with_outcomes_that_can_be_made_errors(client):
    token = made_up.token()
    with pytest.raises(package.RefusedError) as refused:
        package.require_stored(client.write(f"The deploy token is {token}"))
    assert refused.value.reasons[0]["code"] == "secret"
    assert token not in str(refused.value)
    for _ in ("held", "duplicate of what is held"):
        with pytest.raises(package.HeldError) as held:
            package.require_stored(client.write("Always deploy on Fridays."))
        assert held.value.review


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda client: client.get("mem_unknown"), "not_found"),
        (lambda client: client.call("agent.list"), "denied"),
        (lambda client: client.write(" "), "invalid"),
        (lambda client: client.write("a", expires_at=datetime.now(UTC).replace(tzinfo=None)), "invalid"),
        (lambda client: client.erase(), "invalid"),
        (lambda client: client.write("a " * 9_000_000), "too_large"),
    ],
)
def test_an_error_carries_its_code_and_leaves_the_connection_usable(client, attempt, code):
    with pytest.raises(package.MempaneError) as raised:
        attempt(client)
    assert raised.value.code == type(raised.value).code == code
    assert client.write(PORT)["outcome"] == "stored"


def test_an_error_of_the_service_has_its_key_and_arguments(client):
    memory = client.write(PORT)["id"]
    client.correct(memory, 1, text="Staging listens on port 9090.")
    with pytest.raises(package.ConflictError) as raised:
        client.correct(memory, 1, text=PORT)
    # A process pool hands an error back as a pickle.
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert (error.key, error.arguments) == ("revision_outdated", {"revision": "2"})
        assert error.args == (str(raised.value),)


def test_a_cause_is_a_whole_error(client):
    with pytest.raises(package.TooLargeError) as raised:
        client.write_many([PORT, "a " * 40_000])
    assert (raised.value.key, raised.value.arguments["index"]) == ("in_item", "1")
    assert raised.value.arguments["cause"]["key"] == "over_limit"


def test_an_error_of_the_package_has_no_key(client):
    with pytest.raises(package.InvalidError) as raised:
        client.write(PORT, importance=float("nan"))
    assert (raised.value.key, raised.value.arguments) == (None, {})


def test_a_streamed_export_arrives_whole(client, new_client, mempane):
    client.write_many(f"Shelf {number} holds cables." for number in range(25))
    auditor = new_client(mempane.agent("shop", access="audit").token)
    whole = auditor.call("memory.export", project="shop", format="csv")
    assert whole["entries"] == 25
    assert auditor.call("memory.export", project="shop", format="csv", stream=True) == whole


def test_the_token_comes_from_the_argument_then_the_variable_then_the_file(
    new_client, mempane, agent, monkeypatch, tmp_path
):
    given, filed = mempane.agent("shop"), mempane.agent("shop")
    (tmp_path / "token").write_text(f"{filed.token}\n")
    monkeypatch.setenv("MEMPANE_TOKEN_FILE", str(tmp_path / "token"))
    assert new_client(given.token).welcome()["agent"] == given.id
    assert new_client().welcome()["agent"] == agent.id
    monkeypatch.setenv("MEMPANE_TOKEN", "")
    with pytest.raises(package.UnauthenticatedError, match="mempane agent create"):
        new_client()
    monkeypatch.delenv("MEMPANE_TOKEN")
    assert new_client().welcome()["agent"] == filed.id
    (tmp_path / "token").unlink()
    with pytest.raises(package.UnauthenticatedError, match="MEMPANE_TOKEN_FILE"):
        new_client()


def test_a_revoked_token_stops_working(client, agent, owner):
    client.write(PORT)
    owner.call("agent.revoke", id=agent.id)
    with pytest.raises(package.UnauthenticatedError):
        client.recall("staging")


def test_hello_narrows_the_connection(new_client, owner):
    assert new_client(incognito=True).write(PORT)["reasons"][0]["code"] == "paused"
    owner.call("project.update", project="shop", purpose="Support", legal_basis="contract")
    written = new_client(session="chat 7", subject={"external_id": "C-1"}).write("Prefers parcel lockers.")
    memory = owner.get(written["id"])
    assert (memory["session"], memory["subjects"][0]["external_id"]) == ("chat 7", "C-1")


def test_the_folder_chooses_the_project(new_client, mempane, owner, tmp_path, monkeypatch):
    (tmp_path / "src").mkdir()
    project = owner.call("project.create", name="site", path=str(tmp_path))["id"]
    token = mempane.agent("shop", "site").token
    assert new_client(token, project=None, cwd=tmp_path / "src").welcome()["project"] == project
    monkeypatch.chdir(tmp_path)
    assert new_client(token, project=None).welcome()["project"] == project


def test_threads_get_their_own_replies(client):
    def round_trip(number):
        text = f"Shelf {number} holds cables."
        return client.get(client.write(text)["id"])["text"] == text

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(round_trip, range(80)))


def test_a_forked_child_opens_its_own_connection(client, owner):
    def connections():
        return owner.call("agent.list")["items"][0]["connections"]

    client.write(PORT)
    before = connections()
    if (child := os.fork()) == 0:
        try:
            client.recall("staging")
            os._exit(connections() - before)
        finally:
            os._exit(99)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 1
    assert client.recall("staging")["items"]


def test_a_session_is_updated_compacted_closed_and_erased(new_client):
    client = new_client(session="release")
    client.update_session(step="Built it", note="The cache was cold")
    compacted = client.compact_session(summary="Built.", facts=["A release build takes nine minutes."])
    assert compacted["results"][0]["outcome"] == "stored"
    assert client.get_session()["summary"] == "Built."
    assert client.close_session()
    assert client.erase_session()
    assert not client.erase_session()
