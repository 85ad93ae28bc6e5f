from pathlib import Path

import pytest

from support.bridge import Server
from support.desk import server_entry
from support.installation import EXECUTABLE

HERE = Path(__file__).parent


@pytest.fixture
def new_server(mempane):
    """Starts any command as an MCP server in the installation's environment."""
    started = []

    def start(*command, env=None, cwd=None):
        started.append(Server(list(map(str, command)), mempane.environment(env), cwd or mempane.user_home))
        return started[-1]

    yield start
    for server in started:
        server.close()


@pytest.fixture
def new_bridge(new_server, agent):
    """Starts `mempane mcp`, by default as the agent `coder`, and initialises it."""

    def start(*args, token=None, env=None, cwd=None):
        env = {"MEMPANE_TOKEN": token or agent.token} | (env or {})
        return new_server(EXECUTABLE, "mcp", *args, env=env, cwd=cwd).initialize()

    return start


@pytest.fixture
def bridge(new_bridge):
    return new_bridge("--project", "shop")


@pytest.fixture
def graph(new_bridge):
    return new_bridge("--project", "shop", "--tools", "graph")


@pytest.fixture
def launch(mempane, new_server):
    """Starts the configured command as the client would, with no Mempane variables but its entry's."""

    def start(client):
        server, folder = server_entry(mempane, client), mempane.user_home / "site"
        folder.mkdir(exist_ok=True)
        args = [argument.replace("${workspaceFolder}", str(folder)) for argument in server["args"]]
        env = dict.fromkeys(["MEMPANE_HOME", "MEMPANE_KEYSTORE", "PATH", "XDG_RUNTIME_DIR"]) | server["env"]
        cwd = {"cursor": mempane.user_home, "claude-desktop": Path("/")}.get(client, folder)
        return new_server(server["command"], *args, env=env, cwd=cwd).initialize()

    return start


@pytest.fixture
def reference(new_server, tmp_path):
    """The real `@modelcontextprotocol/server-memory`."""
    script = HERE / "node_modules" / "@modelcontextprotocol" / "server-memory" / "dist" / "index.js"
    assert script.exists(), "run `npm ci` in tests/mcp"
    return new_server("node", script, env={"MEMORY_FILE_PATH": str(tmp_path / "memory.jsonl")}).initialize()
