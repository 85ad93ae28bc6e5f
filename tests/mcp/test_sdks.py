"""The official SDKs. Each also checks `structuredContent` against the tool's output schema."""

import asyncio
import json
import subprocess
from functools import partial
from pathlib import Path

import pytest

from mcp import Client, StdioServerParameters
from support.bridge import text_of
from support.installation import EXECUTABLE
from support.waiting import PATIENCE

HERE = Path(__file__).parent

DEPOT = {"name": "Depot", "entityType": "place", "observations": ["Ships from Leipzig"]}
SCRIPTS = {
    "native": (7, [("remember", {"text": "Orders ship from Leipzig."}), ("recall", {"query": "orders"})]),
    "graph": (9, [("create_entities", {"entities": [DEPOT]}), ("read_graph", {})]),
}


def typescript(sdk, command, env, calls):
    task = json.dumps({"sdk": sdk, "command": command, "calls": calls})
    done = subprocess.run(["node", HERE / "drive.js", task], env=env, capture_output=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def python(mode, command, env, calls):
    async def drive():
        server = StdioServerParameters(command=command[0], args=command[1:], env=env)
        async with Client(server, mode=mode, read_timeout_seconds=PATIENCE) as client:
            return {
                "version": client.protocol_version,
                "instructions": client.instructions,
                "tools": len((await client.list_tools()).tools),
                "results": [(await client.call_tool(*call)).model_dump(by_alias=True) for call in calls],
            }

    return asyncio.run(drive())


@pytest.mark.parametrize("tools", SCRIPTS)
@pytest.mark.parametrize(
    ("drive", "version"),
    [
        pytest.param(partial(typescript, "v1"), "2025-11-25", id="typescript 1"),
        pytest.param(partial(typescript, "v2"), "2026-07-28", id="typescript 2"),
        pytest.param(partial(python, "legacy"), "2025-11-25", id="python with handshake"),
        pytest.param(partial(python, "auto"), "2026-07-28", id="python"),
    ],
)
def test_an_sdk_drives_the_bridge_in_its_own_protocol_version(mempane, agent, drive, version, tools):
    count, calls = SCRIPTS[tools]
    command = [EXECUTABLE, "mcp", "--project", "shop", "--tools", tools]
    seen = drive(command, mempane.environment({"MEMPANE_TOKEN": agent.token}), calls)
    assert (seen["version"], seen["tools"]) == (version, count)
    assert "never" in seen["instructions"].lower()
    assert not any(result.get("isError") for result in seen["results"])
    assert "from Leipzig" in text_of(seen["results"][-1])


def test_older_clients_get_their_own_version(new_server, agent):
    for version in ("2024-11-05", "2025-03-26", "2025-06-18"):
        server = new_server(EXECUTABLE, "mcp", "--project", "shop", env={"MEMPANE_TOKEN": agent.token})
        assert server.initialize(version).welcome["protocolVersion"] == version
        server.says("profile")
