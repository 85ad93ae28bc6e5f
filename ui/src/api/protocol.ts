// Generated from crates/protocol by `cargo xtask generate`. Do not edit.

export interface Methods {
  "hello": { params: Hello; reply: Welcome };
  "events.subscribe": { params: Empty; reply: Empty };
  "service.status": { params: Empty; reply: Status };
  "service.pause": { params: Empty; reply: Empty };
  "service.resume": { params: Empty; reply: Empty };
  "settings.get": { params: Empty; reply: Settings };
  "settings.update": { params: SettingsUpdate; reply: Settings };
  "project.list": { params: Empty; reply: Projects };
  "project.get": { params: ByProject; reply: Project };
  "project.find": { params: ProjectFind; reply: Project };
  "project.create": { params: ProjectCreate; reply: Created };
  "project.update": { params: ProjectUpdate; reply: ProjectUpdated };
  "project.link": { params: ProjectLink; reply: Project };
  "project.pause": { params: ByProject; reply: Empty };
  "project.resume": { params: ByProject; reply: Empty };
  "project.reset": { params: ProjectErase; reply: Erased };
  "project.delete": { params: ProjectErase; reply: Erased };
  "project.sample": { params: ProjectSample; reply: Created };
  "project.recheck": { params: ProjectRecheck; reply: Rechecked };
  "agent.list": { params: Empty; reply: Agents };
  "agent.create": { params: AgentCreate; reply: AgentCreated };
  "agent.update": { params: AgentUpdate; reply: Empty };
  "agent.pause": { params: ById; reply: Empty };
  "agent.resume": { params: ById; reply: Empty };
  "agent.revoke": { params: ById; reply: Empty };
  "memory.write": { params: MemoryWrite; reply: Written };
  "memory.write_many": { params: MemoryWriteMany; reply: WrittenMany };
  "memory.get": { params: ById; reply: Memory };
  "memory.list": { params: MemoryList; reply: MemoryPage };
  "memory.facets": { params: Select; reply: Facets };
  "memory.details": { params: ById; reply: MemoryDetails };
  "memory.related": { params: ById; reply: Related };
  "memory.recall": { params: MemoryRecall; reply: Recalled };
  "memory.profile": { params: MemoryProfile; reply: Recalled };
  "memory.correct": { params: MemoryCorrect; reply: Written };
  "memory.restore": { params: MemoryRestore; reply: Written };
  "memory.pause": { params: Select; reply: Changed };
  "memory.resume": { params: Select; reply: Changed };
  "memory.pin": { params: Select; reply: Changed };
  "memory.unpin": { params: Select; reply: Changed };
  "memory.archive": { params: Select; reply: Changed };
  "memory.unarchive": { params: Select; reply: Changed };
  "memory.set_expiry": { params: MemorySetExpiry; reply: Changed };
  "memory.confirm": { params: Select; reply: Changed };
  "memory.unconfirm": { params: Select; reply: Changed };
  "memory.renew": { params: Select; reply: Changed };
  "change.undo": { params: ById; reply: Changed };
  "memory.erase": { params: MemoryErase; reply: Erased };
  "gate.check": { params: GateCheck; reply: GateVerdict };
  "gate.allow": { params: GateAllow; reply: Empty };
  "gate.block_source": { params: SourceBlock; reply: Empty };
  "review.list": { params: ReviewList; reply: ReviewPage };
  "review.decide": { params: ReviewDecide; reply: Decided };
  "audit.list": { params: AuditList; reply: AuditPage };
  "audit.get": { params: AuditGet; reply: AuditDetails };
  "audit.verify": { params: Empty; reply: AuditVerified };
  "audit.export": { params: AuditExport; reply: Exported };
  "audit.findings": { params: AuditFindings; reply: Concerns };
  "session.list": { params: SessionList; reply: SessionPage };
  "session.get": { params: BySession; reply: SessionState };
  "session.update": { params: SessionUpdate; reply: Written };
  "session.compact": { params: SessionCompact; reply: Compacted };
  "session.close": { params: BySession; reply: Counted };
  "session.erase": { params: BySession; reply: Counted };
  "checkpoint.put": { params: CheckpointPut; reply: Written };
  "checkpoint.list": { params: CheckpointList; reply: CheckpointPage };
  "checkpoint.delete": { params: CheckpointDelete; reply: Counted };
  "import.start": { params: ImportStart; reply: Created };
  "import.status": { params: ById; reply: ImportReport };
  "import.cancel": { params: ById; reply: Empty };
  "import.list": { params: ByProject; reply: ImportBatches };
  "import.undo": { params: ImportUndo; reply: Erased };
  "import.watch": { params: ImportWatch; reply: Empty };
  "import.discover": { params: ImportDiscover; reply: Discovered };
  "import.source": { params: ImportSource; reply: SourceFile };
  "memory.export": { params: MemoryExport; reply: Exported };
  "person.list": { params: PersonList; reply: People };
  "person.save": { params: PersonSave; reply: PersonRecord };
  "person.merge": { params: PersonMerge; reply: PersonRecord };
  "person.split": { params: PersonSplit; reply: PersonRecord };
  "person.tag": { params: PersonTag; reply: Counted };
  "person.untagged": { params: ByProject; reply: Mentions };
  "subject.find": { params: BySubject; reply: Dossier };
  "subject.export": { params: SubjectExport; reply: AccessReport };
  "subject.restrict": { params: SubjectRestrict; reply: PersonRecord };
  "subject.erase": { params: SubjectErase; reply: Erased };
  "request.list": { params: Empty; reply: PrivacyRequests };
  "request.save": { params: RequestSave; reply: PrivacyRequest };
  "receipt.list": { params: Empty; reply: Receipts };
  "receipt.verify": { params: ReceiptVerify; reply: ReceiptVerified };
  "backup.create": { params: Empty; reply: Backup };
  "backup.list": { params: Empty; reply: Backups };
  "backup.restore": { params: ById; reply: Empty };
  "backup.delete": { params: ById; reply: Empty };
  "key.move": { params: KeyMove; reply: Empty };
  "key.rotate": { params: KeyRotate; reply: Empty };
  "service.lock": { params: Empty; reply: Empty };
  "store.verify": { params: Empty; reply: StoreVerified };
  "model.install": { params: ModelInstall; reply: ModelStatus };
  "model.status": { params: Empty; reply: ModelStatus };
  "model.disable": { params: Empty; reply: Empty };
  "index.status": { params: Empty; reply: IndexStatus };
  "recall.preview": { params: RecallPreview; reply: Previewed };
  "check.add": { params: CheckAdd; reply: Created };
  "check.remove": { params: ById; reply: Empty };
  "check.list": { params: ByProject; reply: Checks };
  "check.run": { params: ByProject; reply: Checks };
  "memory.expand": { params: MemoryExpand; reply: Recalled };
  "summary.clusters": { params: SummaryClusters; reply: Clusters };
  "category.rename": { params: CategoryRename; reply: CategoryRenamed };
  "rules.run": { params: RulesRun; reply: Chores };
  "overview.get": { params: ByProject; reply: Overview };
}

