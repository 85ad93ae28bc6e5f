-- Brings back content from the attached backup. Grants, pauses, moves, the ledger and the audit log stay as they are.
-- The backup's text gets new ids, above all that are in use, so that `contents` is still only appended to.
CREATE TEMP TABLE shift AS SELECT max(id) AS n FROM main.contents;
CREATE TEMP TABLE pauses AS SELECT id, paused, project FROM main.memories;
CREATE TEMP TABLE tags AS SELECT * FROM main.subjects;
-- Going back in time does not make a memory any less used.
CREATE TEMP TABLE uses AS SELECT id, used_at, written_day, used_day, ended_day, reads, last_read_at FROM main.memories;
CREATE INDEX temp.uses_by_id ON uses (id);
-- Splits, merges and tags make no revision, so the store knows better whom each revision is about.
CREATE TEMP TABLE people_of AS
SELECT memory, revision, subjects FROM main.revisions
UNION ALL
SELECT id, revision, coalesce((SELECT group_concat(person, ' ') FROM main.subjects WHERE memory = m.id), '') FROM main.memories m;
CREATE INDEX temp.people_of_revision ON people_of (memory, revision);
CREATE TEMP TABLE open_requests AS SELECT * FROM main.reviews WHERE type IN ('forget', 'recheck');
-- The audit log names revisions by number, so those made since the backup stay, and its content follows them.
CREATE TEMP TABLE revised AS SELECT id, then_.revision AS since, now_.revision AS last
    FROM main.memories now_ JOIN other.memories then_ USING (id) WHERE now_.revision > then_.revision;
CREATE TEMP TABLE later_revisions AS SELECT versions.*, body FROM (
    SELECT * FROM main.revisions UNION ALL
    SELECT id, revision, updated_at, editor, change,
        coalesce((SELECT group_concat(person, ' ') FROM tags WHERE memory = m.id), ''), content, confirmed, trust
    FROM main.memories m WHERE id IN (SELECT id FROM revised)
) versions JOIN revised ON revised.id = memory JOIN main.contents c ON c.id = content WHERE revision >= since;
CREATE TEMP TABLE later_givers AS SELECT * FROM main.givers;

-- Managed files stay as they are now, and decide what their lines say.
CREATE TEMP TABLE lines AS SELECT l.*, managed, (SELECT body FROM main.contents WHERE id = l.content) AS body
    FROM main.file_lines l JOIN main.memories m ON m.id = memory;

DELETE FROM main.memories;
DELETE FROM main.steps;

CREATE TEMP TABLE lost_projects AS SELECT * FROM other.projects
    WHERE id NOT IN (SELECT id FROM main.projects UNION SELECT gone FROM main.merges);
CREATE TEMP TABLE lost_people AS SELECT * FROM other.people
    WHERE id NOT IN (SELECT id FROM main.people UNION SELECT gone FROM main.merges);
CREATE TEMP TABLE back_memories AS SELECT * FROM other.memories;
CREATE TEMP TABLE back_revisions AS SELECT * FROM other.revisions;
CREATE TEMP TABLE back_reviews AS SELECT * FROM other.reviews;
CREATE TEMP TABLE back_checks AS SELECT * FROM other.checks;

INSERT INTO main.contents SELECT id + (SELECT n FROM shift), body FROM other.contents WHERE id IN (
    SELECT content FROM lost_projects UNION ALL SELECT content FROM lost_people
    UNION ALL SELECT content FROM back_memories UNION ALL SELECT content FROM back_revisions
    UNION ALL SELECT content FROM back_reviews UNION ALL SELECT content FROM back_checks
) ORDER BY id;
UPDATE lost_projects SET content = content + (SELECT n FROM shift), n = NULL;
UPDATE lost_people SET content = content + (SELECT n FROM shift);
UPDATE back_memories SET content = content + (SELECT n FROM shift);
UPDATE back_revisions SET content = content + (SELECT n FROM shift);
UPDATE back_reviews SET content = content + (SELECT n FROM shift);
UPDATE back_checks SET content = content + (SELECT n FROM shift);
CREATE TEMP TABLE back_subjects AS
SELECT m.id AS memory, person.value AS person
FROM back_memories m JOIN people_of p ON p.memory = m.id AND p.revision = m.revision,
    json_each('["' || replace(p.subjects, ' ', '","') || '"]') person
UNION
SELECT s.memory, person FROM other.subjects s JOIN back_memories m ON m.id = s.memory
WHERE NOT EXISTS (SELECT 1 FROM people_of p WHERE p.memory = m.id AND p.revision = m.revision)
UNION
-- A tag that was added since may be what a restriction rests on.
SELECT memory, person FROM tags WHERE person IN (SELECT person FROM main.restrictions);
UPDATE back_revisions SET subjects = p.subjects FROM people_of p
WHERE p.memory = back_revisions.memory AND p.revision = back_revisions.revision;
-- What was gone starts its countdowns anew, or it would be erased again within the hour.
UPDATE back_memories SET written_day = day, used_day = day, ended_day = NULL FROM restoring;
UPDATE back_memories SET used_at = max(back_memories.used_at, u.used_at), written_day = u.written_day, used_day = u.used_day,
    ended_day = u.ended_day, reads = u.reads, last_read_at = u.last_read_at
