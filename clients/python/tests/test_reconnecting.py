import json
import socket
import threading

import pytest

from mempane import UnavailableError

PORT = "Staging listens on port 8081."


class LossyRelay:
    """Sits before the real service, and hangs up once instead of passing on the reply to `lose`."""

    def __init__(self, mempane):
        self.lose, self._service, path = None, mempane.status()["socket"], mempane.root / "relay.sock"
        self.listener = socket.create_server(str(path), family=socket.AF_UNIX)
        self.executable = mempane.root / "locate"
        self.executable.write_text(f"#!/bin/sh\necho '{json.dumps({'socket': str(path)})}'\n")
        self.executable.chmod(0o700)
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        while True:
            try:
                client, _ = self.listener.accept()
            except OSError:
                return
            with client, socket.socket(socket.AF_UNIX) as service:
                service.connect(self._service)
                self._relay(client, service)

    def _relay(self, client, service):
        with client.makefile("rb") as requests, service.makefile("rb") as replies:
            for request in requests:
                service.sendall(request)
                reply = replies.readline()
                if json.loads(request)["method"] == self.lose:
                    self.lose = None
                    return
                client.sendall(reply)


@pytest.fixture
def relay(mempane):
    relay = LossyRelay(mempane)
    yield relay
    relay.listener.shutdown(socket.SHUT_RDWR)
    relay.listener.close()


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_the_client_starts_the_service_again(client, mempane, end):
    memory = client.write(PORT)["id"]
    getattr(mempane, end)()
    # A correction is never sent twice, so this shows that an unsent call is told from an unanswered one.
    assert client.correct(memory, 1, text="Staging listens on port 9090.")["outcome"] == "stored"


def test_a_write_whose_reply_is_lost_is_stored_once(new_client, relay, owner):
    client = new_client(executable=relay.executable)
    relay.lose = "memory.write"
    assert client.write(PORT)["outcome"] == "stored"
    relay.lose = "memory.write_many"
    results = client.write_many(["Orders ship from Leipzig.", "Returns go to Halle."])
    assert [result["outcome"] for result in results] == ["stored", "stored"]
    assert relay.lose is None
    assert len(owner.listed()) == 3


def test_a_call_that_cannot_be_repeated_says_that_its_fate_is_unknown(new_client, relay):
    client = new_client(executable=relay.executable, session="release")
    relay.lose = "session.update"
    with pytest.raises(UnavailableError, match="may or may not"):
        client.update_session(step="Built it")
    assert len(client.get_session()["steps"]) == 1


def test_a_service_that_cannot_start_says_why(new_client, tmp_path):
    with pytest.raises(UnavailableError, match="Install Mempane"):
        new_client(executable=tmp_path / "missing").welcome()
    (tmp_path / "file").touch()
    with pytest.raises(UnavailableError, match=str(tmp_path / "file")) as raised:
        new_client(home=tmp_path / "file" / "data").welcome()
    assert raised.value.key
    assert raised.value.arguments["path"].startswith(str(tmp_path / "file"))
