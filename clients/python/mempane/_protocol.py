# Generated from docs/protocol.schema.json by `cargo xtask generate`. Do not edit.
# ruff: noqa: E501

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NotRequired, TypeAlias, TypedDict, Union


class ById(TypedDict):
    id: str


class ByProject(TypedDict):
    project: NotRequired[str]


class BySession(TypedDict):
    """An agent gives `session`, or leaves it to the one named in `hello`. The owner and auditors give `id`."""

    id: NotRequired[str]
    project: NotRequired[str]
    session: NotRequired[str]


class Category(TypedDict):
    name: str
    keywords: list[str]
    """A write that names no category and has one of these words is filed here."""


class Checkpoint(TypedDict):
    key: str
    data: NotRequired[str]


class CheckpointDelete(TypedDict):
    project: NotRequired[str]
    session: NotRequired[str]
    keys: Sequence[str]


class CheckpointList(TypedDict):
    """Ordered by the bytes of the key. All conditions that are given must hold."""

    project: NotRequired[str]
    session: NotRequired[str]
    keys: NotRequired[Sequence[str]]
    prefix: NotRequired[str]
    after: NotRequired[str]
    """Keys that sort after this one."""
    before: NotRequired[str]
    """Keys that sort before this one."""
    reverse: NotRequired[bool]
    limit: NotRequired[int]
    data: NotRequired[bool]
    """`false` lists the keys alone."""


class CheckpointPage(TypedDict):
    items: list[Checkpoint]
    more: bool
    """More match than the limit or 8 MiB allowed: ask again with `after`, or `before` in reverse."""
    paused: bool
    """Nothing is served. This is not the same as there being nothing."""


class CheckpointWrite(TypedDict):
    key: str
    data: str
    """Base64. The gate looks for credentials in what is readable of it."""
    keep_existing: NotRequired[bool]
    """Leaves it as it is if the key is already there."""


Condition: TypeAlias = Literal["unused", "older", "finished"]


class Counted(TypedDict):
    changed: int


class Delivered(TypedDict):
    block: str
    """Empty when there is nothing to say."""
    given: list[str]
    """The memories in it, each as `id@revision`."""
    paused: bool
    has_proposal: bool
    """With the profile: the folder seems to continue another project, and the owner has yet to say so."""


class Empty(TypedDict):
    pass


ErasureGround: TypeAlias = Literal[
    "request", "no_longer_needed", "consent_withdrawn", "objection", "unlawful", "legal_obligation", "child"
]
"""The grounds of GDPR Art. 17(1), or simply that it was asked for."""


ErrorCode: TypeAlias = Literal[
    "invalid",
    "unauthenticated",
    "denied",
    "not_found",
    "conflict",
    "too_large",
    "rate_limited",
    "locked",
    "storage",
    "unavailable",
]
"""What a client branches on."""


Expiry: TypeAlias = Literal["unused", "outside", "chosen", "retention"]
"""What ends a memory's service at its `expires_at`."""


Fate: TypeAlias = Literal["archive", "delete"]


FileKind: TypeAlias = Literal["instructions", "memory"]


class FilesCheck(TypedDict):
    """What a client's model is about to write into its own memory."""

    text: str


class Filing(TypedDict):
    id: str
    category: str


class ForgettingRule(TypedDict):
    """ "Archive *ideas* not used for *90 days*." Pinned and confirmed memories are always asked about."""

    fate: Fate
    category: NotRequired[str]
    """Without it, every category."""
    condition: Condition
    days: NotRequired[int]
    ask: NotRequired[bool]
    """Puts them in review instead of acting."""


Holder: TypeAlias = Literal["memory", "revision", "review", "session"]


class HookDeliver(TypedDict):
    """For the project of the connection's folder, and Personal. It renews the memories' service, but not their rank."""

    profile: NotRequired[bool]
    prompt: NotRequired[str]
    """Adds the few memories that bear on it."""
    typed: NotRequired[bool]
    """The client says that the user typed the prompt, and it is whole. It counts only from the client's own hook."""
    client: NotRequired[str]
    """As `mempane connect` names it. What it loads from its own files is left out."""
    given: NotRequired[Sequence[str]]
    """What earlier replies in this session had as `given`."""


class InFile(TypedDict):
    path: str
    kind: FileKind
    line: NotRequired[int]
    """Missing while it is not in the file."""
    clients: list[str]
    """They read the file themselves, whatever Mempane serves."""