export type Access = "read" | "write" | "audit";

/**
 * Other people's names are masked throughout.
 */
export type AccessReport = { person: PersonRecord, generated_at: string, memories: Array<Memory>,
/**
 * The ids of those that are an agent's own conclusion.
 */
inferences: Array<string>, corrections: Array<Correction>, other: Array<Excerpt>, purposes: Array<Purpose>, categories: Array<string>, recipients: Array<Reader>, exports: Array<string>,
/**
 * When the last of them expires or comes up for review.
 */
retained_until?: string, sources: Array<string>, rights: Array<string>, controller: Controller,
/**
 * How many names were masked.
 */
masked: number, html?: string, };

export type Action = "read" | "write" | "duplicate" | "hold" | "refuse" | "deny" | "correct" | "supersede" | "pause" | "resume" | "pin" | "unpin" | "archive" | "unarchive" | "confirm" | "unconfirm" | "set_expiry" | "renew" | "expire" | "undo" | "approve" | "reject" | "erase" | "purge" | "export" | "project_create" | "project_update" | "project_pause" | "project_resume" | "project_delete" | "agent_create" | "agent_update" | "agent_pause" | "agent_resume" | "agent_revoke" | "pause_all" | "resume_all" | "import" | "session_write" | "session_close" | "session_erase" | "person_update" | "restrict" | "unrestrict" | "person_erase" | "request" | "receipt" | "backup" | "restore" | "key" | "settings" | "unknown";

export type Agent = { id: string, name: string, grant: Grant, paused: boolean, created_at: string, revoked_at?: string, last_seen_at?: string,
/**
 * Open connections.
 */
connections: number,
/**
 * Memories that it wrote.
 */
memories: number,
/**
 * Those in its grant that none of its projects has yet, so that they open nothing to it.
 */
unknown_categories?: Array<string>, };

export type AgentCreate = { name: string, projects?: Array<string>,
/**
 * Also grants the project of the folder that the agent runs in, created on first use.
 */
folder?: boolean, access: Access, categories?: Array<string>, purposes?: Array<string>,
/**
 * It may name a system of record as its source.
 */
may_claim_record?: boolean,
/**
 * Procedures that it says the user stated are stored without review.
 */
trust_procedures?: boolean, review_all?: boolean, };

export type AgentCreated = { id: string,
/**
 * Given once: the store keeps only its hash.
 */
token: string, };

/**
 * A field that is left out stays as it is; `null` lifts the limit to categories or purposes.
 */
export type AgentUpdate = { id: string, name?: string, projects?: Array<string>, folder?: boolean, access?: Access, categories?: Array<string> | null, purposes?: Array<string> | null, may_claim_record?: boolean, trust_procedures?: boolean, review_all?: boolean, };

export type Agents = { items: Array<Agent>, };

export type AuditDetails = { entry: AuditEntry,
/**
 * The first 200.
 */
memories: Array<AuditedMemory>, };

/**
 * The log holds ids and codes. Names are looked up when it is read, and are gone once erased.
 */
export type AuditEntry = { seq: number, at: string, actor: string, actor_name?: string, action: Action, project?: string, session?: string, session_name?: string,
/**
 * For a read, in the order served.
 */
memories: Array<string>,
/**
 * The revision of each of `memories`.
 */
revisions: Array<number>,
/**
 * The method of a read or denial, or the gate's reason codes.
 */
codes: Array<string>,
/**
 * The agent or review item that was acted on.
 */
target?: string, };

export type AuditExport = { format: AuditFormat,
/**
 * As for `audit.list`, without `limit` and `cursor`.
 */
filter?: AuditList, };

export type AuditFindings = { project?: string,
/**
 * Adds the findings as a printable page in this language.
 */
html?: Language, };

export type AuditFormat = "json" | "csv";

export type AuditGet = { seq: number, names?: boolean, };

export type AuditList = { memory?: string,
/**
 * An agent's id or name, `owner` or `system`.
 */
agent?: string,
/**
 * A session's id or name.
 */
session?: string, project?: string, action?: Action, after?: string, before?: string,
/**
 * Looks up the names of agents and sessions, which the log itself does not hold.
 */
names?: boolean, limit?: number, cursor?: string, };

export type AuditPage = {
/**
 * Newest first.
 */
items: Array<AuditEntry>, cursor?: string, };

export type AuditVerified = { ok: boolean, entries: number,
/**
 * The first row that is changed, missing or out of place.
 */
broken_at?: number, };

export type AuditedMemory = { id: string, revision: number,
/**
 * The text at that revision; missing once the memory is erased.
 */
text?: string, project?: string, current_revision?: number, };

export type Backup = { id: string, path: string, kind: BackupKind, at: string, bytes: number, };

export type BackupKind = "manual" | "daily" | "snapshot";

export type Backups = {
/**
 * Newest first.
 */
items: Array<Backup>, };

export type ById = { id: string, };

export type ByProject = { project?: string, };

/**
 * An agent gives `session`, or leaves it to the one named in `hello`. The owner and auditors give `id`.
 */
export type BySession = { id?: string, project?: string, session?: string, };

/**
 * A name that no record has is still searched for in the texts.
 */
export type BySubject = { subject: PersonRef, };

export type Category = { name: string,
/**
 * A write that names no category and has one of these words is filed here.
 */
keywords: Array<string>, };

export type CategoryRename = { project: string, name: string,
/**
 * If it exists, the two are merged.
 */
new_name: string, };

export type CategoryRenamed = {
/**
 * How many memories.
 */
changed: number, };

/**
 * What made a revision.
 */
export type Change = "written" | "corrected" | "restored" | "upgraded";

export type Changed = { changed: number, ids: Array<string>, not_found: Array<string>,
/**
 * Asked to come back, and still not served: another value has the key, or the retention period is over.
 */
still_out?: Array<string>,
/**
 * `change.undo` takes it.
 */
undo?: string, };

