"""Runs the pinned Claude Code, Codex and Gemini CLI against the mock model, and returns what that was sent.

Each run has the installation's scratch home, no inherited variable but PATH, a made-up key, and a network
namespace with loopback alone. It shows what a model gets, not what a model would choose.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

from support.desk import put, servers_file, token_of

from . import mock_model

PROGRAMS = Path(__file__).parent / "node_modules" / ".bin"
PATIENCE = 180
PORT = 8099
URL = f"http://127.0.0.1:{PORT}"
VARIABLES = {
    "SHELL": "/bin/bash",
    "TERM": "dumb",
    "ANTHROPIC_BASE_URL": URL,
    "ANTHROPIC_API_KEY": "made-up",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_ERROR_REPORTING": "1",
    "DISABLE_TELEMETRY": "1",
    "MOCK_KEY": "made-up",
    "GOOGLE_GEMINI_BASE_URL": URL,
    "GEMINI_API_KEY": "made-up",
    "GEMINI_CLI_NO_RELAUNCH": "true",
    "GEMINI_TELEMETRY_ENABLED": "false",
}
CODEX_SETTINGS = f"""model_provider = "mock"
check_for_update_on_startup = false
[analytics]
enabled = false
[feedback]
enabled = false
[model_providers.mock]
name = "mock"
base_url = "{URL}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
"""
GEMINI_SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "telemetry": {"enabled": False},
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "model": {"name": "gemini-2.5-pro"},
}


def strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from strings(inner)


def tool_results(value):
    """In a request of any of the three kinds."""
    if isinstance(value, dict):
        kind = value.get("type")
        if kind in ("tool_result", "function_call_output", "custom_tool_call_output"):
            yield "\n".join(strings(value.get("content") or value.get("output")))
        elif "functionResponse" in value:
            yield "\n".join(strings(value["functionResponse"]["response"]))
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from tool_results(inner)


class Run:
    """A run that has ended. `turns` has the text of each request that the model could answer freely."""

    def __init__(self, folder):
        self.output = (folder / "output").read_text()
        bodies = [json.loads(file.read_text()) for file in sorted((folder / "requests").iterdir())]
        self.bodies = list(filter(mock_model.is_turn, bodies))
        self.turns = ["\n".join(strings(body)) for body in self.bodies]
        self.everything = "\n".join(strings(bodies))

    @property
    def results(self):
        """What each tool call gave the model."""
        return list(tool_results(self.bodies[-1]))


class Client:
    """One client on the installation's computer, working in `folder`."""

    name = label = ""
    shell_options = ()

    def __init__(self, mempane, folder):
        assert PROGRAMS.exists(), "run `npm ci` in tests/clients"
        self.mempane, self.folder, self.session = mempane, folder, None

    def connect(self, *options):
        self.mempane.run("connect", self.name, "--yes", *options)
        self.warm()
        return self

    def warm(self):
        """A hook gives up within a second, which a debug build can need to load a project's index."""
        agent = self.mempane.connect(token_of(self.mempane, self.name), cwd=str(self.folder))
        agent.call("memory.recall", query="warm")
        agent.close()

    @contextmanager
    def started(self, command, steps=(), **pipes):
        """Yields the process and the folder of its records. The service must run already, outside."""
        records = Path(tempfile.mkdtemp(dir=self.mempane.root, prefix="run-"))
        put(records / "script.json", list(steps))
        isolated = ["unshare", "-n" if os.getuid() == 0 else "-rn"]
        with_loopback = ["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"]
        with_model = [sys.executable, "-I", "-S", mock_model.__file__, str(PORT), records]
        with (records / "output").open("w") as output:
            process = subprocess.Popen(
                [*isolated, *with_loopback, *with_model, PROGRAMS / command[0], *command[1:]],
                env=self.mempane.environment(VARIABLES),
                cwd=self.folder,
                text=True,
                start_new_session=True,
                **{"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output} | pipes,
            )
        with process:
            try:
                yield process, records
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    def ask(self, prompt, *steps, options=(), again=False, meanwhile=None):
        """`steps` are the model's answers. `again` continues the last session."""
        with self.started(self.command(prompt, options, again), steps) as (process, records):
            if meanwhile:
                meanwhile()
            code = process.wait(PATIENCE)
        assert code == 0, (records / "output").read_text()
        run = Run(records)
        self.session = self.session_of(run)
        return run

    def session_of(self, run):
        return self.session


class ClaudeCode(Client):
    name, label = "claude-code", "Claude Code"
    shell_options = ("--allowedTools", "Bash")

    def command(self, prompt, options, again):
        self.session = self.session if again else str(uuid.uuid4())
        return ["claude", "-p", prompt, "--resume" if again else "--session-id", self.session, *options]

    def tool(self, name, /, **arguments):
        return {"tool": f"mcp__mempane__{name}", "args": arguments}

    def shell(self, command):
        return {"tool": "Bash", "args": {"command": command}}


class Codex(Client):
    name, label = "codex", "Codex"
    # Its sandbox needs more of the kernel than every machine allows.
    shell_options = ("--sandbox", "danger-full-access")

    def __init__(self, mempane, folder):
        super().__init__(mempane, folder)
        put(servers_file(mempane, self.name), CODEX_SETTINGS)
        # It stands for the user's step under /hooks.
        self.trust = ["--dangerously-bypass-hook-trust"]

    def command(self, prompt, options, again):
        resumed = ["resume", self.session] if again else []
        return ["codex", "exec", "--json", *self.trust, *options, *resumed, prompt]

    def session_of(self, run):
        started = next(line for line in run.output.splitlines() if '"thread.started"' in line)
        return json.loads(started)["thread_id"]

    def trust_hooks(self):
        """Makes the calls that Codex's /hooks screen makes, in place of the option that stands for them."""
        pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
        with self.started(["codex", "app-server"], **pipes) as (server, records):

            def call(method, **params):
                print(json.dumps({"id": method, "method": method, "params": params}), file=server.stdin)
                server.stdin.flush()
                replies = (reply for reply in map(json.loads, server.stdout) if reply.get("id") == method)
                reply = next(replies, {})
                assert "result" in reply, (reply, (records / "output").read_text())
                return reply["result"]

            call("initialize", clientInfo={"name": "tests", "version": "1"})
            [listed] = call("hooks/list", cwds=[str(self.folder)])["data"]
            state = {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in listed["hooks"]}
            edit = {"keyPath": "hooks.state", "value": state, "mergeStrategy": "upsert"}
            call("config/batchWrite", edits=[edit])
        self.trust = []

    def script(self, tool, arguments):
        return {"tool": "exec", "input": f"text(await tools.{tool}({json.dumps(arguments)}))"}

    def tool(self, name, /, **arguments):
        return self.script(f"mcp__mempane__{name}", arguments)

    def shell(self, command):
        return self.script("exec_command", {"cmd": command, "login": False, "yield_time_ms": 30_000})


class Gemini(Client):
    name, label = "gemini", "Gemini CLI"
    shell_options = ("--approval-mode", "yolo")

    def __init__(self, mempane, folder):
        super().__init__(mempane, folder)
        put(servers_file(mempane, self.name), GEMINI_SETTINGS)
        self.trusted_folders = mempane.user_home / ".gemini" / "trustedFolders.json"
        put(self.trusted_folders, {str(mempane.user_home / "repos"): "TRUST_FOLDER"})

    def command(self, prompt, options, again):
        self.session = self.session if again else str(uuid.uuid4())
        return ["gemini", "-p", prompt, "--resume" if again else "--session-id", self.session, *options]

    def tool(self, name, /, **arguments):
        return {"tool": f"mcp_mempane_{name}", "args": arguments}

    def shell(self, command):
        return {"tool": "run_shell_command", "args": {"command": command}}