KeepGround: TypeAlias = Literal[
    "legal_obligation", "legal_claims", "public_interest", "expression", "other_person"
]


class Kept(TypedDict):
    ground: KeepGround
    count: int


Keystore: TypeAlias = Literal["keyring", "file", "passphrase"]


Kind: TypeAlias = Literal["semantic", "episodic", "procedural"]


LeftOutFor: TypeAlias = Literal["rights_of_others", "trade_secret", "legal_privilege"]
"""Why something of theirs is not in their report (GDPR Art. 15(4))."""


Lifetimes = TypedDict(
    "Lifetimes",
    {
        "record": NotRequired[int],
        "user": NotRequired[int],
        "import": NotRequired[int],
        "inferred": NotRequired[int],
        "summary": NotRequired[int],
        "external": NotRequired[int],
        "event": NotRequired[int],
        "review": NotRequired[int],
        "procedure_review": NotRequired[int],
    },
)


Link: TypeAlias = Literal["tagged", "derived", "mention", "weak"]
"""How something is tied to a person."""


class MemoryExpand(TypedDict):
    """Serves the memories that a summary stands for, as far as they are still active."""

    id: str
    max_tokens: NotRequired[int]


class MemoryProfile(TypedDict):
    project: NotRequired[str]
    max_tokens: NotRequired[int]


class Mention(TypedDict):
    """A memory by its first words, for links and previews."""

    id: str
    project: str
    text: str


Outcome: TypeAlias = Literal["stored", "duplicate", "held", "refused"]


class Outdated(TypedDict):
    id: str
    by: str
    """The memory that holds now."""


class Person(TypedDict):
    id: str
    name: NotRequired[str]
    external_id: NotRequired[str]


Product: TypeAlias = Literal["chatgpt", "claude", "gemini", "copilot"]
"""One that keeps memories where Mempane cannot reach them."""


ReasonCode: TypeAlias = Literal[
    "paused",
    "secret",
    "identifier",
    "restricted",
    "blocked",
    "external",
    "rejected_before",
    "behaviour",
    "suspicious",
    "sensitive",
    "third_party",
    "conflict",
    "review_all",
    "forget",
    "source_changed",
    "due",
    "denied",
    "not_found",
    "invalid",
]


class Receipt(TypedDict):
    """Ids, counts and codes: no personal data."""

    id: str
    request: NotRequired[str]
    received_at: NotRequired[str]
    erased_at: str
    completed_at: str
    ground: ErasureGround
    stores_searched: list[str]
    personal_left_out: NotRequired[bool]
    """It answers a firm's request, which did not reach the project Personal."""
    memories: int
    revisions: int
    review_items: int
    sessions: int
    backups_scrubbed: int
    kept: list[Kept]
    remaining: int
    """Places that the check afterwards found the name in: what was kept, a namesake, a project's settings."""
    undecided: NotRequired[int]
    """Possible matches that nobody ruled on. They are still stored."""
    transcripts: NotRequired[int]
    """The connected clients' transcripts that named them at the time."""
    projects: NotRequired[list[str]]
    """The ids of those that had anything about them."""
    recipients: list[str]
    """The agents that were given any of it, to be notified."""
    exports: list[str]
    """When copies left the app."""
    imports: list[str]
    """The imports whose files may still hold it."""
    audit_seq: int
    """Its place in the audit chain."""
    audit_digest: NotRequired[str]
    """The chain's digest there."""
    seal: str
    """Only the store that issued it can check this."""
    signature: NotRequired[str]
    """The computer's, which any other can check."""


RecordData: TypeAlias = Literal["postal_address", "phone", "email", "birth_date"]
"""Data that belongs in a system of record, such as a CRM."""


Role: TypeAlias = Literal["agent", "auditor", "owner"]


