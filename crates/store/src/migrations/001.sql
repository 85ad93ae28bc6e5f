-- Format 1. A released migration never changes.
--
-- All text that a caller chose is in `contents`. Other tables point to it through a column named `content`,
-- and hold only ids, codes, numbers and keyed hashes. Times are microseconds since 1970, in UTC.

CREATE TABLE contents (id INTEGER PRIMARY KEY, body BLOB NOT NULL) STRICT;

CREATE TABLE meta (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE settings (
    paused INTEGER NOT NULL,
    language TEXT NOT NULL,
    notifications INTEGER NOT NULL,
    audit_retention_days INTEGER NOT NULL,
    daily_backups INTEGER NOT NULL,
    -- The controller's own words for access reports.
    content INTEGER
) STRICT;
INSERT INTO settings VALUES (0, 'system', 1, 730, 7, NULL);

CREATE TABLE projects (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    personal INTEGER NOT NULL,
    sample INTEGER NOT NULL,
    paused INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    content INTEGER NOT NULL
) STRICT;

CREATE TABLE agents (
    id TEXT PRIMARY KEY,
    token_hash BLOB NOT NULL UNIQUE,
    sample INTEGER NOT NULL,
    paused INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    revoked_at INTEGER,
    content INTEGER NOT NULL
) STRICT;

CREATE TABLE agent_visits (
    agent TEXT PRIMARY KEY REFERENCES agents ON DELETE CASCADE,
    at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE people (
    id TEXT PRIMARY KEY,
    -- The owner has worked on this record, so it stays when nothing is about them any more.
    kept INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    content INTEGER NOT NULL
) STRICT;

-- Finds a person by name, alias or outside id.
CREATE TABLE person_keys (
    hash BLOB NOT NULL,
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    PRIMARY KEY (hash, person)
) STRICT, WITHOUT ROWID;
CREATE INDEX person_keys_by_person ON person_keys (person);

-- What a project knows of a person: its agents learn no more than that.
CREATE TABLE acquaintances (
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    project TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    knows_name INTEGER NOT NULL,
    knows_external_id INTEGER NOT NULL,
    PRIMARY KEY (person, project)
) STRICT, WITHOUT ROWID;

-- Backups from before a merge still have the record that went.
CREATE TABLE merges (gone TEXT PRIMARY KEY, kept TEXT NOT NULL) STRICT;

CREATE TABLE restrictions (person TEXT PRIMARY KEY REFERENCES people ON DELETE CASCADE) STRICT;

CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    actor TEXT NOT NULL,
    person TEXT REFERENCES people ON DELETE SET NULL,
    started_at INTEGER NOT NULL,
    active_at INTEGER NOT NULL,
    closed_at INTEGER,
    content INTEGER NOT NULL
) STRICT;
CREATE INDEX sessions_by_person ON sessions (person) WHERE person IS NOT NULL;

-- Steps, notes, approvals, the rolling summary, and a framework's checkpoints.
CREATE TABLE session_entries (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    kind TEXT NOT NULL,
    key_hash BLOB,
    at INTEGER NOT NULL,
    content INTEGER NOT NULL
) STRICT;
CREATE INDEX session_entries_by_session ON session_entries (session, key_hash);

CREATE TABLE memories (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    project TEXT NOT NULL REFERENCES projects (id),
    state TEXT NOT NULL,
    paused INTEGER NOT NULL,
    pinned INTEGER NOT NULL,
    confirmed INTEGER NOT NULL,
    trust INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    change TEXT NOT NULL,
    author TEXT NOT NULL,
    editor TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    expires_at INTEGER,
    -- The expiry was asked for, so confirming the memory keeps it.
    expiry_chosen INTEGER NOT NULL,
    review_at INTEGER,
    -- When it was superseded or archived.
    retired_at INTEGER,
    superseded_by TEXT,
    session TEXT,
    batch TEXT,
    reads INTEGER NOT NULL DEFAULT 0,
    last_read_at INTEGER,
    fingerprint BLOB NOT NULL,
    key_hash BLOB,
    content INTEGER NOT NULL,
    CHECK (expires_at IS NOT NULL OR review_at IS NOT NULL)
) STRICT;
CREATE INDEX memories_by_project ON memories (project);
CREATE INDEX memories_by_fingerprint ON memories (fingerprint);
CREATE INDEX memories_by_key ON memories (key_hash) WHERE key_hash IS NOT NULL;
CREATE INDEX memories_by_session ON memories (session) WHERE session IS NOT NULL;
CREATE INDEX memories_by_successor ON memories (superseded_by) WHERE superseded_by IS NOT NULL;

-- Earlier revisions; the current one is in `memories`.
CREATE TABLE revisions (
    memory TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    change TEXT NOT NULL,
    subjects TEXT NOT NULL,
    content INTEGER NOT NULL,
    PRIMARY KEY (memory, revision)
) STRICT, WITHOUT ROWID;

-- The times when a memory was held or archived, once they are over.
CREATE TABLE absences (
    memory TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    since INTEGER NOT NULL,
    until INTEGER NOT NULL,
    PRIMARY KEY (memory, since)
) STRICT, WITHOUT ROWID;

CREATE TABLE subjects (
    memory TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    PRIMARY KEY (memory, person)
) STRICT, WITHOUT ROWID;
CREATE INDEX subjects_by_person ON subjects (person);

-- No foreign keys: an edge outlives a purged memory, so that erasure still reaches through it.
CREATE TABLE lineage (child TEXT NOT NULL, parent TEXT NOT NULL, PRIMARY KEY (child, parent)) STRICT, WITHOUT ROWID;
CREATE INDEX lineage_by_parent ON lineage (parent);

CREATE TABLE reviews (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    type TEXT NOT NULL,
    bucket TEXT NOT NULL,
    project TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    memory TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    -- The second of a pair.
    other TEXT REFERENCES memories (id) ON DELETE CASCADE,
    replaces TEXT NOT NULL,
    actor TEXT NOT NULL,
    session TEXT,
    created_at INTEGER NOT NULL,
    -- Codes, field names and spans.
    reasons TEXT NOT NULL,
    -- What a held edit would change, apart from its content.
    terms TEXT,
    content INTEGER
) STRICT;
CREATE INDEX reviews_by_memory ON reviews (memory);
CREATE INDEX reviews_by_other ON reviews (other) WHERE other IS NOT NULL;
CREATE INDEX reviews_by_actor ON reviews (actor, type);

CREATE TABLE imports (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    at INTEGER NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    watched INTEGER NOT NULL DEFAULT 0,
    content INTEGER NOT NULL
) STRICT;

-- Each record that was imported. A mark outlives its memory, so that importing again undoes no erasure.
CREATE TABLE import_marks (
    hash BLOB PRIMARY KEY,
    batch TEXT NOT NULL REFERENCES imports ON DELETE CASCADE,
    memory TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE requests (
    id TEXT PRIMARY KEY,
    type TEXT NOT NULL,
    person TEXT REFERENCES people ON DELETE SET NULL,
    received_at INTEGER NOT NULL,
    identity_checked INTEGER NOT NULL DEFAULT 0,
    extended INTEGER NOT NULL DEFAULT 0,
    outcome TEXT,
    closed_at INTEGER,
    receipt TEXT
) STRICT;

-- Ids, counts and codes. One that is not issued is an erasure that has yet to reach the log or a backup.
CREATE TABLE receipts (id TEXT PRIMARY KEY, issued INTEGER NOT NULL, receipt TEXT NOT NULL) STRICT;

CREATE TABLE vectors (
    memory TEXT PRIMARY KEY REFERENCES memories (id) ON DELETE CASCADE,
    content INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The model that made the vectors.
CREATE TABLE model (content INTEGER NOT NULL) STRICT;

CREATE TABLE checks (
    id TEXT PRIMARY KEY,
    memory TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    content INTEGER NOT NULL
) STRICT;
CREATE INDEX checks_by_memory ON checks (memory);

-- The owner said "keep", so forgetting rules do not ask again before this time.
CREATE TABLE spared (memory TEXT PRIMARY KEY REFERENCES memories (id) ON DELETE CASCADE, until INTEGER NOT NULL) STRICT;

CREATE TABLE check_runs (
    project TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    at INTEGER NOT NULL,
    checks INTEGER NOT NULL,
    hits INTEGER NOT NULL,
    wrong INTEGER NOT NULL
) STRICT;

CREATE TABLE tombstones (
    hash BLOB PRIMARY KEY,
    project TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    refuse INTEGER NOT NULL,
    until INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE idempotency (
    hash BLOB PRIMARY KEY,
    request BLOB NOT NULL,
    memory TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    reply TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX idempotency_by_memory ON idempotency (memory);

-- Values that the owner marked as no secret.
CREATE TABLE allowed_values (hash BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The ids of all that was erased, for scrubbing backups.
CREATE TABLE ledger (n INTEGER PRIMARY KEY, id TEXT NOT NULL, cascades INTEGER NOT NULL DEFAULT 0) STRICT;

CREATE TABLE audit (
    seq INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    project TEXT,
    session TEXT,
    -- `id@revision`, separated by spaces.
    memories TEXT NOT NULL,
    codes TEXT NOT NULL,
    target TEXT,
    mac BLOB NOT NULL
) STRICT;

-- Finds audit rows by any id in them. It is filled after the fact, so that a read writes just one row.
CREATE TABLE mentions (id TEXT NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (id, seq)) STRICT, WITHOUT ROWID;
