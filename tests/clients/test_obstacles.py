"""What keeps Mempane from a real client's model: the client goes on, and `doctor` says why."""

from support import made_up
from support.desk import hooks_file, put
from support.shop import FACT, PROFILE, QUESTION, found


def test_a_locked_store_stops_no_client_and_the_profile_comes_once_it_is_open(client, mempane):
    passphrase = made_up.password()
    mempane.run("key", "move", "passphrase", stdin=f"{passphrase}\n{passphrase}\n")
    known = {"MEMPANE_PASSPHRASE": passphrase}
    mempane.run("lock", env=known)
    mempane.disconnect()
    locked = client.ask(QUESTION, client.tool("recall", query="staging"))
    assert found([*PROFILE, FACT], locked.everything) == []
    assert "locked" in locked.results[0]

    mempane.run("unlock", env=known)
    client.warm()
    assert found([*PROFILE, FACT], client.ask(QUESTION, again=True).turns[0]) == [*PROFILE, FACT]
    mempane.env |= known


def test_a_broken_store_stops_no_client(client, mempane):
    mempane.stop()
    mempane.database.write_bytes(b"broken" * 4096)
    mempane.run("status", code=None)
    assert QUESTION in client.ask(QUESTION).turns[0]


def test_doctor_and_inspect_name_a_folder_that_gemini_does_not_trust(gemini, mempane, shop):
    mempane.run("doctor", cwd=shop.folder)
    put(gemini.trusted_folders, {str(shop.other_folder): "TRUST_FOLDER"})
    with gemini.started(gemini.command(QUESTION, [], again=False)) as (process, records):
        process.wait()
    assert list((records / "requests").iterdir()) == []
    assert "trust" in (records / "output").read_text()

    said = mempane.run("doctor", cwd=shop.folder, code=1).stdout
    assert f"does not trust {shop.folder}" in said
    assert "/permissions" in said
    inspection = mempane.json("inspect", "gemini", cwd=shop.folder)
    assert inspection["items"] == []
    assert "profile" in [item["kind"] for item in inspection["blocked"]]


def test_doctor_and_inspect_agree_with_codex_on_which_hooks_are_trusted(codex, mempane, shop):
    def check(are_trusted):
        assert found(PROFILE, codex.ask(QUESTION).turns[0]) == (PROFILE if are_trusted else [])
        said = mempane.run("doctor", cwd=shop.folder, code=0 if are_trusted else 1).stdout
        assert ("/hooks" not in said) == are_trusted
        items = mempane.json("inspect", "codex", cwd=shop.folder)["items"]
        assert ("profile" in [item["kind"] for item in items]) == are_trusted

    codex.trust = []
    check(are_trusted=False)
    codex.trust_hooks()
    codex.connect()
    check(are_trusted=True)
    hooks = hooks_file(mempane, "codex")
    hooks.write_text(hooks.read_text().replace("|| true", "|| :"))
    check(are_trusted=False)