Rule: TypeAlias = Literal[
    "all_paused",
    "project_paused",
    "agent_paused",
    "incognito",
    "token",
    "password",
    "private_key",
    "url_credentials",
    "encoded_secret",
    "card",
    "bank_account",
    "government_id",
    "criminal_record",
    "immigration",
    "person_restricted",
    "blocked_word",
    "blocked_source",
    "policy_word",
    "policy_source",
    "policy_sensitive",
    "record_data",
    "external_long",
    "external_reference",
    "external_raw",
    "external_procedure",
    "rejected_before",
    "erased_person",
    "procedure",
    "instruction",
    "quote_not_typed",
    "quote_differs",
    "outside_order",
    "outside_language",
    "outside_preference",
    "may_be_rule",
    "override",
    "exfiltration",
    "secrecy",
    "authority",
    "trigger",
    "remote_code",
    "package_source",
    "wider_access",
    "harmful",
    "self_preserving",
    "role_marker",
    "hidden_text",
    "health",
    "religion",
    "politics",
    "ethnicity",
    "union",
    "sexuality",
    "names_erased",
    "third_party",
    "less_trusted",
    "confirmed",
    "owner_marked",
    "changes_rule",
    "changes_file",
    "ends_others",
    "for_everyone",
    "contradicts",
    "same_key",
    "near_duplicate",
    "review_all",
    "tidied",
    "held_before",
    "forget",
    "source_changed",
    "back_in_file",
    "overdue",
    "expiring",
    "about_others",
    "unused",
    "rule_archives",
    "rule_deletes",
    "summary",
    "over_lifetime",
]
"""Which check objected: finer than the code, for translating the message."""


SensitiveCategory: TypeAlias = Literal["health", "religion", "politics", "ethnicity", "union", "sexuality"]


class Session(TypedDict):
    id: str
    name: str
    project: str
    agent: str
    agent_name: NotRequired[str]
    subject: NotRequired[Person]
    started_at: str
    active_at: str
    closed_at: NotRequired[str]
    expires_at: str
    open_approvals: int
    checkpoints: int


class SessionEntry(TypedDict):
    id: str
    at: str
    text: str


class SessionList(TypedDict):
    project: NotRequired[str]
    limit: NotRequired[int]
    cursor: NotRequired[str]


class SessionPage(TypedDict):
    items: list[Session]
    """The last active first."""
    total: int
    cursor: NotRequired[str]


class SessionState(TypedDict):
    """`audit.list` with the session's id gives what it read and wrote."""

    session: NotRequired[Session]
    """Missing if nothing is stored under that name."""
    paused: bool
    summary: NotRequired[str]
    steps: list[SessionEntry]
    notes: list[SessionEntry]
    approvals: list[SessionEntry]


class SessionUpdate(TypedDict):
    """All of it is stored, or none. It is never held. Writing to a closed session opens it again."""

    project: NotRequired[str]
    session: NotRequired[str]
    step: NotRequired[str]
    """A step that is done."""
    note: NotRequired[str]
    summary: NotRequired[str]
    """Replaces the rolling summary."""
    approval: NotRequired[str]
    """Something that now waits for a person's approval."""
    resolve: NotRequired[str]
    """The id or text of an approval that is no longer open."""


Sort: TypeAlias = Literal["oldest", "recently_changed", "newest", "ending_soonest", "relevance"]


SourceType: TypeAlias = Literal["inferred", "user", "record", "import", "summary", "external"]


class Span(TypedDict):
    """Counted in Unicode code points; `end` is not included."""

    start: int
    end: int


State: TypeAlias = Literal["active", "pending", "archived", "superseded", "expired"]


class Status(TypedDict):
    socket: str
    pid: int
    version: str
    keystore: Keystore
    home: str
    """The data folder."""
    paused: bool
    """All memory is paused."""


class Summary(TypedDict):
    text: str
    of: Sequence[str]
    """The memories that it stands for."""


class SummaryClusters(TypedDict):
    project: NotRequired[str]
    limit: NotRequired[int]


class TidyPropose(TypedDict):
    """Up to 200 in all. They pass the gate, and wait in review as one `batch`."""

    project: NotRequired[str]
    categories: NotRequired[Sequence[Filing]]
    outdated: NotRequired[Sequence[Outdated]]
    summaries: NotRequired[Sequence[Summary]]


class Transcript(TypedDict):
    path: str
    client: str
    open: bool
    """Its session may still be running, so it is not deleted."""


class Welcome(TypedDict):
    protocol: int
    role: Role
    project: NotRequired[str]
    """The project that calls use when they name none."""
    agent: NotRequired[str]
    connection: NotRequired[int]
    """Tells this connection's jobs from others in `job.list`."""


Whose: TypeAlias = Literal["somebody_elses", "undecided", "theirs"]
"""Whose a trace is. What is undecided is neither disclosed nor erased, and is withheld during a restriction."""


Withheld: TypeAlias = Literal[
    "grant",
    "paused",
    "pending",
    "archived",
    "superseded",
    "expired",
    "restricted",
    "all_paused",
    "policy",
    "unapproved",
    "forgotten",
    "budget",
    "sensitive",
]
"""Why an agent is not given a memory."""


Time: TypeAlias = str | datetime
"""RFC 3339, or a datetime with a time zone."""