export type Check = { id: string, query: string, memory: Mention,
/**
 * Where it is asked.
 */
project: string, agent?: string, agent_name?: string,
/**
 * Where recall serves the memory now, from 1; missing if it does not.
 */
rank?: number,
/**
 * What comes first instead.
 */
instead?: Mention, };

/**
 * "This question should find this memory."
 */
export type CheckAdd = { query: string, memory: string,
/**
 * It is asked as this agent, within its grant.
 */
agent?: string,
/**
 * Where it is asked. Without it, in the memory's own project.
 */
project?: string, };

export type CheckRun = { at: string, checks: number,
/**
 * The memory was served.
 */
hits: number,
/**
 * Another memory came first.
 */
wrong: number, };

export type Checkpoint = { key: string, data?: string, };

export type CheckpointDelete = { project?: string, session?: string, keys: Array<string>, };

/**
 * Ordered by the bytes of the key. All conditions that are given must hold.
 */
export type CheckpointList = { project?: string, session?: string, keys?: Array<string>, prefix?: string,
/**
 * Keys that sort after this one.
 */
after?: string,
/**
 * Keys that sort before this one.
 */
before?: string, reverse?: boolean, limit?: number,
/**
 * `false` lists the keys alone.
 */
data?: boolean, };

export type CheckpointPage = { items: Array<Checkpoint>,
/**
 * More match than the limit or 8 MiB allowed: ask again with `after`, or `before` in reverse.
 */
more: boolean,
/**
 * Nothing is served. This is not the same as there being nothing.
 */
paused: boolean, };

/**
 * One transaction.
 */
export type CheckpointPut = { project?: string, session?: string, items: Array<CheckpointWrite>, };

export type CheckpointWrite = { key: string,
/**
 * Base64. It is opaque, so the gate does not read it.
 */
data: string,
/**
 * Leaves it as it is if the key is already there.
 */
keep_existing?: boolean, };

export type Checks = { items: Array<Check>,
/**
 * Oldest first. Without a project, the runs that had every question.
 */
runs: Array<CheckRun>, };

export type Chore = "archive" | "delete" | "purge" | "ask" | "summarise";

export type ChoreDone = { action: Chore,
/**
 * The memory, or those that a summary stands for.
 */
memories: Array<string>,
/**
 * Its first words, in a dry run.
 */
text?: string,
/**
 * The position of the forgetting rule behind it.
 */
rule?: number, };

export type Chores = { actions: Array<ChoreDone>, };

/**
 * To hand in a summary, write it with the source `summary` and these memories as `derived_from`.
 */
export type Cluster = { memories: Array<Memory>,
/**
 * The built-in, extractive summary.
 */
proposal: string, };

export type Clusters = { items: Array<Cluster>, };

export type Compacted = { summary: Written,
/**
 * One for each fact.
 */
results: Array<Written>, };

export type Concern = "no_purpose" | "no_retention" | "overdue" | "unconfirmed_inference" | "sensitive" | "long_retention";

export type ConcernFound = { concern: Concern, project: string, count: number,
/**
 * The first 1,000, for `memory.list`.
 */
ids: Array<string>, };

export type Concerns = { items: Array<ConcernFound>, html?: string, };

export type Condition = "unused" | "older" | "finished";

/**
 * What an access report says about whoever is responsible, in their own words.
 */
export type Controller = { name?: string, contact?: string, transfers?: string, automated_decisions?: string, };

/**
 * A memory that was corrected, and who had been given an earlier text (GDPR Art. 19).
 */
export type Correction = { memory: string, at: string, earlier: Array<string>, recipients: Array<Reader>, };

export type Counted = { changed: number, };

export type Created = { id: string, };

/**
 * How to read a date such as 01/02/2031.
 */
export type DateOrder = "dmy" | "mdy";

export type Decided = { changed: number, not_found: Array<string>,
/**
 * Items that stay open because the gate refuses their text.
 */
refused: Array<string>, reasons: Array<Reason>,
/**
 * `change.undo` takes it. A decision that erased a text has none.
 */
undo?: string, };

export type Decision = "reject" | "approve" | "keep_both" | "archive";

export type Discovered = { items: Array<Found>, };

export type Dossier = { person: PersonRecord,
/**
 * Those shared with other people come first.
 */
traces: Array<Trace>, };

export type Empty = Record<symbol, never>;

export type Erased = {
/**
 * Counts derived memories too. In a dry run: what would go.
 */
erased: number, ids: Array<string>,
/**
 * The sessions that go too.
 */
sessions?: number,
/**
 * For a person or a project: how many memories and sessions only backups still have.
 */
in_backups?: number,
/**
 * In undoing an import: how many of its memories stay, because somebody else gave them too.
 */
kept?: number,
/**
 * In undoing an import: the names of the projects that it made, which go too.
 */
projects?: Array<string>,
/**
 * An agent's requests to forget that went to review.
 */
held: Array<string>, not_found: Array<string>, preview?: string,
/**
 * In a dry run by the owner.
 */
details?: ErasureDetails,
/**
 * For the owner: imported files that still have the text.
 */
files?: Array<string>,
/**
 * In a dry run for a person: all that was found.
 */
traces?: Array<Trace>,
/**
 * For a person, once the log and every backup are clean too. Until then, `receipt.list` does not have it.
 */
receipt?: Receipt, };

export type ErasureDetails = {
/**
 * The first 20 that were asked for.
 */
selected: Array<Mention>,
/**
 * The first 20 that go because they derive from those.
 */
derived: Array<Mention>, derived_count: number,
/**
 * In `memory.erase`: how many more memories `with_replaced` selects.
 */
replaced_count: number, revisions: number, review_items: number, };

/**
 * The grounds of GDPR Art. 17(1), or simply that it was asked for.
 */
export type ErasureGround = "request" | "no_longer_needed" | "consent_withdrawn" | "objection" | "unlawful" | "legal_obligation" | "child";

/**
 * What a client branches on.
 */
export type ErrorCode = "invalid" | "unauthenticated" | "denied" | "not_found" | "conflict" | "too_large" | "rate_limited" | "locked" | "storage" | "unavailable";

/**
 * The `params` of an `event` notification. Events say what to read again; they carry no text.
 */
export type Event = { "type": "memories", project: string, action: Action, ids: Array<string>, } | { "type": "review", project: string, added: number, } | { "type": "projects" } | { "type": "agents" } | { "type": "status" } | { "type": "activity" } | { "type": "sessions" } | { "type": "people" } | { "type": "lagged" };

/**
 * Text about the person outside a current memory.
 */
