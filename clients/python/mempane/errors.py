"""One exception for each error code, and for the outcomes that an adapter cannot pass on as a value."""

from collections.abc import Mapping, Sequence
from typing import Any

from .types import Arg, Reason, Written


class MempaneError(Exception):
    """`code` is the service's `data.code`. One that this package does not know is raised as this class.

    `key` and `arguments` are its `data.key` and `data.args`. An error of this package's own has neither.
    """

    code = "unknown"

    def __init__(
        self, *message: object, key: str | None = None, arguments: Mapping[str, Arg] | None = None
    ) -> None:
        super().__init__(*message)
        self.key = key
        self.arguments = dict(arguments or {})


class InvalidError(MempaneError):
    code = "invalid"


class UnauthenticatedError(MempaneError):
    code = "unauthenticated"


class DeniedError(MempaneError):
    code = "denied"


class NotFoundError(MempaneError):
    """It does not exist, or lies outside the grant."""

    code = "not_found"


class ConflictError(MempaneError):
    code = "conflict"


class TooLargeError(MempaneError):
    code = "too_large"


class RateLimitedError(MempaneError):
    code = "rate_limited"


class LockedError(MempaneError):
    code = "locked"


class StorageError(MempaneError):
    code = "storage"


class UnavailableError(MempaneError):
    """The service cannot be started or reached, or gave no reply."""

    code = "unavailable"


class PausedError(MempaneError):
    """Nothing is served while memory is paused, which is not the same as there being nothing."""

    code = "paused"


class NotStoredError(MempaneError):
    """The gate did not let a change take effect."""

    def __init__(self, message: str, reasons: Sequence[Reason] = (), review: str | None = None) -> None:
        super().__init__(message)
        self.reasons = list(reasons)
        self.review = review


class HeldError(NotStoredError):
    """It waits for the owner."""

    code = "held"


class RefusedError(NotStoredError):
    code = "refused"


_BY_CODE = {kind.code: kind for kind in MempaneError.__subclasses__()}


def error_for(message: str, data: Mapping[str, Any]) -> MempaneError:
    code = data.get("code", MempaneError.code)
    error = _BY_CODE.get(code, MempaneError)(message, key=data.get("key"), arguments=data.get("args"))
    error.code = code
    return error


def require_stored(written: Written) -> Written:
    """Raises unless the write is stored, or repeats a memory that is not itself waiting for review."""
    reasons, review = written["reasons"], written.get("review")
    why = " ".join(dict.fromkeys(reason["message"] for reason in reasons))
    if written["outcome"] == "held" or review:
        raise HeldError(
            f"Held for the owner's review, and not in effect until approved. {why}", reasons, review
        )
    if written["outcome"] not in ("stored", "duplicate"):
        raise RefusedError(f"Refused, and not stored. {why}", reasons)
    return written