class ExternalPerson(TypedDict):
    external_id: str
    name: NotRequired[str]


class SessionChange(TypedDict):
    """All of it is stored, or none. It is never held. Writing to a closed session opens it again."""

    step: NotRequired[str]
    """A step that is done."""
    note: NotRequired[str]
    summary: NotRequired[str]
    """Replaces the rolling summary."""
    approval: NotRequired[str]
    """Something that now waits for a person's approval."""
    resolve: NotRequired[str]
    """The id or text of an approval that is no longer open."""


class CheckpointPut(TypedDict):
    """One transaction."""

    project: NotRequired[str]
    session: NotRequired[str]
    items: Sequence[CheckpointWrite]


class ErasureDetails(TypedDict):
    selected: list[Mention]
    """The first 20 that were asked for."""
    derived: list[Mention]
    """The first 20 that go because they derive from those."""
    derived_count: int
    replaced_count: int
    """In `memory.erase`: how many more memories `with_replaced` selects."""
    revisions: int
    review_items: int


class FileChange(TypedDict):
    path: str
    kind: FileKind
    line: int
    """In the file as it was."""
    removed: list[str]
    added: list[str]


class FirmRules(TypedDict):
    """What of the policy holds in one project, besides the project's own rules."""

    blocked_words: list[str]
    blocked_sources: list[str]
    blocked_sensitive: list[SensitiveCategory]
    retention_days: NotRequired[int]
    purposes: NotRequired[list[str]]


PersonRef: TypeAlias = str | Person | ExternalPerson
"""A person: an id or an unambiguous name, or the id that a business system knows them by."""


class Rules(TypedDict):
    """What the gate applies in one project."""

    lifetimes: NotRequired[Lifetimes]
    retention_days: NotRequired[int]
    """Every memory is erased this long after it was written."""
    allowed_sensitive: NotRequired[list[SensitiveCategory]]
    blocked_words: NotRequired[list[str]]
    blocked_sources: NotRequired[list[str]]
    """Hosts (with their subdomains) or the start of a reference."""
    record_data: NotRequired[list[RecordData]]
    review_all: NotRequired[bool]
    categories: NotRequired[list[Category]]
    forgetting: NotRequired[list[ForgettingRule]]
    finished: NotRequired[bool]
    """The work is done: rules with the condition `finished` apply."""


class Source(TypedDict):
    type: SourceType
    ref: NotRequired[str]


class Trace(TypedDict):
    id: str
    """A memory's, a review item's or a session's id; for a revision, `memory@revision`."""
    holder: Holder
    link: Link
    project: str
    whose: Whose
    ruled: NotRequired[bool]
    """True if the officer said so, and false if it follows a ruling on what it is built on."""
    left_out: NotRequired[LeftOutFor]
    notes: NotRequired[list[str]]
    """For a session: its notes that are found, or all if it is `whole`, so that they can be read before a ruling."""
    whole: NotRequired[bool]
    """For a session: it is bound to them or named after them. Of any other, only what names them counts."""
    text: str
    """Its first words, or a session's name."""
    state: NotRequired[State]
    parent: NotRequired[str]
    """The memory that it derives from or belongs to, for drawing a tree."""
    shared_with: list[Person]
    ambiguous: NotRequired[bool]
    """For the owner: an untagged mention, while somebody else on record has the same name."""
    kept: NotRequired[bool]
    """An earlier erasure kept it for a duty. It is undecided without a ruling, so that it is not erased unseen."""