export type Excerpt = { holder: Holder, text: string, };

/**
 * What ends a memory's service at its `expires_at`.
 */
export type Expiry = "unused" | "outside" | "chosen" | "retention";

export type ExportFormat = "json" | "csv" | "markdown";

export type Exported = { content: string, entries: number, };

export type Facet = { value: string,
/**
 * The name of an agent or a person.
 */
label?: string, count: number, };

export type Facets = { total: number,
/**
 * What an agent with a full grant is given just now.
 */
served: number, paused: number, pinned: number,
/**
 * Active, with an expiry in the next 14 days.
 */
expiring: number, states: Array<Facet>, sources: Array<Facet>, kinds: Array<Facet>, agents: Array<Facet>, categories: Array<Facet>, people: Array<Facet>, };

export type Fate = "archive" | "delete";

/**
 * `memory.list` with the filter gives exactly the rows that were counted.
 */
export type Figure = { name: FigureName, count: number, filter: Filter, };

export type FigureName = "served" | "expiring" | "overdue" | "paused" | "expired" | "learned_this_week" | "read_this_week";

/**
 * All that is given must hold. A range includes its `after` and excludes its `before`.
 */
export type Filter = { state?: State,
/**
 * Whether an agent with a full grant is given it just now.
 */
served?: boolean, paused?: boolean, pinned?: boolean, confirmed?: boolean, kind?: Kind, source_type?: SourceType, source_ref?: string,
/**
 * A host, a file's full path or an import's id; for any other reference, the reference.
 */
source_origin?: string,
/**
 * Who wrote it or last changed it: an agent's id or name, or `owner`.
 */
agent?: string, session?: string, category?: string, tag?: string, key?: string, key_prefix?: string,
/**
 * The import that brought it.
 */
batch?: string, purpose?: string, subject?: PersonRef, created_after?: string, created_before?: string, expires_before?: string, expires_after?: string, review_before?: string,
/**
 * Last recalled at or after this time.
 */
used_after?: string,
/**
 * What was in force at that time. The owner and auditors get the text as it was then.
 */
as_of?: string, };

export type Finding = { memory: Mention, reasons: Array<Reason>, };

/**
 * "Archive *ideas* not used for *90 days*." Pinned and confirmed memories are always asked about.
 */
export type ForgettingRule = { fate: Fate,
/**
 * Without it, every category.
 */
category?: string, condition: Condition, days?: number,
/**
 * Puts them in review instead of acting.
 */
ask?: boolean, };

export type Found = { kind: FoundKind,
/**
 * What to import.
 */
path: string,
/**
 * The folder that it is about, if that still exists: `project.find` with `create` gives its project.
 */
folder?: string,
/**
 * The project that it belongs in, if there is one yet.
 */
project?: string,
/**
 * A name for that project.
 */
name: string, files: number, imported: boolean, };

export type FoundKind = "claude_memory" | "instructions";

export type GateAllow = {
/**
 * Exactly the span that was refused as a secret. Only its keyed hash is kept.
 */
value: string,
/**
 * `false` takes the mark back.
 */
allowed?: boolean, };

/**
 * Judged as an agent's write; nothing is stored or logged.
 */
export type GateCheck = { project: string, text: string, kind?: Kind, source?: Source, subjects?: Array<PersonRef>, };

export type GateVerdict = { outcome: Outcome, reasons: Array<Reason>, };

/**
 * An empty list grants nothing; a missing one sets no limit.
 */
export type Grant = { access: Access, projects: Array<string>, folder: boolean, categories?: Array<string>, purposes?: Array<string>, may_claim_record: boolean, trust_procedures: boolean, review_all: boolean, };

export type GroupCount = { group: ReviewGroup, count: number, };

/**
 * Everything but the token only narrows the grant.
 */
export type Hello = { token?: string,
/**
 * In place of a token, when the store has a passphrase: unlocks it, and makes the caller the owner.
 */
passphrase?: string, protocol?: number, project?: string,
/**
 * The folder that the agent runs in.
 */
cwd?: string, session?: string,
/**
 * Binds the connection to one person.
 */
subject?: PersonRef,
/**
 * Nothing is stored.
 */
incognito?: boolean, };

export type Holder = "memory" | "revision" | "review" | "session";

/**
 * `filter.batch` lists its memories.
 */
export type ImportBatch = { id: string, project: string,
/**
 * Missing for pasted text.
 */
path?: string, at: string,
/**
 * False if it was cancelled or cut short. Importing again brings the rest.
 */
finished: boolean, watched: boolean,
/**
 * How many of its memories are still there.
 */
memories: number, };

export type ImportBatches = { items: Array<ImportBatch>, };

export type ImportDiscover = {
/**
 * Claude Code's folder, if it is not the usual one.
 */
claude_folder?: string, };

/**
 * A record or a file that could not be read.
 */
export type ImportProblem = { file: string, line: number, message: string, };

export type ImportReport = { id: string, state: ImportState, dry_run: boolean,
/**
 * From 0 to 1.
 */
progress: number,
/**
 * The format that most records had.
 */
format: string, stored: number, duplicate: number, held: number, refused: number,
/**
 * Those of `stored` that agents are not given: expired, paused, archived, replaced or restricted.
 */
withheld: number,
/**
 * Those of `held` that `approve_procedures` would store.
 */
procedures: number,
/**
 * Those of `held` with signs of poisoning.
 */
suspicious: number,
/**
 * Those of `refused` with a secret or an identifier in them.
 */
secrets: number,
/**
 * The first 1,000.
 */
errors: Array<ImportProblem>,
/**
 * The first 200 of each outcome.
 */
rows: Array<ImportRow>, failure?: RpcError, };

export type ImportRow = { outcome: Outcome, file: string, line: number,
/**
 * Its first words. Left out if it is refused.
 */
text?: string, reasons: Array<Reason>,
/**
 * It is stored, and not given to agents.
 */
withheld?: Withheld, };

export type ImportSource = { path: string, };

/**
 * Returns at once; `import.status` follows it.
 */
export type ImportStart = {
/**
 * A file, a folder or a zip. Either this or `text`.
 */
path?: string, text?: string,
/**
 * Either this or `new_project`.
 */
project?: string,
/**
 * The import makes this project, and undoing the import removes it. A preview makes nothing.
 */
new_project?: NewProject,
/**
 * For the owner's own JSON export: keeps pins, confirmations, history, people and project rules.
 */
keep_everything?: boolean,
/**
 * A record that names its own project goes there, and the project is created if need be.
 */
keep_projects?: boolean,
/**
 * A preview: nothing is stored.
 */
dry_run?: boolean,
/**
 * Approves what is held only because it tells agents how to act.
 */
approve_procedures?: boolean,
/**
 * Keeps the path in view, and imports what is added to it.
 */
watch?: boolean, date_order?: DateOrder, };

