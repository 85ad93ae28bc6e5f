"""Memories that are addressed by their `key`, as the adapters' files and items are."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from ._client import LARGEST_PAGE, Client, given
from .errors import ConflictError, HeldError, NotFoundError, RefusedError, require_stored
from .types import Filter, Memory, Time, Written

_SHARED = "What is shared by everyone cannot be moved or erased on a connection that is bound to one person."
_TRIES_AGAINST_OTHER_WRITERS = 10

_T = TypeVar("_T")


def despite_other_writers(attempt: Callable[[], _T]) -> _T:
    """Repeats a read and its change when the memory was changed or erased between the two.

    A job that the owner cancelled is a conflict too, but is not begun again.
    """
    for _ in range(_TRIES_AGAINST_OTHER_WRITERS - 1):
        try:
            return attempt()
        except (ConflictError, NotFoundError) as error:
            if error.key == "cancelled":
                raise
    return attempt()


class KeyedMemories:
    def __init__(self, client: Client, category: str | None) -> None:
        self._client, self._category = client, category

    def find(self, key: str) -> Memory | None:
        return next(self._matching({"key": key}), None)

    def under(self, prefix: str) -> Iterator[Memory]:
        """Oldest first."""
        return self._matching({"key_prefix": prefix})

    def is_paused(self) -> bool:
        """A list is empty during a pause, and does not say why."""
        return self._client.recall("")["paused"]

    def is_anothers(self, memory: Memory) -> bool:
        return memory["author"] != self._client.welcome().get("agent")

    def create(self, key: str, text: str, tags: Sequence[str], expires_at: Time | None = None) -> None:
        """Supersedes what has that key. If that is this agent's own text, it just takes the date, or none."""
        fields = given(key=key, tags=tags, expires_at=expires_at, category=self._category)
        written = require_stored(self._client.write(text, **fields))
        if written["outcome"] == "stored":
            return
        try:
            twin = self._client.get(written["id"])
        except NotFoundError:
            raise _withheld(written) from None
        # The gate takes a change of case or spacing for a repeat.
        self._correct(twin, given(text=text, tags=tags, expires_at=expires_at))

    def change(
        self, memory: Memory, key: str, text: str, tags: Sequence[str], expires_at: Time | None = None
    ) -> None:
        """Makes a new revision, so that the owner sees one history and erasing it leaves nothing."""
        if not self._is_shared(memory):
            self._correct(memory, given(key=key, text=text, tags=tags, expires_at=expires_at))
        elif key != memory["key"]:
            raise RefusedError(_SHARED)
        else:
            # Everyone reads this one. What is learnt about one person goes into a copy of their own.
            self.create(key, text, tags, expires_at)

    def erase(self, memories: Sequence[Memory]) -> None:
        if any(map(self._is_shared, memories)):
            raise RefusedError(_SHARED)
        ids, held = [memory["id"] for memory in memories], 0
        for start in range(0, len(ids), LARGEST_PAGE):
            held += len(self._client.erase(*ids[start : start + LARGEST_PAGE], with_replaced=True)["held"])
        if held:
            raise HeldError(
                f"{held} of {len(ids)} not erased: only the owner may erase what they confirmed or another "
                "agent wrote. The request is held for their review, and meanwhile hides it from this agent."
            )

    def _correct(self, memory: Memory, fields: dict[str, Any]) -> None:
        if all(memory.get(name) == value for name, value in fields.items()):
            return
        written = require_stored(self._client.correct(memory["id"], memory["revision"], **fields))
        if written["id"] != memory["id"]:
            raise _withheld(written)

    def _is_own(self, memory: Memory) -> bool:
        return bool(memory["subjects"]) == (self._client.subject is not None)

    def _is_shared(self, memory: Memory) -> bool:
        return self._client.subject is not None and not memory["subjects"]

    def _matching(self, where: Filter) -> Iterator[Memory]:
        """A key is unique for each person. Where it repeats, the one about this connection's person wins."""
        where |= {"state": "active", "paused": False}
        seen: set[str] = set()
        others: dict[str, Memory] = {}
        for memory in self._client.memories(where, sort="oldest"):
            if not self._is_own(memory):
                others[memory["key"]] = memory
            elif memory["key"] not in seen:
                seen.add(memory["key"])
                yield memory
        yield from (memory for key, memory in others.items() if key not in seen)


def _withheld(written: Written) -> HeldError:
    message = "The same text is already there, but withheld from this agent until the owner releases it."
    return HeldError(message, written["reasons"])