class RecalledMemory(TypedDict):
    id: str
    project: str
    text: NotRequired[str]
    """Left out only by recall, when it serves an `excerpt` instead."""
    excerpt: NotRequired[str]
    kind: Kind
    state: State
    paused: bool
    pinned: bool
    rule: NotRequired[bool]
    """A standing order of the user's, which the profile has in a block of its own. Any other memory is a note."""
    file: NotRequired[InFile]
    """For the owner and auditors: the managed file that is its home."""
    product: NotRequired[Product]
    """For the owner and auditors: whose list it was pasted from."""
    quote: NotRequired[str]
    """The user's words that made it a rule."""
    revision: int
    source: Source
    """For an agent's write, this is the agent's claim."""
    author: str
    """`owner`, or an agent's id."""
    author_name: NotRequired[str]
    """The agent's name."""
    session: NotRequired[str]
    confirmed: bool
    trust: int
    """From 1 (outside content) to 5 (confirmed)."""
    confidence: NotRequired[float]
    importance: NotRequired[float]
    category: NotRequired[str]
    filed: NotRequired[bool]
    """Mempane chose the category. That is a guess, so it opens the memory to no grant by category."""
    tags: list[str]
    key: NotRequired[str]
    subjects: list[Person]
    purpose: NotRequired[str]
    """Its own purpose, or else the project's."""
    created_at: str
    updated_at: str
    observed_at: NotRequired[str]
    valid_until: NotRequired[str]
    """As it was given, or else the end of a plan or a period in its text."""
    passed: NotRequired[bool]
    """That time is over. It is still served, marked so."""
    missing_paths: NotRequired[list[str]]
    """Paths in its text that its project's folder does not have."""
    expires_at: NotRequired[str]
    expiry: NotRequired[Expiry]
    chosen_expiry: NotRequired[str]
    """The date that somebody set. `expires_at` is earlier if a lifetime or the retention period ends sooner."""
    review_at: NotRequired[str]
    withheld: NotRequired[Withheld]
    """For the owner and auditors: why no agent is given it just now."""
    overdue: bool
    """Its review date has passed. It is still served."""
    retired_at: NotRequired[str]
    """When it was superseded or archived."""
    purge_at: NotRequired[str]
    """When a date that somebody set, or the retention period, erases it, if the service runs every day."""
    derived_from: list[str]
    superseded_by: NotRequired[str]
    details: NotRequired[int]
    """In recall: how many memories a summary stands for. `memory.expand` serves them."""
    disputed_by: NotRequired[list[str]]
    """In recall: served memories that seem to disagree with it."""


class WriteFields(TypedDict):
    project: NotRequired[str]
    kind: NotRequired[Kind]
    source: NotRequired[Source]
    category: NotRequired[str]
    tags: NotRequired[Sequence[str]]
    key: NotRequired[str]
    """Names the one thing that the memory states; a later write with the same key replaces it."""
    subjects: NotRequired[Sequence[PersonRef]]
    purpose: NotRequired[str]
    confidence: NotRequired[float]
    """From 0 to 1."""
    importance: NotRequired[float]
    """From 0 to 1."""
    session: NotRequired[str]
    observed_at: NotRequired[Time]
    valid_until: NotRequired[Time]
    expires_at: NotRequired[Time]
    derived_from: NotRequired[Sequence[str]]
    supersedes: NotRequired[str]
    replaces: NotRequired[Sequence[str]]
    """Like `supersedes`, for several."""
    quote: NotRequired[str]
    """For a standing order: the user's own words. If a hook saw the user type them, it is a rule without review."""
    idempotency_key: NotRequired[str]


class Correction(TypedDict):
    """A field that is left out stays as it is; `null` clears it."""

    text: NotRequired[str]
    kind: NotRequired[Kind]
    source: NotRequired[Source]
    tags: NotRequired[Sequence[str]]
    subjects: NotRequired[Sequence[PersonRef]]
    category: NotRequired[str | None]
    key: NotRequired[str | None]
    purpose: NotRequired[str | None]
    confidence: NotRequired[float | None]
    importance: NotRequired[float | None]
    observed_at: NotRequired[Time | None]
    valid_until: NotRequired[Time | None]
    expires_at: NotRequired[Time | None]


class Erased(TypedDict):
    erased: int
    """Counts derived memories too. In a dry run: what would go."""
    ids: list[str]
    sessions: NotRequired[int]
    """The sessions that go too."""
    in_backups: NotRequired[int]
    """For a person or a project: how many memories and sessions only backups still have."""
    collected_reports: NotRequired[int]
    """For a person: how many of the firm's computers have sent data for their access report, which goes too."""
    kept: NotRequired[int]
    """In undoing an import: how many of its memories stay, because somebody else gave them too."""
    projects: NotRequired[list[str]]
    """In undoing an import: the names of the projects that it made, which go too."""
    held: list[str]
    """An agent's requests to forget that went to review."""
    not_found: list[str]
    preview: NotRequired[str]
    details: NotRequired[ErasureDetails]
    """In a dry run by the owner."""
    files: NotRequired[list[str]]
    """For the owner: imported files that still have the text."""
    managed_files: NotRequired[list[str]]
    """For the owner: the managed files that have the text. They change, but for a project's, which must be named."""
    file_changes: NotRequired[list[FileChange]]
    transcripts: NotRequired[list[Transcript]]
    """In the owner's dry run: the connected clients' transcripts that hold the text or the person."""
    traces: NotRequired[list[Trace]]
    """In a dry run for a person: all that was found."""
    receipt: NotRequired[Receipt]
    """For a person, once the log and every backup are clean too. Until then, `receipt.list` does not have it."""