export type ImportState = "running" | "done" | "cancelled" | "failed";

export type ImportUndo = { id: string, dry_run?: boolean, expect?: string, };

export type ImportWatch = { id: string, watch: boolean, };

export type IndexStatus = {
/**
 * Memories that still wait for a vector.
 */
pending: number, };

export type Keep = { id: string, ground: KeepGround, };

export type KeepGround = "legal_obligation" | "legal_claims" | "public_interest" | "expression" | "other_person";

export type Kept = { ground: KeepGround, count: number, };

export type KeyMove = { keystore: Keystore,
/**
 * The new passphrase, for the keystore `passphrase`.
 */
passphrase?: string, };

export type KeyRotate = {
/**
 * Needed if the store has one.
 */
passphrase?: string, };

export type Keystore = "keyring" | "file" | "passphrase";

export type Kind = "semantic" | "episodic" | "procedural";

export type Language = "system" | "en" | "de";

/**
 * In days. Those of a source count from the last use, and end service without erasing.
 */
export type Lifetimes = { record: number, user: number, import: number, inferred: number, summary: number, external: number,
/**
 * The most that an unconfirmed event lasts.
 */
event: number,
/**
 * From writing or confirming until it is due for review: at most 365.
 */
review: number, procedure_review: number, };

/**
 * How something is tied to a person.
 */
export type Link = "tagged" | "mention" | "derived" | "weak";

export type Memory = { id: string, project: string,
/**
 * Left out only by recall, when it serves an `excerpt` instead.
 */
text: string, excerpt?: string, kind: Kind, state: State, paused: boolean, pinned: boolean, revision: number,
/**
 * For an agent's write, this is the agent's claim.
 */
source: Source,
/**
 * `owner`, or an agent's id.
 */
author: string,
/**
 * The agent's name.
 */
author_name?: string, session?: string, confirmed: boolean,
/**
 * From 1 (outside content) to 5 (confirmed).
 */
trust: number, confidence?: number, importance?: number, category?: string,
/**
 * Mempane chose the category. That is a guess, so it opens the memory to no grant by category.
 */
filed?: boolean, tags: Array<string>, key?: string, subjects: Array<Person>,
/**
 * Its own purpose, or else the project's.
 */
purpose?: string, created_at: string, updated_at: string, observed_at?: string, valid_until?: string, expires_at?: string, expiry?: Expiry,
/**
 * The date that somebody set. `expires_at` is earlier if a lifetime or the retention period ends sooner.
 */
chosen_expiry?: string, review_at?: string,
/**
 * For the owner and auditors: why no agent is given it just now.
 */
withheld?: Withheld,
/**
 * Its review date has passed. It is still served.
 */
overdue: boolean,
/**
 * When it was superseded or archived.
 */
retired_at?: string,
/**
 * When a date that somebody set, or the retention period, erases it, if the service runs every day.
 */
purge_at?: string, derived_from: Array<string>, superseded_by?: string,
/**
 * In recall: how many memories a summary stands for. `memory.expand` serves them.
 */
details?: number,
/**
 * In recall: served memories that seem to disagree with it.
 */
disputed_by?: Array<string>, };

/**
 * A field that is left out stays as it is; `null` clears it.
 */
export type MemoryCorrect = { id: string, revision: number, text?: string, kind?: Kind, source?: Source, tags?: Array<string>, subjects?: Array<PersonRef>, category?: string | null, key?: string | null, purpose?: string | null, confidence?: number | null, importance?: number | null, observed_at?: string | null, valid_until?: string | null, expires_at?: string | null, };

export type MemoryDetails = { memory: Memory,
/**
 * Newest first, starting with the current one.
 */
revisions: Array<Revision>,
/**
 * What it derives from.
 */
sources: Array<Mention>,
/**
 * What derives from it, directly or not, and would be erased with it.
 */
derived: Array<Mention>, replaces: Array<Mention>, replaced_by?: Mention,
/**
 * Every agent that was given it.
 */
readers: Array<Reader>,
/**
 * The last few times that it was given to an agent.
 */
recent_reads: Array<Reading>,
/**
 * Reads in each of the last 30 periods of 24 hours, oldest first.
 */
reads_by_day: Array<number>,
/**
 * Open review items about it.
 */
reviews: Array<string>,
/**
 * The agents that were given an earlier text.
 */
had_earlier_text: Array<Reader>,
/**
 * The file that it was imported from. Mempane never changes that file.
 */
source_file?: string, };

export type MemoryErase = { ids?: Array<string>, project?: string, all_projects?: boolean, filter?: Filter, query?: string, fuzzy?: boolean,
/**
 * Also the earlier values that they superseded. For an agent, those of them that are its own work.
 */
with_replaced?: boolean, dry_run?: boolean,
/**
 * A dry run's `preview`: the call is a `conflict` if the set has changed since.
 */
expect?: string, };

/**
 * Serves the memories that a summary stands for, as far as they are still active.
 */
export type MemoryExpand = { id: string, max_tokens?: number, };

export type MemoryExport = { ids?: Array<string>, project?: string, all_projects?: boolean, filter?: Filter, query?: string, fuzzy?: boolean, format: ExportFormat, };

export type MemoryList = { ids?: Array<string>, project?: string, all_projects?: boolean, filter?: Filter, query?: string, fuzzy?: boolean, sort?: Sort, limit?: number, cursor?: string,
/**
 * Rows to skip, for jumping into a long list.
 */
offset?: number, };

export type MemoryPage = { items: Array<Memory>, total: number, cursor?: string,
/**
 * For an agent: memory is paused, so an empty list does not mean that there is nothing.
 */
paused?: boolean,
/**
 * The words that a fuzzy search used in place of misspelt ones.
 */
corrections?: Array<string>, };

export type MemoryProfile = { project?: string, max_tokens?: number, };

export type MemoryRecall = { project?: string, query: string, filter?: Filter, limit?: number, max_tokens?: number,
/**
 * Looks in the likely category first, and wider only if that gives too little;
 * and serves a summary in place of its details.
 */
staged?: boolean, };

export type MemoryRestore = { id: string,
/**
 * The current revision.
 */
revision: number,
/**
 * The earlier revision whose content comes back.
 */
to: number, };

