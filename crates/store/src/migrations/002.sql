-- Format 2. A released migration never changes.

-- The days on which the service ran, as days since 1970. Countdowns to erasure count these rows.
CREATE TABLE running_days (n INTEGER PRIMARY KEY, day INTEGER NOT NULL UNIQUE) STRICT;
INSERT INTO running_days (day) SELECT DISTINCT at / 86400000000 FROM audit ORDER BY 1;

-- `expires_at` now follows from these and from the project's rules.
ALTER TABLE memories ADD COLUMN chosen_end INTEGER;
ALTER TABLE memories RENAME COLUMN expiry_chosen TO end_is_firm;
ALTER TABLE memories ADD COLUMN used_at INTEGER NOT NULL DEFAULT 0;
-- Each is an `n` of `running_days`.
ALTER TABLE memories ADD COLUMN written_day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE memories ADD COLUMN used_day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE memories ADD COLUMN ended_day INTEGER;
-- The clock had just been set far back, so `created_at` may be much too early.
ALTER TABLE memories ADD COLUMN age_in_doubt INTEGER NOT NULL DEFAULT 0;
CREATE INDEX memories_by_expiry ON memories (expires_at) WHERE expires_at IS NOT NULL;

-- Format 1 took a default expiry for a chosen one when it came in Mempane's own export, or from an agent's change of kind.
UPDATE memories SET end_is_firm = false
WHERE end_is_firm
    AND NOT EXISTS (SELECT 1 FROM mentions JOIN audit USING (seq) WHERE id = memories.id AND action = 'set_expiry')
    AND (created_at < (SELECT at FROM imports WHERE id = batch)
        OR (change = 'corrected' AND editor != 'owner' AND (expires_at - updated_at) % 86400000000 = 0));
UPDATE memories SET
    chosen_end = iif(end_is_firm, expires_at, NULL),
    review_at = min(review_at, (unixepoch() + 365 * 86400) * 1000000),
    used_at = iif(trust = 1, created_at, max(updated_at, coalesce(last_read_at, 0), coalesce((
        SELECT at FROM mentions JOIN audit USING (seq)
        WHERE id = memories.id AND action IN ('read', 'duplicate')
        ORDER BY mentions.seq DESC LIMIT 1
    ), 0)));
UPDATE memories SET
    written_day = coalesce((SELECT n FROM running_days WHERE day <= updated_at / 86400000000 ORDER BY day DESC LIMIT 1), 0),
    used_day = coalesce((
        SELECT n FROM running_days WHERE day <= max(used_at, coalesce(last_read_at, 0)) / 86400000000 ORDER BY day DESC LIMIT 1
    ), 0);
-- The rest needs the projects' rules, which SQL cannot read.
INSERT OR REPLACE INTO meta VALUES ('lifetimes_owed', true);

ALTER TABLE sessions ADD COLUMN active_day INTEGER NOT NULL DEFAULT 0;
UPDATE sessions SET active_day = coalesce((
    SELECT n FROM running_days WHERE day <= coalesce(closed_at, active_at) / 86400000000 ORDER BY day DESC LIMIT 1
), 0);

-- As they were when the next revision came. Format 1 did not keep them, and confirmed whatever the owner touched.
ALTER TABLE revisions ADD COLUMN confirmed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE revisions ADD COLUMN trust INTEGER;
UPDATE revisions SET confirmed = true, trust = 5 WHERE actor = 'owner';

-- The people of earlier revisions. Their records stay, so that undo can bring them back.
CREATE TABLE former_subjects (
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    memory TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    PRIMARY KEY (person, memory)
) STRICT, WITHOUT ROWID;
CREATE INDEX former_subjects_by_memory ON former_subjects (memory);