class Filter(TypedDict):
    """All that is given must hold. A range includes its `after` and excludes its `before`."""

    state: NotRequired[State]
    served: NotRequired[bool]
    """Whether an agent with a full grant is given it just now."""
    blocked: NotRequired[bool]
    """By the firm's policy."""
    paused: NotRequired[bool]
    pinned: NotRequired[bool]
    confirmed: NotRequired[bool]
    rule: NotRequired[bool]
    kind: NotRequired[Kind]
    source_type: NotRequired[SourceType]
    source_ref: NotRequired[str]
    source_origin: NotRequired[str]
    """A host, a file's full path or an import's id; for any other reference, the reference."""
    agent: NotRequired[str]
    """Who wrote it or last changed it: an agent's id or name, or `owner`."""
    session: NotRequired[str]
    category: NotRequired[str]
    tag: NotRequired[str]
    key: NotRequired[str]
    key_prefix: NotRequired[str]
    batch: NotRequired[str]
    """The import that brought it."""
    purpose: NotRequired[str]
    subject: NotRequired[PersonRef]
    created_after: NotRequired[Time]
    created_before: NotRequired[Time]
    happened_after: NotRequired[Time]
    """By when it was observed, or else written."""
    happened_before: NotRequired[Time]
    expires_before: NotRequired[Time]
    expires_after: NotRequired[Time]
    review_before: NotRequired[Time]
    used_after: NotRequired[Time]
    """Last recalled at or after this time."""
    as_of: NotRequired[Time]
    """What was in force at that time. The owner and auditors get the text as it was then."""


class Hello(TypedDict):
    """Everything but the token only narrows the grant."""

    token: NotRequired[str]
    passphrase: NotRequired[str]
    """In place of a token, when the store has a passphrase: unlocks it, and makes the caller the owner."""
    ask_window: NotRequired[bool]
    """In place of the passphrase: waits until the owner approves this program in the unlocked window."""
    approves: NotRequired[bool]
    """For the owner: this connection shows such requests, once it has subscribed to events."""
    protocol: NotRequired[int]
    project: NotRequired[str]
    cwd: NotRequired[str]
    """The folder that the agent runs in."""
    create: NotRequired[bool]
    """`false`: no project is made for a `cwd` that has none."""
    session: NotRequired[str]
    subject: NotRequired[PersonRef]
    """Binds the connection to one person."""
    incognito: NotRequired[bool]
    """Nothing is stored."""


class Memory(TypedDict):
    id: str
    project: str
    text: str
    excerpt: NotRequired[str]
    kind: Kind
    state: State
    paused: bool
    pinned: bool
    rule: NotRequired[bool]
    """A standing order of the user's, which the profile has in a block of its own. Any other memory is a note."""
    file: NotRequired[InFile]
    """For the owner and auditors: the managed file that is its home."""
    product: NotRequired[Product]
    """For the owner and auditors: whose list it was pasted from."""
    quote: NotRequired[str]
    """The user's words that made it a rule."""
    revision: int
    source: Source
    """For an agent's write, this is the agent's claim."""
    author: str
    """`owner`, or an agent's id."""
    author_name: NotRequired[str]
    """The agent's name."""
    session: NotRequired[str]
    confirmed: bool
    trust: int
    """From 1 (outside content) to 5 (confirmed)."""
    confidence: NotRequired[float]
    importance: NotRequired[float]
    category: NotRequired[str]
    filed: NotRequired[bool]
    """Mempane chose the category. That is a guess, so it opens the memory to no grant by category."""
    tags: list[str]
    key: NotRequired[str]
    subjects: list[Person]
    purpose: NotRequired[str]
    """Its own purpose, or else the project's."""
    created_at: str
    updated_at: str
    observed_at: NotRequired[str]
    valid_until: NotRequired[str]
    """As it was given, or else the end of a plan or a period in its text."""
    passed: NotRequired[bool]
    """That time is over. It is still served, marked so."""
    missing_paths: NotRequired[list[str]]
    """Paths in its text that its project's folder does not have."""
    expires_at: NotRequired[str]
    expiry: NotRequired[Expiry]
    chosen_expiry: NotRequired[str]
    """The date that somebody set. `expires_at` is earlier if a lifetime or the retention period ends sooner."""
    review_at: NotRequired[str]
    withheld: NotRequired[Withheld]
    """For the owner and auditors: why no agent is given it just now."""
    overdue: bool
    """Its review date has passed. It is still served."""
    retired_at: NotRequired[str]
    """When it was superseded or archived."""
    purge_at: NotRequired[str]
    """When a date that somebody set, or the retention period, erases it, if the service runs every day."""
    derived_from: list[str]
    superseded_by: NotRequired[str]
    details: NotRequired[int]
    """In recall: how many memories a summary stands for. `memory.expand` serves them."""
    disputed_by: NotRequired[list[str]]
    """In recall: served memories that seem to disagree with it."""