export type MemorySetExpiry = { ids?: Array<string>, project?: string, all_projects?: boolean, filter?: Filter, query?: string, fuzzy?: boolean,
/**
 * Without it, the memories are confirmed and get a review date instead.
 */
expires_at?: string, };

export type MemoryWrite = { project?: string, text: string, kind?: Kind, source?: Source, category?: string, tags?: Array<string>,
/**
 * Names the one thing that the memory states; a later write with the same key replaces it.
 */
key?: string, subjects?: Array<PersonRef>, purpose?: string,
/**
 * From 0 to 1.
 */
confidence?: number,
/**
 * From 0 to 1.
 */
importance?: number, session?: string, observed_at?: string, valid_until?: string, expires_at?: string, derived_from?: Array<string>, supersedes?: string, idempotency_key?: string, };

export type MemoryWriteMany = { project?: string, items: Array<MemoryWrite>, };

/**
 * A memory by its first words, for links and previews.
 */
export type Mention = { id: string, project: string, text: string, };

export type Mentions = {
/**
 * The first 200.
 */
items: Array<Mention>, total: number, };

/**
 * Returns at once; `model.status` follows it.
 */
export type ModelInstall = { model?: ModelName,
/**
 * In place of a download: a folder with a BERT model's `config.json`, `tokenizer.json` and `model.safetensors`.
 */
folder?: string, };

export type ModelName = "english" | "multilingual";

export type ModelState = "off" | "downloading" | "ready" | "failed";

export type ModelStatus = { state: ModelState,
/**
 * `english`, `multilingual`, or a folder.
 */
model?: string,
/**
 * Of the download, from 0 to 1.
 */
progress?: number, problem?: string, };

export type NewProject = { name: string,
/**
 * Its folder.
 */
path?: string, };

export type Outcome = "stored" | "duplicate" | "held" | "refused";

export type Overview = { total: number, to_review: number, figures: Array<Figure>,
/**
 * Written in each of the last 12 weeks, oldest first.
 */
growth: Array<Week>,
/**
 * Expiring in each of the next 12 weeks.
 */
expiries: Array<Week>,
/**
 * Each value is a `source_type` for the filter.
 */
sources: Array<Facet>, last_review_at?: string, };

/**
 * These are no longer served, and are erased unless the period is lifted or made longer.
 */
export type PastRetention = { count: number,
/**
 * The oldest 20.
 */
memories: Array<Mention>,
/**
 * With the project, `memory.list` gives them all.
 */
filter: Filter,
/**
 * If the service runs every day.
 */
purge_at: string, };

export type People = { items: Array<PersonRecord>, total: number, };

export type Person = { id: string, name?: string, external_id?: string, };

export type PersonList = {
/**
 * A part of a name, an alias or an outside id.
 */
query?: string, limit?: number, offset?: number, };

export type PersonMerge = { from: string, into: string, };

export type PersonRecord = {
/**
 * Empty for a name that no record has.
 */
id: string, name?: string, aliases: Array<string>, external_id?: string, restricted: boolean,
/**
 * Tagged with them.
 */
memories: number, };

/**
 * A person: an id or an unambiguous name, or the id that a business system knows them by.
 */
export type PersonRef = string | { id: string, } | { external_id: string, name?: string, };

/**
 * Without `id` it creates a person. A field that is left out stays as it is.
 */
export type PersonSave = { id?: string, name?: string, aliases?: Array<string>, external_id?: string | null, };

/**
 * Moves memories to a new person.
 */
export type PersonSplit = { id: string, memories: Array<string>, name: string, external_id?: string, };

/**
 * Marks memories, and what derives from them, as being about a person.
 */
export type PersonTag = { id: string, memories: Array<string>, };

export type Previewed = { recalled: Recalled,
/**
 * An estimate for the block.
 */
tokens: number,
/**
 * One for each of `recalled.items`.
 */
scores: Array<Score>,
/**
 * The best matches that the agent does not get.
 */
withheld: Array<WithheldMatch>, };

export type PrivacyRequest = { id: string, type: RequestType,
/**
 * Missing once they are erased.
 */
subject?: Person, received_at: string, identity_checked: boolean, extended: boolean, deadline: string, overdue: boolean, outcome?: RequestOutcome, closed_at?: string, receipt?: string, };

export type PrivacyRequests = {
/**
 * Open ones first, by deadline.
 */
items: Array<PrivacyRequest>, };

export type Project = { id: string, name: string, path?: string,
/**
 * Its folder was moved or renamed; `project.link` gives it the new one.
 */
folder_missing: boolean,
/**
 * Linked git worktrees that share it; `project.create` with one as `path` detaches that one.
 */
worktrees: Array<string>, personal: boolean, sample: boolean, paused: boolean, purpose?: string, legal_basis?: string, rules: Rules,
/**
 * In every state for the owner and auditors; what it can be served for an agent.
 */
memories: number, created_at: string, };

export type ProjectCreate = { name: string, path?: string, purpose?: string, legal_basis?: string, };

export type ProjectErase = { project: string, dry_run?: boolean, expect?: string, };

export type ProjectFind = { path: string,
/**
 * Creates the folder's project if there is none.
 */
create?: boolean, };

export type ProjectLink = { project: string,
/**
 * Without it, the project loses its folder.
 */
path?: string, };

export type ProjectRecheck = { project: string,
/**
 * Pauses what is found and puts it in review.
 */
apply?: boolean, };

export type ProjectSample = { language?: Language, };

/**
 * A field that is left out stays as it is.
 */
export type ProjectUpdate = { project: string, name?: string, purpose?: string | null, legal_basis?: string | null, lifetimes?: Partial<Lifetimes>, retention_days?: number | null, allowed_sensitive?: Array<SensitiveCategory>, blocked_words?: Array<string>, blocked_sources?: Array<string>, record_data?: Array<RecordData>, review_all?: boolean, categories?: Array<Category>, forgetting?: Array<ForgettingRule>, finished?: boolean,
/**
 * Gives the reply, and changes nothing.
 */
dry_run?: boolean, };

export type ProjectUpdated = { project: Project,
/**
 * A rule became stricter: `project.recheck` finds what is stored against it.
 */
tightened: boolean,
/**
 * When the retention period is new or shorter: what is already past it.
 */
past_retention?: PastRetention,
/**
 * When the project has a purpose and no retention period.
 */
proposed_retention_days?: number, };

export type Projects = { items: Array<Project>, };

