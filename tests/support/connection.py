import itertools
import json
import socket
from contextlib import contextmanager

import pytest

from .waiting import PATIENCE


class RpcError(Exception):
    def __init__(self, error):
        self.code, self.message = error["data"]["code"], error["message"]
        self.typed = error["data"] | {"message": self.message}
        super().__init__(f"{self.code}: {self.message}")


@contextmanager
def fails(code, naming="", key=None):
    """Expects an error with this `data.code` and `data.key`, and with `naming` in its message."""
    with pytest.raises(RpcError) as raised:
        yield raised
    assert raised.value.code == code, raised.value.message
    assert naming in raised.value.message
    assert key is None or raised.value.typed["key"] == key


class Connection:
    """A client of the socket. After `hello`, `id` is the agent's id or `owner`."""

    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(path)
        self.socket.settimeout(PATIENCE)
        self._lines = self.socket.makefile("rb")
        self._ids = itertools.count(1)
        self._events = []
        self.parts = []
        self.id = self.token = self.welcome = None

    def hello(self, token, **params):
        self.welcome = self.call("hello", token=token, **params)
        self.id, self.token = self.welcome.get("agent", "owner"), token
        return self

    def close(self):
        self._lines.close()
        self.socket.close()

    def send(self, method, /, **params):
        """Sends without waiting, and returns the request's id."""
        request = {"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}
        self.socket.sendall(json.dumps(request).encode() + b"\n")
        return request["id"]

    def receive(self):
        """The next reply as a whole. Events on the way are kept for `events`, and parts in `parts`."""
        while line := self._lines.readline():
            message = json.loads(line)
            if "method" not in message:
                return message
            if message["method"] == "part":
                self.parts.append(message["params"]["content"])
            else:
                self._events.append(message["params"])
        raise ConnectionError("the service closed the connection")

    def result(self):
        reply = self.receive()
        if "error" in reply:
            raise RpcError(reply["error"])
        return reply["result"]

    def call(self, method, /, **params):
        self.send(method, **params)
        return self.result()

    def streamed(self, method, /, **params):
        """The reply to an export, with its parts joined as the `content`."""
        self.parts.clear()
        reply = self.call(method, stream=True, **params)
        assert reply["content"] == ""
        return reply | {"content": "".join(self.parts)}

    def events(self):
        """The events since the last look. The round trip makes sure that all have arrived."""
        self.call("service.status")
        events, self._events = self._events, []
        return events

    def pages(self, method, /, **params):
        """The items of every page."""
        page = self.call(method, limit=1000, **params)
        items = page["items"]
        while page.get("cursor"):
            page = self.call(method, limit=1000, cursor=page["cursor"], **params)
            items += page["items"]
        return items

    def write(self, text, **fields):
        return self.call("memory.write", text=text, **fields)

    def store(self, text, **fields):
        """Writes what must be stored, and returns its id."""
        written = self.write(text, **fields)
        assert written["outcome"] == "stored", written
        return written["id"]

    def store_many(self, items, **params):
        """Like `store`, for any number of texts or whole items."""
        items = [{"text": item} if isinstance(item, str) else item for item in items]
        results = []
        for start in range(0, len(items), 1000):
            results += self.call("memory.write_many", items=items[start : start + 1000], **params)["results"]
        assert [result for result in results if result["outcome"] != "stored"] == []
        return [result["id"] for result in results]

    def get(self, memory):
        return self.call("memory.get", id=memory)

    def correct(self, memory, **fields):
        """Corrects the current revision."""
        return self.call("memory.correct", id=memory, revision=self.get(memory)["revision"], **fields)

    def listed(self, **params):
        """The ids from `memory.list`."""
        return [memory["id"] for memory in self.pages("memory.list", **params)]

    def recalled(self, query, **params):
        """The ids from `memory.recall`."""
        return [memory["id"] for memory in self.call("memory.recall", query=query, **params)["items"]]

    def delivered(self, **params):
        """The ids from `hook.deliver`."""
        return [edition.partition("@")[0] for edition in self.call("hook.deliver", **params)["given"]]

    def texts(self, **params):
        """The texts from `memory.list`, in alphabetical order."""
        return sorted(memory["text"] for memory in self.pages("memory.list", **params))

    def undo(self, reply):
        """Takes back the change that gave this reply."""
        return self.call("change.undo", id=reply["undo"])

    def move(self, *ids, to):
        return self.call("memory.move", ids=ids, to=to)

    def merge(self, gone, into, **params):
        return self.call("project.merge", into=into, **{"from": gone}, **params)

    def decide(self, review, decision, **params):
        return self.call("review.decide", ids=[review], decision=decision, **params)
