"""A bare MCP client on stdio, for tests that need the exact replies."""

import itertools
import json
import subprocess
import threading
from contextlib import closing

from .installation import EXECUTABLE
from .waiting import PATIENCE


def text_of(result):
    return "\n".join(block["text"] for block in result["content"])


class Server:
    """A server's process. Every line on its stdout must be JSON-RPC."""

    def __init__(self, command, env, cwd):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self.process = subprocess.Popen(command, env=env, cwd=cwd, encoding="utf-8", **pipes)
        self._ids, self._log = itertools.count(1), []
        self._logger = threading.Thread(target=lambda: self._log.extend(self.process.stderr), daemon=True)
        self._logger.start()

    def initialize(self, version="2025-06-18"):
        client = {"name": "tests", "version": "1"}
        self.welcome = self.request("initialize", protocolVersion=version, capabilities={}, clientInfo=client)
        self.send(method="notifications/initialized")
        return self

    def send(self, **message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.process.stdin, flush=True)

    def receive(self):
        watchdog = threading.Timer(PATIENCE, self.process.kill)
        watchdog.start()
        line = self.process.stdout.readline()
        watchdog.cancel()
        assert line, self.close()
        message = json.loads(line)
        assert message["jsonrpc"] == "2.0"
        return message

    def request(self, method, /, **params):
        self.send(id=next(self._ids), method=method, params=params)
        reply = self.receive()
        assert "result" in reply, reply
        return reply["result"]

    def tools(self):
        return {tool["name"]: tool for tool in self.request("tools/list")["tools"]}

    def call(self, tool, /, **arguments):
        return {"isError": False} | self.request("tools/call", name=tool, arguments=arguments)

    def says(self, tool, /, **arguments):
        """The text of a call that must succeed."""
        result = self.call(tool, **arguments)
        assert not result["isError"], text_of(result)
        return text_of(result)

    def objects(self, tool, /, **arguments):
        """The text of a call that must be a tool error."""
        result = self.call(tool, **arguments)
        assert result["isError"], text_of(result)
        return text_of(result)

    def close(self):
        """Closes stdin, waits for the exit, and returns what went to stderr."""
        self.process.stdin.close()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
        self._logger.join()
        self.process.stdout.close()
        self.process.stderr.close()
        return "".join(self._log)


def bridged(mempane, token, *arguments):
    """`mempane mcp` as that agent, initialised, for the length of a `with` block."""
    environment = mempane.environment({"MEMPANE_TOKEN": token})
    return closing(Server([EXECUTABLE, "mcp", *arguments], environment, mempane.user_home).initialize())