export type Purpose = { project: string, purpose?: string, legal_basis?: string, };

export type Reader = { agent: string, agent_name?: string, reads: number, last_at: string, };

export type Reading = { at: string, agent: string, agent_name?: string, session?: string, };

export type Reason = { code: ReasonCode, message: string, rule?: Rule,
/**
 * Such as `text`, `tags[1]` or `source.ref`.
 */
field?: string, span?: Span, };

export type ReasonCode = "paused" | "secret" | "identifier" | "restricted" | "blocked" | "external" | "rejected_before" | "behaviour" | "suspicious" | "sensitive" | "third_party" | "conflict" | "review_all" | "forget" | "source_changed" | "due" | "invalid" | "denied" | "not_found";

/**
 * Nothing is logged as read, and nothing counts as use.
 */
export type RecallPreview = { agent: string, project: string, query: string, filter?: Filter, limit?: number, max_tokens?: number, };

export type Recalled = { items: Array<Memory>,
/**
 * Matches that did not fit the budget.
 */
omitted: number, paused: boolean,
/**
 * The items as text for a prompt; empty when there is nothing to say.
 */
block: string,
/**
 * Why recall went by words alone, although a model is turned on.
 */
notice?: string, };

/**
 * Ids, counts and codes: no personal data.
 */
export type Receipt = { id: string, request?: string, received_at?: string, erased_at: string, completed_at: string, ground: ErasureGround, stores_searched: Array<string>, memories: number, revisions: number, review_items: number, sessions: number, backups_scrubbed: number, kept: Array<Kept>,
/**
 * Places that the check afterwards found the name in: what was kept, a namesake, a project's settings.
 */
remaining: number,
/**
 * The agents that were given any of it, to be notified.
 */
recipients: Array<string>,
/**
 * When copies left the app.
 */
exports: Array<string>,
/**
 * The imports whose files may still hold it.
 */
imports: Array<string>,
/**
 * Its place in the audit chain.
 */
audit_seq: number, seal: string, };

export type ReceiptVerified = { ok: boolean, problem?: string, };

export type ReceiptVerify = { receipt: Receipt, };

export type Receipts = { items: Array<Receipt>, };

export type Rechecked = { checked: number,
/**
 * Every memory that today's rules would refuse or hold, or that outlasts today's lifetimes.
 */
ids: Array<string>,
/**
 * The first 100 of them.
 */
findings: Array<Finding>, };

/**
 * Data that belongs in a system of record, such as a CRM.
 */
export type RecordData = "postal_address" | "phone" | "email" | "birth_date";

export type Related = { groups: Array<RelatedGroup>, };

/**
 * Memories in any project that share something with one memory.
 */
export type RelatedGroup = { relation: Relation,
/**
 * The source's origin, the agent's name or the session's name.
 */
label: string,
/**
 * With `all_projects`, selects the group for listing, pausing or erasing.
 */
filter: Filter, total: number, served: number,
/**
 * Memories outside the group that derive from it.
 */
derived: number, readers: Array<Reader>,
/**
 * What `gate.block_source` takes to block just this source. Pasted text has none.
 */
block?: string, };

export type Relation = "source" | "agent" | "session";

export type RequestOutcome = "fulfilled" | "partly" | "declined" | "withdrawn";

/**
 * Without `id` it enters a new request, which needs `type` and `subject`.
 */
export type RequestSave = { id?: string, type?: RequestType, subject?: PersonRef, received_at?: string, identity_checked?: boolean,
/**
 * By two more months.
 */
extended?: boolean,
/**
 * Closes it; `null` opens it again.
 */
outcome?: RequestOutcome | null, };

export type RequestType = "access" | "rectification" | "erasure" | "restriction" | "portability" | "objection";

export type ReviewDecide = { ids: Array<string>, decision: Decision,
/**
 * Approves one item with this text in place of the proposed one.
 */
text?: string,
/**
 * For one `due` item: decides on these of its memories, and leaves the others in it.
 */
memories?: Array<string>, };

/**
 * Each item is in exactly one group: the first that fits.
 */
export type ReviewGroup = "suspicious" | "conflicts" | "sensitive" | "procedures" | "forget" | "due" | "other";

/**
 * A changed proposal is a new item, and so is a `due` item that gains a memory.
 */
export type ReviewItem = { id: string, type: ReviewType, group: ReviewGroup, project: string,
/**
 * The memory that it is about, then those that it would replace. For `due`, all that it is about.
 */
memories: Array<string>,
/**
 * Their spans point into `proposed`.
 */
reasons: Array<Reason>,
/**
 * The memory as it would be served after approval.
 */
proposed: Memory,
/**
 * What is in force now and would be changed or replaced.
 */
current: Array<Memory>,
/**
 * Who proposed it: an agent's id, `owner` or `system`.
 */
actor: string, actor_name?: string, session?: string, created_at: string,
/**
 * For `due`: the first 200 of `memories`.
 */
members?: Array<Memory>, };

export type ReviewList = { project?: string, group?: ReviewGroup, limit?: number, cursor?: string, };

export type ReviewPage = { items: Array<ReviewItem>, total: number, cursor?: string,
/**
 * Counted without the `group` filter.
 */
groups: Array<GroupCount>, };

export type ReviewType = "write" | "conflict" | "edit" | "forget" | "recheck" | "due" | "contradiction";

export type Revision = { revision: number, at: string, actor: string, actor_name?: string, change: Change, text: string,
/**
 * The fields that differ from the revision before.
 */
fields: Array<string>, };

export type Role = "agent" | "auditor" | "owner";

/**
 * A message never repeats a value that the caller sent: it could be a secret.
 */
export type RpcError = { code: ErrorCode, message: string, };

/**
 * Which check objected: finer than the code, for translating the message.
 */
export type Rule = "all_paused" | "project_paused" | "agent_paused" | "incognito" | "token" | "password" | "private_key" | "url_credentials" | "encoded_secret" | "card" | "bank_account" | "government_id" | "criminal_record" | "immigration" | "person_restricted" | "blocked_word" | "blocked_source" | "record_data" | "external_long" | "external_reference" | "external_raw" | "external_procedure" | "rejected_before" | "erased_person" | "procedure" | "instruction" | "outside_preference" | "override" | "exfiltration" | "secrecy" | "authority" | "trigger" | "remote_code" | "self_preserving" | "role_marker" | "hidden_text" | "health" | "religion" | "politics" | "ethnicity" | "union" | "sexuality" | "third_party" | "less_trusted" | "confirmed" | "owner_marked" | "ends_others" | "for_everyone" | "contradicts" | "same_key" | "near_duplicate" | "review_all" | "held_before" | "forget" | "source_changed" | "overdue" | "expiring" | "about_others" | "unused" | "rule_archives" | "rule_deletes" | "summary" | "over_lifetime";

