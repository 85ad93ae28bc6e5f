"""One service for each data folder, and what happens when it cannot work."""

import json
import os
import resource
import socket
from contextlib import suppress
from pathlib import Path

import pytest

from support import RpcError, store, wait_until
from support.installation import is_running
from support.waiting import PATIENCE


def test_ten_clients_at_once_get_one_service(mempane):
    def start_ten():
        clients = [mempane.spawn("status", "--json") for _ in range(10)]
        outputs, errors = zip(*(client.communicate() for client in clients), strict=True)
        assert set(errors) == {""}
        [pid] = {json.loads(output)["pid"] for output in outputs}
        return pid

    mempane.kill(start_ten())
    start_ten()
    assert [project["name"] for project in mempane.json("project", "list")["items"]] == ["Personal"]


@pytest.mark.parametrize("command", [["status"], ["project", "list"], ["rpc", "--owner"]])
def test_a_client_that_meets_a_dying_service_starts_the_next(mempane, command):
    path = mempane.status()["socket"]
    mempane.stop()
    Path(path).unlink(missing_ok=True)
    with socket.socket(socket.AF_UNIX) as dying:
        dying.settimeout(PATIENCE)
        dying.bind(path)
        dying.listen()
        client = mempane.spawn(*command)
        unanswered, _ = dying.accept()
    with unanswered:
        unanswered.recv(1)
    assert (client.communicate()[1], client.returncode) == ("", 0)


def test_a_stale_socket_is_replaced(mempane, owner):
    memory, before = owner.store("The cache is warm"), mempane.status()
    mempane.kill()
    assert Path(before["socket"]).is_socket()
    assert mempane.owner().listed(project="shop") == [memory]


def test_a_deleted_socket_is_replaced(mempane):
    before = mempane.status()
    Path(before["socket"]).unlink()
    assert Path(mempane.status()["socket"]).is_socket()


def test_stop_waits_until_the_service_is_gone(mempane, agent):
    pid = mempane.status()["pid"]
    assert mempane.json("stop") == {"stopped": True}
    assert not is_running(pid)
    assert agent.socket.recv(1) == b""
    assert mempane.json("stop") == {"stopped": False}


def test_serve_runs_in_the_foreground_and_only_once(mempane):
    with mempane.spawn("serve") as service:
        try:
            assert "Listening" in service.stderr.readline()
            assert mempane.status()["pid"] == service.pid
            assert "already running" in mempane.run("serve", code=1).stderr
        finally:
            service.terminate()
    assert service.returncode == 0


def test_a_very_long_data_folder_gets_a_short_socket(new_mempane):
    first, second = (new_mempane(data="/".join(["größer als üblich " * 5] * 4)) for _ in range(2))
    path = Path(first.status()["socket"])
    assert len(bytes(path)) <= 103
    assert path.parent.stat().st_mode & 0o077 == 0
    assert str(path) != second.status()["socket"]
    first.owner().store("The cache is warm", project="Personal")


def test_two_spellings_of_a_folder_reach_one_service(mempane):
    pid, link = mempane.status()["pid"], mempane.root / "link"
    link.symlink_to(mempane.home)
    for spelling in [str(link), "../data/", f"{mempane.home}/../data"]:
        assert mempane.json("status", env={"MEMPANE_HOME": spelling})["pid"] == pid


def test_the_default_folder_is_the_users_data_folder(new_mempane):
    mempane = new_mempane(env={"MEMPANE_HOME": None})
    assert mempane.status()["home"] == mempane.env["XDG_DATA_HOME"] + "/mempane"


def test_files_are_the_owners_alone(mempane, owner):
    owner.store("The cache is warm")
    assert [path for path in [mempane.home, *mempane.home.rglob("*")] if path.stat().st_mode & 0o077] == []


def tcp_sockets():
    """This user's, as a handle names them."""
    tables = Path("/proc/net").glob("tcp*")
    rows = [row.split() for table in tables for row in table.read_text().splitlines()[1:]]
    return {f"socket:[{row[9]}]" for row in rows if int(row[7]) == os.getuid() and row[9] != "0"}


def handles_of_all_but(pid):
    handles = set()
    for process in set(Path("/proc").glob("[0-9]*")) - {Path(f"/proc/{pid}")}:
        with suppress(OSError):
            for handle in (process / "fd").iterdir():
                with suppress(OSError):
                    handles.add(str(handle.readlink()))
    return handles


def test_nothing_listens_on_tcp(mempane):
    """The service's handles cannot be listed, so each new socket must be found with another program."""
    before = tcp_sockets()
    mempane.owner().store("The cache is warm", project="Personal")
    assert (tcp_sockets() - before - handles_of_all_but(mempane.status()["pid"])) & tcp_sockets() == set()


def test_connections_that_come_and_go_leave_no_handles(mempane, agent):
    status = mempane.status()

    def handles():
        """The service's end of each connection has the socket's path."""
        return Path("/proc/net/unix").read_text().count(status["socket"])

    before = handles()
    assert before > 1
    for _ in range(100):
        mempane.connect(agent.token).close()
        with socket.socket(socket.AF_UNIX) as silent:
            silent.connect(status["socket"])
            silent.sendall(b'{"id": 1, "meth')
    wait_until(lambda: handles() <= before)


def test_a_store_from_a_newer_version_is_refused_untouched(mempane, owner):
    mempane.stop()
    with store.opened(mempane) as database:
        database.execute("PRAGMA user_version = 9999")
    before = mempane.database.read_bytes()
    assert "newer version" in mempane.run("status", code=1).stderr
    assert mempane.database.read_bytes() == before


def test_a_full_disk_has_its_own_message_and_loses_nothing(mempane, owner, agent):
    pid, stored, failure = mempane.status()["pid"], [], None
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (1 << 20, limits[1]))
    while not failure:
        try:
            stored.append(agent.store(f"Shelf {len(stored)} holds boxes. " * 100))
        except RpcError as error:
            failure = error
    assert (failure.code, "full" in failure.message) == ("storage", True)
    assert sorted(owner.listed()) == sorted(stored)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)
    stored.append(agent.store("There is room again"))
    assert sorted(agent.listed()) == sorted(stored)
    mempane.kill()
    assert sorted(mempane.owner().listed(project="shop")) == sorted(stored)
    assert mempane.owner().call("audit.verify")["ok"]


def test_an_emptied_store_is_not_taken_for_a_new_one(mempane, owner):
    owner.store("The cache is warm")
    mempane.stop()
    mempane.database.write_bytes(b"")
    assert "memory.db" in mempane.run("list", "--all-projects", code=1).stderr
    assert mempane.database.read_bytes() == b""
