"""A connection that is shared by threads and outlives the service's restarts."""

import os
import time
import uuid
from collections.abc import Callable, Mapping
from typing import Any

from ._connection import Connection, NotSentError, encode
from ._locks import ProcessLock
from ._protocol import QUERIES
from .errors import MempaneError, UnavailableError
from .types import Welcome

# Seconds to wait before each try.
_TRIES = (0, 0, 0.1, 0.5)

# What may be sent again when it is unknown whether the first one took effect.
_REPEATABLE = QUERIES | {
    "checkpoint.delete",
    "checkpoint.put",
    "memory.write",
    "memory.write_many",
    "service.status",
    "session.close",
    "session.erase",
}


def _keyed(write: Mapping[str, Any]) -> dict[str, Any]:
    return {**write, "idempotency_key": write.get("idempotency_key") or uuid.uuid4().hex}


def _with_idempotency_keys(method: str, params: Mapping[str, Any]) -> Mapping[str, Any]:
    if method == "memory.write":
        return _keyed(params)
    if method == "memory.write_many" and "items" in params:
        return {**params, "items": [_keyed(item) for item in params["items"]]}
    return params


class Link:
    def __init__(self, locate: Callable[[], str], hello: Mapping[str, object], timeout: float | None) -> None:
        self._locate, self._hello, self._timeout = locate, encode("hello", hello), timeout
        self._lock = ProcessLock()
        self._connection: Connection | None = None
        self._welcome: Welcome | None = None

    def welcome(self) -> Welcome:
        if self._welcome is None:
            self.call("service.status", {})
        assert self._welcome is not None
        return self._welcome

    def close(self) -> None:
        with self._lock:
            self._drop()

    def call(self, method: str, params: Mapping[str, Any]) -> Any:
        request = encode(method, _with_idempotency_keys(method, params))
        with self._lock:
            for pause in _TRIES:
                if pause:
                    time.sleep(pause)
                connection = None
                try:
                    connection = self._connected()
                    return connection.exchange(request)
                except MempaneError:
                    raise
                except OSError as error:
                    self._drop()
                    failure = error
                except BaseException:
                    # Such as Ctrl-C: the reply that is still due must not answer the next call.
                    self._drop()
                    raise
                was_sent = connection is not None and not isinstance(failure, NotSentError)
                if isinstance(failure, TimeoutError) or (was_sent and method not in _REPEATABLE):
                    raise UnavailableError(
                        f"The service did not answer `{method}`, which may or may not have taken effect."
                    ) from failure
        raise UnavailableError(f"The connection to the service keeps failing: {failure}.") from failure

    def _connected(self) -> Connection:
        if self._connection is not None and self._connection.process != os.getpid():
            # After a fork, parent and child would read each other's replies.
            self._drop()
        if self._connection is None:
            connection = Connection(self._locate(), self._timeout)
            try:
                self._welcome = connection.exchange(self._hello)
            except BaseException:
                connection.close()
                raise
            self._connection = connection
        return self._connection

    def _drop(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None
