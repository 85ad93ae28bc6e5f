"""JSON-RPC on one socket, a call at a time."""

import io
import json
import os
import socket
import sys
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from .errors import InvalidError, error_for


class NotSentError(ConnectionError):
    """The connection was gone before the service had the whole request, so it did not act on it."""


def _as_json(value: object) -> object:
    if isinstance(value, datetime):
        if value.utcoffset() is None:
            raise ValueError("a datetime has no time zone")
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{type(value).__name__} is not JSON")


def encode(method: str, params: Mapping[str, object]) -> bytes:
    # One call is in flight at a time, and an interrupted connection is dropped, so one id is enough.
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    try:
        return json.dumps(request, default=_as_json, allow_nan=False, ensure_ascii=False).encode() + b"\n"
    except (TypeError, ValueError) as error:
        raise InvalidError(f"The parameters cannot be sent: {error}.") from None


class Connection:
    def __init__(self, address: str, timeout: float | None) -> None:
        self.process = os.getpid()
        self._stream: io.RawIOBase
        if sys.platform == "win32":
            self._stream = io.FileIO(address, "r+")
        else:
            # The stream keeps the descriptor open after the socket object is closed.
            with socket.socket(socket.AF_UNIX) as unix:
                unix.settimeout(timeout)
                unix.connect(address)
                self._stream = unix.makefile("rwb", buffering=0)
        self._lines = io.BufferedReader(self._stream)

    def close(self) -> None:
        # Not through the reader: after a fork, its lock may be held by a thread that is gone.
        with suppress(OSError):
            self._stream.close()

    def exchange(self, request: bytes) -> Any:
        self._send(request)
        parts: list[str] = []
        while (line := self._read_line()).endswith(b"\n"):
            reply = json.loads(line)
            if error := reply.get("error"):
                raise error_for(error["message"], error.get("data", {}))
            if reply.get("method") == "part":
                parts.append(reply["params"]["content"])
            elif "result" in reply:
                # The reply to a streamed export has no content of its own.
                return reply["result"] | {"content": "".join(parts)} if parts else reply["result"]
        raise ConnectionResetError("the service closed the connection")

    def _read_line(self) -> bytes:
        try:
            return self._lines.readline()
        except ConnectionResetError as error:
            # Linux resets a local socket only if its peer left data unread.
            if sys.platform == "linux":
                raise NotSentError(error.strerror) from error
            raise

    def _send(self, request: bytes) -> None:
        rest = memoryview(request)
        try:
            while rest:
                rest = rest[self._stream.write(rest) or 0 :]
        except TimeoutError:
            raise
        except OSError as error:
            raise NotSentError(error.strerror) from error