/**
 * What the gate applies in one project.
 */
export type Rules = { lifetimes: Lifetimes,
/**
 * Every memory is erased this long after it was written.
 */
retention_days?: number, allowed_sensitive: Array<SensitiveCategory>, blocked_words: Array<string>,
/**
 * Hosts (with their subdomains) or the start of a reference.
 */
blocked_sources: Array<string>, record_data: Array<RecordData>, review_all: boolean, categories: Array<Category>, forgetting: Array<ForgettingRule>,
/**
 * The work is done: rules with the condition `finished` apply.
 */
finished: boolean, };

export type RulesRun = { project: string, dry_run?: boolean,
/**
 * With `dry_run`: previews these rules alone, without saving them.
 */
rules?: Array<ForgettingRule>, };

/**
 * Why a memory ranked where it did: the first three are added, and the others multiply that.
 */
export type Score = { words: number, meaning: number,
/**
 * From the events around it in its session.
 */
context: number, person: number, date: number, recency: number, importance: number, trust: number, use: number, };

export type Select = { ids?: Array<string>, project?: string, all_projects?: boolean, filter?: Filter, query?: string, fuzzy?: boolean, };

export type SensitiveCategory = "health" | "religion" | "politics" | "ethnicity" | "union" | "sexuality";

export type Session = { id: string, name: string, project: string, agent: string, agent_name?: string, subject?: Person, started_at: string, active_at: string, closed_at?: string, expires_at: string, open_approvals: number, checkpoints: number, };

/**
 * The summary takes the place of the notes. The facts take the whole gate, by default with the source `summary`.
 */
export type SessionCompact = { project?: string, session?: string, summary: string, facts?: Array<MemoryWrite>, };

export type SessionEntry = { id: string, at: string, text: string, };

export type SessionList = { project?: string, limit?: number, cursor?: string, };

export type SessionPage = {
/**
 * The last active first.
 */
items: Array<Session>, total: number, cursor?: string, };

/**
 * `audit.list` with the session's id gives what it read and wrote.
 */
export type SessionState = {
/**
 * Missing if nothing is stored under that name.
 */
session?: Session, paused: boolean, summary?: string, steps: Array<SessionEntry>, notes: Array<SessionEntry>, approvals: Array<SessionEntry>, };

/**
 * All of it is stored, or none. It is never held. Writing to a closed session opens it again.
 */
export type SessionUpdate = { project?: string, session?: string,
/**
 * A step that is done.
 */
step?: string, note?: string,
/**
 * Replaces the rolling summary.
 */
summary?: string,
/**
 * Something that now waits for a person's approval.
 */
approval?: string,
/**
 * The id or text of an approval that is no longer open.
 */
resolve?: string, };

export type Settings = { language: Language,
/**
 * Whether the app shows a desktop notification when something is held.
 */
notifications: boolean, audit_retention_days: number,
/**
 * How many daily backups are kept; with 0, none are made.
 */
daily_backups: number, controller: Controller, };

export type SettingsUpdate = { language?: Language, notifications?: boolean, audit_retention_days?: number, daily_backups?: number, controller?: Controller, };

export type Sort = "newest" | "oldest" | "ending_soonest" | "recently_changed" | "relevance";

export type Source = { type: SourceType, ref?: string, };

export type SourceBlock = {
/**
 * Without it, the source is blocked in every project.
 */
project?: string, source: string, };

export type SourceFile = {
/**
 * Memories were imported from this file, and it is still there.
 */
imported: boolean, };

export type SourceType = "inferred" | "user" | "record" | "import" | "summary" | "external";

/**
 * Counted in Unicode code points; `end` is not included.
 */
export type Span = { start: number, end: number, };

export type State = "active" | "pending" | "archived" | "superseded" | "expired";

export type Status = { socket: string, pid: number, version: string, keystore: Keystore,
/**
 * The data folder.
 */
home: string,
/**
 * All memory is paused.
 */
paused: boolean, };

export type StoreVerified = { ok: boolean,
/**
 * What is wrong with the file and its pages.
 */
database: Array<string>,
/**
 * What is wrong with the search index.
 */
index: Array<string>, audit: AuditVerified, };

export type SubjectErase = { subject: PersonRef, dry_run?: boolean, expect?: string,
/**
 * The ids of weak matches to erase too.
 */
include?: Array<string>, keep?: Array<Keep>, ground?: ErasureGround,
/**
 * The entry in the register that this answers. It is closed with the receipt.
 */
request?: string, };

export type SubjectExport = { subject: PersonRef,
/**
 * The ids of weak matches to take in.
 */
include?: Array<string>,
/**
 * The ids of mentions to leave out, such as a namesake's.
 */
exclude?: Array<string>,
/**
 * A preview: it is logged as a read, and not as a copy that left the app.
 */
dry_run?: boolean,
/**
 * Adds the report as a printable page in this language.
 */
html?: Language, };

export type SubjectRestrict = { subject: PersonRef, restricted: boolean, };

export type SummaryClusters = { project?: string, limit?: number, };

export type Trace = {
/**
 * A memory's, a review item's or a session's id; for a revision, `memory@revision`.
 */
id: string, holder: Holder, link: Link, project: string,
/**
 * Its first words, or a session's name.
 */
text: string, state?: State,
/**
 * The memory that it derives from or belongs to, for drawing a tree.
 */
parent?: string, shared_with: Array<Person>,
/**
 * For the owner: an untagged mention, while somebody else on record has the same name.
 */
ambiguous?: boolean, };

export type Week = { start: string, count: number, filter: Filter, };

export type Welcome = { protocol: number, role: Role,
/**
 * The project that calls use when they name none.
 */
project?: string, agent?: string, };

/**
 * Why an agent is not given a memory.
 */
export type Withheld = "grant" | "all_paused" | "paused" | "pending" | "archived" | "superseded" | "expired" | "restricted" | "forgotten" | "budget";

export type WithheldMatch = { memory: Mention, reason: Withheld, };

export type Written = { outcome: Outcome, id?: string,
/**
 * The review item, when the write is held.
 */
review?: string, reasons: Array<Reason>,
/**
 * For the owner's correction: `change.undo` takes it.
 */
undo?: string, };

export type WrittenMany = { results: Array<Written>, };