class MemoryCorrect(TypedDict):
    """A field that is left out stays as it is; `null` clears it."""

    id: str
    revision: int
    text: NotRequired[str]
    kind: NotRequired[Kind]
    source: NotRequired[Source]
    tags: NotRequired[Sequence[str]]
    subjects: NotRequired[Sequence[PersonRef]]
    category: NotRequired[str | None]
    key: NotRequired[str | None]
    purpose: NotRequired[str | None]
    confidence: NotRequired[float | None]
    importance: NotRequired[float | None]
    observed_at: NotRequired[Time | None]
    valid_until: NotRequired[Time | None]
    expires_at: NotRequired[Time | None]


class MemoryErase(TypedDict):
    ids: NotRequired[Sequence[str]]
    project: NotRequired[str]
    all_projects: NotRequired[bool]
    filter: NotRequired[Filter]
    query: NotRequired[str]
    fuzzy: NotRequired[bool]
    with_replaced: NotRequired[bool]
    """Also the earlier values that they superseded. For an agent, those of them that are its own work."""
    dry_run: NotRequired[bool]
    expect: NotRequired[str]
    """A dry run's `preview`: the call is a `conflict` if the set has changed since."""


class MemoryList(TypedDict):
    ids: NotRequired[Sequence[str]]
    project: NotRequired[str]
    all_projects: NotRequired[bool]
    filter: NotRequired[Filter]
    query: NotRequired[str]
    fuzzy: NotRequired[bool]
    sort: NotRequired[Sort]
    limit: NotRequired[int]
    cursor: NotRequired[str]
    offset: NotRequired[int]
    """Rows to skip, for jumping into a long list."""


class MemoryPage(TypedDict):
    items: list[Memory]
    total: int
    cursor: NotRequired[str]
    paused: NotRequired[bool]
    """For an agent: memory is paused, so an empty list does not mean that there is nothing."""
    corrections: NotRequired[list[str]]
    """The words that a fuzzy search used in place of misspelt ones."""


class MemoryRecall(TypedDict):
    project: NotRequired[str]
    query: str
    """If it is empty, a `filter` gives the latest that match."""
    filter: NotRequired[Filter]
    limit: NotRequired[int]
    max_tokens: NotRequired[int]
    staged: NotRequired[bool]
    """Looks in the likely category first, and wider only if that gives too little; and serves a summary in place of its details."""


class MemoryWrite(TypedDict):
    project: NotRequired[str]
    text: str
    kind: NotRequired[Kind]
    source: NotRequired[Source]
    category: NotRequired[str]
    tags: NotRequired[Sequence[str]]
    key: NotRequired[str]
    """Names the one thing that the memory states; a later write with the same key replaces it."""
    subjects: NotRequired[Sequence[PersonRef]]
    purpose: NotRequired[str]
    confidence: NotRequired[float]
    """From 0 to 1."""
    importance: NotRequired[float]
    """From 0 to 1."""
    session: NotRequired[str]
    observed_at: NotRequired[Time]
    valid_until: NotRequired[Time]
    expires_at: NotRequired[Time]
    derived_from: NotRequired[Sequence[str]]
    supersedes: NotRequired[str]
    replaces: NotRequired[Sequence[str]]
    """Like `supersedes`, for several."""
    quote: NotRequired[str]
    """For a standing order: the user's own words. If a hook saw the user type them, it is a rule without review."""
    idempotency_key: NotRequired[str]


class MemoryWriteMany(TypedDict):
    project: NotRequired[str]
    items: Sequence[MemoryWrite]


class Pair(TypedDict):
    newer: Memory
    older: Memory


