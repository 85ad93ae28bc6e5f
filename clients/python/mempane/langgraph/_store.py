"""LangGraph's long-term store, with each item kept as one memory."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile
from typing import Any

from langgraph.store.base import (
    BaseStore,
    GetOp,
    Item,
    ListNamespacesOp,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
    validate_op_namespace,
)

from .._client import LARGEST_PAGE, Client
from .._keyed import KeyedMemories, despite_other_writers
from ..errors import NotStoredError, RefusedError
from ..types import Memory, RecalledMemory
from . import _names
from ._matching import fields_match, namespace_matches
from ._values import FIELD_TAG, from_text, to_text

_ROOT = "langgraph"
_LONGEST_QUERY_BYTES = 8 << 10
# The search's own `limit` is the budget.
_ANY_LENGTH = 1 << 30


def _item_fields(memory: Memory | RecalledMemory) -> dict[str, Any]:
    _, *namespace, key = _names.split(memory["key"])
    return {
        "namespace": tuple(namespace),
        "key": key,
        "value": from_text(memory["text"], memory["tags"]),
        "created_at": datetime.fromisoformat(memory["created_at"]),
        "updated_at": datetime.fromisoformat(memory["updated_at"]),
    }


def _outlasts(expires_at: datetime | None, old: Memory) -> bool:
    if "chosen_expiry" not in old:
        return False
    return expires_at is None or expires_at > datetime.fromisoformat(old["chosen_expiry"])


class MempaneStore(BaseStore):
    """A put or delete that the gate holds or refuses raises `NotStoredError`, after the rest of its batch.

    With `on_not_stored`, that is called instead and the graph goes on. An item lasts until it is deleted,
    unless it has a `ttl`. That and `default_ttl` are in minutes, and count from the last put.
    """

    supports_ttl = True

    def __init__(
        self,
        client: Client,
        *,
        category: str | None = None,
        default_ttl: float | None = None,
        on_not_stored: Callable[[PutOp, NotStoredError], object] | None = None,
    ) -> None:
        self._client, self._memories = client, KeyedMemories(client, category)
        self._on_not_stored = on_not_stored
        self.ttl_config = {"default_ttl": default_ttl, "refresh_on_read": False}

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        """As in LangGraph's own stores, reads see the state before the batch, and an item's last put wins."""
        ops = list(ops)
        for op in ops:
            validate_op_namespace(op)
        results = [self._read(op) for op in ops]
        failures = []
        for put in {(op.namespace, op.key): op for op in ops if isinstance(op, PutOp)}.values():
            try:
                self._put(put)
            except NotStoredError as error:
                if self._on_not_stored is None:
                    failures.append(error)
                else:
                    self._on_not_stored(put, error)
        if failures:
            raise failures[0]
        return results

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, list(ops))

    def _read(self, op: Op) -> Result:
        match op:
            case GetOp():
                memory = self._memories.find(_names.join(_ROOT, *op.namespace, op.key))
                return Item(**_item_fields(memory)) if memory else None
            case SearchOp():
                return self._search(op)
            case ListNamespacesOp():
                return self._namespaces(op)
            case PutOp():
                return None
        raise ValueError(f"Unknown operation: {type(op).__name__}")

    def _search(self, op: SearchOp) -> list[SearchItem]:
        prefix, end = _names.prefix(_ROOT, *op.namespace_prefix), op.offset + op.limit
        found = self._recalled(op.query, prefix, end) if op.query else self._memories.under(prefix)
        items = (SearchItem(**_item_fields(memory)) for memory in found)
        return list(
            islice((item for item in items if fields_match(item.value, op.filter or {})), op.offset, end)
        )

    def _recalled(self, query: str, prefix: str, limit: int) -> Iterator[Memory | RecalledMemory]:
        """Best first. It asks for more only as needed, since whatever is served counts as used."""
        project, seen = self._client.welcome().get("project"), set()
        # Graphs search with the user's whole message, which may be a pasted document.
        query = query.encode(errors="ignore")[:_LONGEST_QUERY_BYTES].decode(errors="ignore")
        while True:
            limit = min(limit, LARGEST_PAGE)
            recalled = self._client.recall(query, {"key_prefix": prefix}, limit=limit, max_tokens=_ANY_LENGTH)
            for memory in recalled["items"]:
                # Recall adds the Personal project, which `get` and `put` do not reach.
                if memory["project"] == project and memory["key"] not in seen:
                    seen.add(memory["key"])
                    yield memory if "text" in memory else self._client.get(memory["id"])
            if not recalled["omitted"] or limit == LARGEST_PAGE:
                return
            limit *= 4

    def _namespaces(self, op: ListNamespacesOp) -> list[tuple[str, ...]]:
        conditions = op.match_conditions or ()
        start = next((condition.path for condition in conditions if condition.match_type == "prefix"), ())
        memories = self._memories.under(_names.prefix(_ROOT, *takewhile(lambda label: label != "*", start)))
        namespaces = {
            namespace[: op.max_depth]
            for namespace in {tuple(_names.split(memory["key"])[1:-1]) for memory in memories}
            if all(namespace_matches(namespace, condition) for condition in conditions)
        }
        return sorted(namespaces)[op.offset : op.offset + op.limit]

    def _put(self, op: PutOp) -> None:
        despite_other_writers(lambda: self._put_once(op))

    def _put_once(self, op: PutOp) -> None:
        key = _names.join(_ROOT, *op.namespace, op.key)
        old = self._memories.find(key)
        if op.value is None:
            if old is not None:
                self._memories.erase([old])
            elif self._memories.is_paused():
                raise RefusedError("Memory is paused, so nothing was deleted.")
            return
        text, tags = to_text(op.value)
        expires_at = None if op.ttl is None else datetime.now(UTC) + timedelta(minutes=op.ttl)
        if old is None:
            self._memories.create(key, text, tags, expires_at)
            return
        tags += [tag for tag in old["tags"] if not tag.startswith(FIELD_TAG)]
        # An edit can only bring a date forward, and only of the agent's own memory. A write sets its own.
        is_later = _outlasts(expires_at, old)
        needs_own = self._memories.is_anothers(old) and (is_later or expires_at is not None)
        if not needs_own:
            self._memories.change(old, key, text, tags, expires_at)
        if needs_own or is_later:
            self._memories.create(key, text, tags, expires_at)
