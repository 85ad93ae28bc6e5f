"""The shapes of parameters and replies. Replies are plain dictionaries, and may gain fields."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NotRequired, Required, TypedDict

Kind = Literal["semantic", "episodic", "procedural"]
State = Literal["active", "pending", "archived", "superseded", "expired"]
SourceType = Literal["inferred", "user", "record", "import", "summary", "external"]
# `unused` and `outside` are a source's lifetime, and erase nothing. Each use starts `unused` anew.
Expiry = Literal["unused", "outside", "chosen", "retention"]
Withheld = Literal[
    "grant",
    "all_paused",
    "paused",
    "pending",
    "archived",
    "superseded",
    "expired",
    "restricted",
    "forgotten",
    "budget",
]
Outcome = Literal["stored", "duplicate", "held", "refused"]
Sort = Literal["newest", "oldest", "ending_soonest", "recently_changed", "relevance"]
# RFC 3339, or a datetime with a time zone. Replies always have the text.
Time = str | datetime


class ExternalPerson(TypedDict):
    external_id: str
    name: NotRequired[str]


class Person(TypedDict):
    id: str
    name: NotRequired[str]
    external_id: NotRequired[str]


PersonRef = str | ExternalPerson | Person


class Source(TypedDict):
    type: SourceType
    ref: NotRequired[str]


class WriteFields(TypedDict, total=False):
    project: str
    kind: Kind
    source: Source
    category: str
    tags: Sequence[str]
    key: str
    subjects: Sequence[PersonRef]
    purpose: str
    confidence: float
    importance: float
    session: str
    observed_at: Time
    valid_until: Time
    expires_at: Time
    derived_from: Sequence[str]
    supersedes: str
    idempotency_key: str


class Write(WriteFields, total=False):
    text: Required[str]


class Correction(TypedDict, total=False):
    """A field that is left out stays as it is; `None` clears it."""

    text: str
    kind: Kind
    source: Source
    tags: Sequence[str]
    subjects: Sequence[PersonRef]
    category: str | None
    key: str | None
    purpose: str | None
    confidence: float | None
    importance: float | None
    observed_at: Time | None
    valid_until: Time | None
    expires_at: Time | None


class Filter(TypedDict, total=False):
    state: State
    served: bool
    paused: bool
    pinned: bool
    confirmed: bool
    kind: Kind
    source_type: SourceType
    source_ref: str
    source_origin: str
    agent: str
    session: str
    category: str
    tag: str
    key: str
    key_prefix: str
    batch: str
    purpose: str
    subject: PersonRef
    created_after: Time
    created_before: Time
    expires_after: Time
    expires_before: Time
    review_before: Time
    used_after: Time
    as_of: Time


class Welcome(TypedDict):
    protocol: int
    role: Literal["agent", "auditor", "owner"]
    project: NotRequired[str]
    agent: NotRequired[str]


class Reason(TypedDict):
    code: str
    message: str
    rule: NotRequired[str]
    field: NotRequired[str]


class Written(TypedDict):
    outcome: Outcome
    reasons: list[Reason]
    id: NotRequired[str]
    review: NotRequired[str]
    undo: NotRequired[str]


class _MemoryFields(TypedDict):
    id: str
    project: str
    kind: Kind
    state: State
    paused: bool
    pinned: bool
    revision: int
    source: Source
    author: str
    confirmed: bool
    trust: int
    tags: list[str]
    subjects: list[Person]
    created_at: str
    updated_at: str
    review_at: str
    overdue: bool
    derived_from: list[str]
    author_name: NotRequired[str]
    session: NotRequired[str]
    confidence: NotRequired[float]
    importance: NotRequired[float]
    category: NotRequired[str]
    key: NotRequired[str]
    purpose: NotRequired[str]
    observed_at: NotRequired[str]
    valid_until: NotRequired[str]
    expires_at: NotRequired[str]
    expiry: NotRequired[Expiry]
    chosen_expiry: NotRequired[str]
    purge_at: NotRequired[str]
    withheld: NotRequired[Withheld]


class Memory(_MemoryFields):
    text: str


class RecalledMemory(_MemoryFields, total=False):
    """A long one has an `excerpt` in place of its `text`."""

    text: str
    excerpt: str
    details: int
    disputed_by: list[str]


class Recalled(TypedDict):
    items: list[RecalledMemory]
    omitted: int
    paused: bool
    block: str
    notice: NotRequired[str]


class Erased(TypedDict):
    erased: int
    ids: list[str]
    held: list[str]
    not_found: list[str]
    preview: NotRequired[str]


class Cluster(TypedDict):
    memories: list[Memory]
    proposal: str


class Session(TypedDict):
    id: str
    name: str
    project: str
    agent: str
    started_at: str
    active_at: str
    expires_at: str
    open_approvals: int
    checkpoints: int
    agent_name: NotRequired[str]
    subject: NotRequired[Person]
    closed_at: NotRequired[str]


class SessionEntry(TypedDict):
    id: str
    at: str
    text: str


class SessionState(TypedDict):
    paused: bool
    steps: list[SessionEntry]
    notes: list[SessionEntry]
    approvals: list[SessionEntry]
    session: NotRequired[Session]
    summary: NotRequired[str]


class SessionChange(TypedDict, total=False):
    step: str
    note: str
    summary: str
    approval: str
    resolve: str


class Compacted(TypedDict):
    summary: Written
    results: list[Written]