class Project(TypedDict):
    id: str
    name: str
    path: NotRequired[str]
    folder_missing: bool
    """Its folder was moved or renamed; `project.link` gives it the new one."""
    other_paths: NotRequired[list[str]]
    """The folders of projects that were merged into it."""
    remote: NotRequired[str]
    """Its repository's address, without scheme or credentials."""
    continues: NotRequired[str]
    """For the owner: a project with the same remote whose folder is gone, or on another computer. `project.link` with that project and this `path` makes them one."""
    worktrees: list[str]
    """Linked git worktrees that share it; `project.create` with one as `path` detaches that one."""
    personal: bool
    sample: bool
    paused: bool
    purpose: NotRequired[str]
    legal_basis: NotRequired[str]
    rules: Rules
    firm_rules: NotRequired[FirmRules]
    """For the owner and auditors, if this computer has a policy."""
    memories: int
    """In every state for the owner and auditors; what it can be served for an agent."""
    created_at: str


class Projects(TypedDict):
    items: list[Project]


class Recalled(TypedDict):
    items: list[RecalledMemory]
    omitted: int
    """Matches that did not fit the budget."""
    paused: bool
    block: str
    """The items as text for a prompt; empty when there is nothing to say."""
    notice: NotRequired[str]
    """Why recall went by words alone, although a model is turned on."""


class SessionCompact(TypedDict):
    """The summary takes the place of the notes. The facts take the whole gate, by default with the source `summary`."""

    project: NotRequired[str]
    session: NotRequired[str]
    summary: str
    facts: NotRequired[Sequence[MemoryWrite]]


Write: TypeAlias = MemoryWrite


class Cluster(TypedDict):
    """To hand in a summary, write it with the source `summary` and these memories as `derived_from`."""

    memories: list[Memory]
    proposal: str
    """The built-in, extractive summary."""


class Clusters(TypedDict):
    items: list[Cluster]


class TidyWork(TypedDict):
    paused: bool
    categories: list[str]
    """The project's."""
    uncategorised: list[Memory]
    pairs: list[Pair]
    """They may disagree, but not so plainly that Mempane asks."""
    clusters: list[Cluster]
    block: str
    """All of it, for a model."""


Arg: TypeAlias = Union[str, "RpcError"]


class Compacted(TypedDict):
    summary: "Written"
    results: list["Written"]
    """One for each fact."""


class GateVerdict(TypedDict):
    outcome: Outcome
    reasons: list["Reason"]


class Reason(TypedDict):
    code: ReasonCode
    message: str
    rule: NotRequired[Rule]
    field: NotRequired[str]
    """Such as `text`, `tags[1]` or `source.ref`."""
    span: NotRequired[Span]
    error: NotRequired["RpcError"]
    """Where no rule is behind it: the same as `message`, with its key."""


class RpcError(TypedDict):
    """Made by the functions in `errors`, one for each key."""

    code: ErrorCode
    key: NotRequired[str]
    """Says which error it is, in whatever language. Later versions add keys."""
    args: NotRequired[dict[str, Arg]]
    """What the key's wording has in braces."""
    message: str
    """In English."""


class TidyProposed(TypedDict):
    review: NotRequired[str]
    """The review item, unless nothing is held."""
    results: list["Written"]
    """For the categories, what is outdated and the summaries, in that order."""


class Written(TypedDict):
    outcome: Outcome
    id: NotRequired[str]
    review: NotRequired[str]
    """The review item, when the write is held."""
    reasons: list[Reason]
    notice: NotRequired[str]
    """When it is held: where the owner decides, in English."""
    rule: NotRequired[bool]
    """It is a rule by its `quote`."""
    file_changes: NotRequired[list[FileChange]]
    undo: NotRequired[str]
    """For the owner's correction: `change.undo` takes it."""


class WrittenMany(TypedDict):
    results: list[Written]


QUERIES = frozenset(
    [
        "about.get",
        "agent.list",
        "audit.get",
        "audit.list",
        "backup.list",
        "check.list",
        "checkpoint.list",
        "files.check",
        "files.list",
        "firm.list",
        "hook.deliver",
        "import.discover",
        "import.list",
        "import.source",
        "index.status",
        "memory.alike",
        "memory.details",
        "memory.expand",
        "memory.facets",
        "memory.get",
        "memory.list",
        "memory.profile",
        "memory.recall",
        "memory.related",
        "office.get",
        "overview.get",
        "person.list",
        "policy.get",
        "profile.preview",
        "project.get",
        "project.list",
        "recall.preview",
        "receipt.list",
        "receipt.verify",
        "request.list",
        "review.list",
        "session.get",
        "session.list",
        "settings.get",
        "summary.clusters",
        "tidy.list",
    ]
)
