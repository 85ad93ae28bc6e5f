"""The bridge takes its folder from the client's roots, as it must in VS Code, which starts it at home."""

import asyncio

import pytest

from mcp import Client, StdioServerParameters, types
from support.desk import repository
from support.installation import EXECUTABLE
from support.waiting import PATIENCE

PORT = "Staging listens on port 8081."
DEPOT = "Orders ship from Leipzig."


@pytest.fixture
def token(mempane):
    return mempane.agent("Personal", folder=True).token


@pytest.fixture
def with_roots(new_server, token):
    """Starts a bridge whose client says that it has roots."""

    def start(*args, cwd=None):
        server = new_server(EXECUTABLE, "mcp", *args, env={"MEMPANE_TOKEN": token}, cwd=cwd)
        offers = {"capabilities": {"roots": {"listChanged": True}}, "protocolVersion": "2025-06-18"}
        server.request("initialize", clientInfo={"name": "tests", "version": "1"}, **offers)
        server.send(method="notifications/initialized")
        return server

    return start


def remember(server, text, **answer):
    """The server must ask for the roots first, and gets this answer."""
    server.send(id="call", method="tools/call", params={"name": "remember", "arguments": {"text": text}})
    question = server.receive()
    assert question.get("method") == "roots/list", question
    server.send(id=question["id"], **answer)
    assert not server.receive()["result"].get("isError")


def listing(*roots):
    return {"roots": [{"uri": root if isinstance(root, str) else root.as_uri()} for root in roots]}


def placed(mempane):
    """By project, the texts of those that have any."""
    names = [project["name"] for project in mempane.owner().call("project.list")["items"]]
    return {name: texts for name in names if (texts := mempane.owner().texts(project=name))}


@pytest.mark.parametrize(("mode", "version"), [("legacy", "2025-11-25"), ("auto", "2026-07-28")])
def test_an_sdks_root_decides_the_project(mempane, token, mode, version):
    folder, asked = repository(mempane, "größere site"), []

    async def list_roots(_):
        asked.append(True)
        return types.ListRootsResult(roots=[types.Root(uri=folder.as_uri())])

    async def drive():
        env = mempane.environment({"MEMPANE_TOKEN": token})
        server = StdioServerParameters(command=EXECUTABLE, args=["mcp"], env=env, cwd=mempane.user_home)
        options = {"mode": mode, "list_roots_callback": list_roots, "read_timeout_seconds": PATIENCE}
        async with Client(server, **options) as client:
            for text in (DEPOT, PORT):
                assert not (await client.call_tool("remember", {"text": text})).is_error
            return client.protocol_version

    assert asyncio.run(drive()) == version
    assert (placed(mempane), len(asked)) == ({folder.name: [DEPOT, PORT]}, 1)


def test_changed_roots_are_asked_for_again(mempane, with_roots):
    server = with_roots()
    remember(server, PORT, result=listing(repository(mempane, "site")))
    server.send(method="notifications/roots/list_changed")
    remember(server, DEPOT, result=listing(repository(mempane, "blog")))
    assert placed(mempane) == {"site": [PORT], "blog": [DEPOT]}


def test_of_several_roots_it_takes_the_one_that_it_runs_in_or_else_the_first_folder(mempane, with_roots):
    site, blog = repository(mempane, "site"), repository(mempane, "blog")
    roots = listing("vscode-vfs://github/team/shop", mempane.root / "gone", site, blog)
    remember(with_roots(), PORT, result=roots)
    remember(with_roots(cwd=blog), DEPOT, result=roots)
    assert placed(mempane) == {"site": [PORT], "blog": [DEPOT]}


def test_without_a_root_it_uses_personal_and_does_not_ask_again(mempane, with_roots):
    for text, answer in [
        (DEPOT, {"result": listing()}),
        (PORT, {"error": {"code": -32601, "message": "No"}}),
    ]:
        server = with_roots()
        remember(server, text, **answer)
        server.says("profile")
    assert placed(mempane) == {"Personal": [DEPOT, PORT]}


def test_a_folder_on_its_command_line_needs_no_roots(mempane, with_roots):
    with_roots("--cwd", repository(mempane, "site")).says("remember", text=PORT)
    assert placed(mempane) == {"site": [PORT]}