-- What one call changed, for undoing it: ids, codes and dates.
CREATE TABLE steps (id TEXT PRIMARY KEY, approved_edits TEXT NOT NULL) STRICT;
CREATE TABLE step_changes (
    step TEXT NOT NULL REFERENCES steps ON DELETE CASCADE,
    memory TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    -- The one that the step made, if it made one.
    revision INTEGER,
    before TEXT NOT NULL,
    after TEXT NOT NULL,
    PRIMARY KEY (step, memory)
) STRICT;
CREATE INDEX step_changes_by_memory ON step_changes (memory);

-- The id of the one item that the rows are offered as.
ALTER TABLE reviews ADD COLUMN digest TEXT;
CREATE INDEX reviews_by_digest ON reviews (digest) WHERE digest IS NOT NULL;
UPDATE reviews SET digest = first.id
FROM (SELECT project, reasons, min(id) AS id FROM reviews WHERE type = 'due' GROUP BY project, reasons) first
WHERE type = 'due' AND first.project = reviews.project AND first.reasons = reviews.reasons;
-- A held edit now names the revision that it was made against, and has a date only if it changes that.
UPDATE reviews SET terms = json_set(
    terms,
    '$.revision', m.revision,
    '$.expires_at', iif(unixepoch(terms ->> 'expires_at') < coalesce(m.expires_at / 1000000 - 1, 1 << 62), terms ->> 'expires_at', NULL)
)
FROM memories m WHERE m.id = memory AND terms IS NOT NULL;

-- A person ordered it, so it reaches manual backups too.
ALTER TABLE ledger ADD COLUMN ordered INTEGER NOT NULL DEFAULT 1;
-- Format 1 noted a purge just as it noted an erased person's traces, so they can be told apart only if nobody was erased.
UPDATE ledger SET ordered = false
WHERE id GLOB 'mem_*' AND NOT cascades AND NOT EXISTS (SELECT 1 FROM receipts);
UPDATE ledger SET cascades = true WHERE id GLOB 'per_*' AND EXISTS (SELECT 1 FROM receipts);
CREATE INDEX ledger_by_id ON ledger (id);

-- Keyed hashes of a category's names, so that what comes back from a backup follows a renaming.
CREATE TABLE renamings (
    n INTEGER PRIMARY KEY,
    project TEXT NOT NULL,
    old BLOB NOT NULL,
    new BLOB NOT NULL
) STRICT;

-- An imported memory was given again: by that import or, without one, by the owner or an agent.
CREATE TABLE givers (
    memory TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    batch TEXT REFERENCES imports ON DELETE CASCADE
) STRICT;
CREATE INDEX givers_by_memory ON givers (memory);
CREATE INDEX givers_by_batch ON givers (batch) WHERE batch IS NOT NULL;
INSERT INTO givers
SELECT DISTINCT m.id, NULL FROM memories m JOIN mentions USING (id) JOIN audit USING (seq)
WHERE batch IS NOT NULL AND action = 'duplicate' AND actor != 'owner';

ALTER TABLE projects ADD COLUMN made_by_import TEXT;
ALTER TABLE people ADD COLUMN made_by_import TEXT;

-- While an import of Mempane's own export runs: what each of its memories is here, by keyed hashes of its ids there.
CREATE TABLE import_ids (
    original BLOB PRIMARY KEY,
    batch TEXT NOT NULL REFERENCES imports ON DELETE CASCADE,
    memory TEXT NOT NULL,
    successor BLOB
) STRICT, WITHOUT ROWID;

ALTER TABLE checks ADD COLUMN agent TEXT;
ALTER TABLE checks ADD COLUMN project TEXT;
-- The run had the questions of every project.
ALTER TABLE check_runs ADD COLUMN whole INTEGER NOT NULL DEFAULT 0;
UPDATE check_runs SET whole =
    (SELECT count(*) FROM check_runs same WHERE same.at = check_runs.at)
    >= (SELECT count(DISTINCT project) FROM check_runs earlier WHERE earlier.at <= check_runs.at);