FROM uses u WHERE u.id = back_memories.id;
UPDATE back_memories SET revision = last + 1, change = 'restored', updated_at = (SELECT at FROM restoring)
    FROM revised WHERE revised.id = back_memories.id;
UPDATE later_revisions SET content = rowid + (SELECT max(id) FROM main.contents);
INSERT INTO main.contents SELECT content, body FROM later_revisions ORDER BY content;
UPDATE open_requests SET n = NULL;
UPDATE back_memories SET paused = pauses.paused FROM pauses WHERE pauses.id = back_memories.id;
DELETE FROM lines WHERE memory NOT IN (SELECT id FROM back_memories);
UPDATE back_memories SET managed = 0 WHERE managed;
UPDATE back_memories SET managed = lines.managed FROM lines WHERE memory = back_memories.id;
UPDATE lines SET content = rowid + (SELECT max(id) FROM main.contents) WHERE body IS NOT NULL;
INSERT INTO main.contents SELECT content, body FROM lines WHERE body IS NOT NULL ORDER BY content;
UPDATE lines SET state = json_remove(state, '$.said') WHERE state ->> 'whereabouts' != 'out';
-- An empty fingerprint is worked out afterwards.
UPDATE back_memories SET project = pauses.project, fingerprint = x'' FROM pauses
WHERE pauses.id = back_memories.id AND pauses.project != back_memories.project;
UPDATE back_memories SET project = kept, fingerprint = x'' FROM main.merges WHERE gone = project;
UPDATE back_reviews SET project = m.project FROM back_memories m WHERE m.id = memory;
UPDATE back_checks SET project = kept FROM main.merges WHERE gone = project;

INSERT INTO main.projects SELECT * FROM lost_projects;
INSERT INTO main.people SELECT * FROM lost_people;
INSERT OR IGNORE INTO main.person_keys SELECT * FROM other.person_keys WHERE person IN (SELECT id FROM lost_people);
INSERT OR IGNORE INTO main.acquaintances SELECT person, coalesce(kept, project), knows_name, knows_external_id
FROM other.acquaintances LEFT JOIN main.merges ON gone = project
WHERE person IN (SELECT id FROM main.people) AND coalesce(kept, project) IN (SELECT id FROM main.projects);
INSERT INTO main.memories SELECT * FROM back_memories;
INSERT INTO main.revisions SELECT * FROM back_revisions;
INSERT INTO main.reviews SELECT * FROM back_reviews;
INSERT INTO main.revisions SELECT memory, revision, at, actor, change, subjects, content, confirmed, trust FROM later_revisions;
INSERT INTO main.steps SELECT * FROM other.steps WHERE id IN (SELECT step FROM other.step_changes WHERE revision IS NOT NULL);
INSERT INTO main.step_changes SELECT * FROM other.step_changes WHERE step IN (SELECT id FROM main.steps);
INSERT INTO main.file_lines SELECT n, file, memory, state, content FROM lines;
UPDATE main.files SET is_stale = true WHERE content IS NOT NULL;
INSERT INTO main.spared SELECT * FROM other.spared;
INSERT INTO main.givers
SELECT * FROM (SELECT * FROM other.givers UNION SELECT * FROM later_givers)
WHERE memory IN (SELECT id FROM main.memories) AND (batch IS NULL OR batch IN (SELECT id FROM main.imports));
-- These are why a memory is hidden from an agent, or paused.
INSERT OR IGNORE INTO main.reviews SELECT * FROM open_requests WHERE memory IN (SELECT id FROM main.memories)
    AND (memory, type, actor) NOT IN (SELECT memory, type, actor FROM back_reviews);
INSERT INTO main.absences SELECT * FROM other.absences;
INSERT INTO main.checks SELECT * FROM back_checks;
INSERT OR IGNORE INTO main.subjects SELECT memory, coalesce(kept, person)
    FROM back_subjects LEFT JOIN main.merges ON gone = person
WHERE coalesce(kept, person) IN (SELECT id FROM main.people) AND memory IN (SELECT id FROM main.memories);
INSERT OR IGNORE INTO main.former_subjects
SELECT person.value, memory FROM main.revisions, json_each('["' || replace(subjects, ' ', '","') || '"]') person
WHERE person.value IN (SELECT id FROM main.people);
INSERT OR IGNORE INTO main.lineage SELECT * FROM other.lineage;
INSERT OR REPLACE INTO main.meta SELECT * FROM other.meta WHERE name = 'rules_owed';
-- What the restore took away can be imported again. What was erased cannot.
DELETE FROM main.import_marks WHERE memory NOT IN (SELECT id FROM main.memories UNION SELECT id FROM main.ledger);

DROP TABLE restoring;
DROP TABLE lines;
DROP TABLE uses;
DROP TABLE people_of;
DROP TABLE back_subjects;
DROP TABLE later_givers;
DROP TABLE open_requests;
DROP TABLE revised;
DROP TABLE later_revisions;
DROP TABLE shift;
DROP TABLE pauses;
DROP TABLE tags;
DROP TABLE lost_projects;
DROP TABLE lost_people;
DROP TABLE back_memories;
DROP TABLE back_revisions;
DROP TABLE back_reviews;
DROP TABLE back_checks;