-- A standing order of the user's. Orders that were confirmed before stay notes, and review offers them once.
ALTER TABLE memories ADD COLUMN rule INTEGER NOT NULL DEFAULT 0;
INSERT INTO meta SELECT 'rules_owed', true WHERE EXISTS (SELECT 1 FROM memories WHERE confirmed);

-- 0 for an ordinary memory, 1 for one whose home is a managed file, and 2 if it is served only once it is confirmed.
ALTER TABLE memories ADD COLUMN managed INTEGER NOT NULL DEFAULT 0;

-- One that the owner has released keeps its row, without content, so that it is not managed again unasked.
CREATE TABLE files (
    id TEXT PRIMARY KEY,
    path_hash BLOB NOT NULL UNIQUE,
    project TEXT NOT NULL,
    -- One of its memories has changed, and the file may have to follow.
    is_stale INTEGER NOT NULL DEFAULT 0,
    -- Codes, numbers and keyed hashes.
    state TEXT NOT NULL,
    content INTEGER
) STRICT;
CREATE INDEX stale_files ON files (id) WHERE is_stale;

-- Its content is the line's own text, while that is out of the file.
CREATE TABLE file_lines (
    n INTEGER PRIMARY KEY,
    file TEXT NOT NULL REFERENCES files ON DELETE CASCADE,
    memory TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    state TEXT NOT NULL,
    content INTEGER
) STRICT;
CREATE INDEX file_lines_by_file ON file_lines (file);
CREATE INDEX file_lines_by_memory ON file_lines (memory);

-- Whatever changes a memory, its file hears of it in the same transaction.
CREATE TRIGGER stale_by_memory AFTER UPDATE OF state, paused, content, expires_at ON memories
WHEN new.managed AND (old.state, old.paused, old.content, old.expires_at) IS NOT (new.state, new.paused, new.content, new.expires_at)
BEGIN UPDATE files SET is_stale = true WHERE id IN (SELECT file FROM file_lines WHERE memory = new.id); END;
CREATE TRIGGER stale_by_tag AFTER INSERT ON subjects
BEGIN UPDATE files SET is_stale = true WHERE id IN (SELECT file FROM file_lines WHERE memory = new.memory); END;
CREATE TRIGGER stale_by_restriction AFTER INSERT ON restrictions
BEGIN UPDATE files SET is_stale = true WHERE content IS NOT NULL; END;
CREATE TRIGGER stale_by_lifting AFTER DELETE ON restrictions
BEGIN UPDATE files SET is_stale = true WHERE content IS NOT NULL; END;

-- How a memory stood when another product was last known to agree with it. It outlives the memory.
CREATE TABLE told (
    memory TEXT NOT NULL,
    product TEXT NOT NULL,
    -- 0 once the product no longer has it.
    revision INTEGER NOT NULL,
    PRIMARY KEY (memory, product)
) STRICT, WITHOUT ROWID;

-- Personal had the topics of a code project.
INSERT INTO meta SELECT 'topics_owed', true WHERE EXISTS (SELECT 1 FROM projects);

-- Whose a trace is, by the officer's word. `said` is a keyed hash of the text that was ruled on.
CREATE TABLE rulings (
    person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
    trace TEXT NOT NULL,
    said BLOB NOT NULL,
    whose TEXT NOT NULL,
    left_out TEXT,
    PRIMARY KEY (person, trace)
) STRICT, WITHOUT ROWID;

-- Memories that may be about a restricted person. They are withheld without being tagged.
CREATE TABLE doubtful (memory TEXT NOT NULL UNIQUE REFERENCES memories (id) ON DELETE CASCADE) STRICT;
CREATE TRIGGER stale_by_doubt AFTER INSERT ON doubtful
BEGIN UPDATE files SET is_stale = true WHERE id IN (SELECT file FROM file_lines WHERE memory = new.memory); END;
CREATE TRIGGER stale_by_certainty AFTER DELETE ON doubtful
BEGIN UPDATE files SET is_stale = true WHERE id IN (SELECT file FROM file_lines WHERE memory = old.memory); END;

-- Keyed hashes of erased people's names and outside ids, so that a new memory about one is noticed.
CREATE TABLE erased_people (hash BLOB PRIMARY KEY, until INTEGER NOT NULL) STRICT, WITHOUT ROWID;

-- It was kept for a duty when its person was erased. It is not served, and no idleness ends it.
ALTER TABLE sessions ADD COLUMN is_kept INTEGER NOT NULL DEFAULT 0;

-- The same for memories. It refers to none, so that it outlasts a restore.
CREATE TABLE kept_for_duty (memory TEXT NOT NULL UNIQUE) STRICT;

-- The firm's policy as it was last read, and the employee's choices. It has one row at most.
CREATE TABLE firm (blocks_anything INTEGER NOT NULL, content INTEGER NOT NULL) STRICT;

-- Stored memories that the policy blocks. They are withheld for as long as it does.
CREATE TABLE blocked (memory TEXT NOT NULL UNIQUE REFERENCES memories (id) ON DELETE CASCADE) STRICT;
CREATE TRIGGER stale_by_block AFTER INSERT ON blocked
BEGIN UPDATE files SET is_stale = true WHERE id IN (SELECT file FROM file_lines WHERE memory = new.memory); END;
CREATE TRIGGER stale_by_unblocking AFTER DELETE ON blocked
BEGIN UPDATE files SET is_stale = true WHERE id IN (SELECT file FROM file_lines WHERE memory = old.memory); END;

-- However a text comes or comes back, by an undo, a move or a restore too, it is held against the policy before the commit.
CREATE TABLE unscreened (memory TEXT NOT NULL) STRICT;
CREATE TRIGGER screen_new AFTER INSERT ON memories WHEN (SELECT blocks_anything FROM firm)
BEGIN INSERT INTO unscreened VALUES (new.id); END;
CREATE TRIGGER screen_changed AFTER UPDATE OF content, project ON memories WHEN (SELECT blocks_anything FROM firm)
BEGIN INSERT INTO unscreened VALUES (new.id); END;

-- The officer's requests to this computer. An answered one keeps its row, without the name, so that a replay is refused.
CREATE TABLE firm_requests (
    id TEXT PRIMARY KEY,
    asked TEXT NOT NULL UNIQUE,
    type TEXT NOT NULL,
    signer TEXT NOT NULL,
    reply_to TEXT NOT NULL,
    issued_at INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    is_nobody_on_record INTEGER NOT NULL,
    person TEXT REFERENCES people ON DELETE SET NULL,
    receipt TEXT,
    answered_at INTEGER,
    has_namesake INTEGER NOT NULL,
    content INTEGER
) STRICT;

-- On the officer's computer: those whose keys were accepted, what they were asked, and what they answered.
CREATE TABLE computers (
    fingerprint TEXT PRIMARY KEY,
    accepted_at INTEGER NOT NULL,
    retired_at INTEGER,
    content INTEGER NOT NULL
) STRICT;
CREATE TABLE office_requests (
    id TEXT PRIMARY KEY,
    request TEXT NOT NULL REFERENCES requests,
    type TEXT NOT NULL,
    issued_at INTEGER NOT NULL,
    kept_until INTEGER NOT NULL,
    content INTEGER
) STRICT;
CREATE TABLE answers (
    id TEXT PRIMARY KEY,
    request TEXT NOT NULL REFERENCES office_requests,
    computer TEXT NOT NULL REFERENCES computers,
    seq INTEGER NOT NULL,
    answered_at INTEGER NOT NULL,
    collected_at INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    found INTEGER NOT NULL,
    undecided INTEGER NOT NULL,
    includes_personal INTEGER NOT NULL,
    content INTEGER,
    UNIQUE (request, computer)
) STRICT;
