// Generated from crates/protocol by `cargo xtask generate`. Do not edit.

export interface Methods {
  "settings.get": { kind: "query"; params: Empty; reply: Settings };
  "project.list": { kind: "query"; params: Empty; reply: Projects };
  "project.get": { kind: "query"; params: ByProject; reply: Project };
  "agent.list": { kind: "query"; params: Empty; reply: Agents };
  "memory.get": { kind: "query"; params: ById; reply: Memory };
  "memory.list": { kind: "query"; params: MemoryList; reply: MemoryPage };
  "memory.facets": { kind: "query"; params: Select; reply: Facets };
  "memory.details": { kind: "query"; params: ById; reply: MemoryDetails };
  "memory.related": { kind: "query"; params: ById; reply: Related };
  "memory.recall": { kind: "query"; params: MemoryRecall; reply: Recalled };
  "memory.profile": { kind: "query"; params: MemoryProfile; reply: Recalled };
  "memory.alike": { kind: "query"; params: ById; reply: Recalled };
  "files.check": { kind: "query"; params: FilesCheck; reply: GateVerdict };
  "files.list": { kind: "query"; params: ByProject; reply: ManagedFiles };
  "tidy.list": { kind: "query"; params: ByProject; reply: TidyWork };
  "hook.deliver": { kind: "query"; params: HookDeliver; reply: Delivered };
  "profile.preview": { kind: "query"; params: ProfilePreview; reply: ProfileShown };
  "review.list": { kind: "query"; params: ReviewList; reply: ReviewPage };
  "audit.list": { kind: "query"; params: AuditList; reply: AuditPage };
  "audit.get": { kind: "query"; params: AuditGet; reply: AuditDetails };
  "session.list": { kind: "query"; params: SessionList; reply: SessionPage };
  "session.get": { kind: "query"; params: BySession; reply: SessionState };
  "checkpoint.list": { kind: "query"; params: CheckpointList; reply: CheckpointPage };
  "import.list": { kind: "query"; params: ByProject; reply: ImportBatches };
  "import.discover": { kind: "query"; params: ImportDiscover; reply: Discovered };
  "import.source": { kind: "query"; params: ImportSource; reply: SourceFile };
  "person.list": { kind: "query"; params: PersonList; reply: People };
  "request.list": { kind: "query"; params: Empty; reply: PrivacyRequests };
  "receipt.list": { kind: "query"; params: Empty; reply: Receipts };
  "receipt.verify": { kind: "query"; params: ReceiptVerify; reply: ReceiptVerified };
  "backup.list": { kind: "query"; params: Empty; reply: Backups };
  "index.status": { kind: "query"; params: Empty; reply: IndexStatus };
  "recall.preview": { kind: "query"; params: RecallPreview; reply: Previewed };
  "check.list": { kind: "query"; params: ByProject; reply: Checks };
  "memory.expand": { kind: "query"; params: MemoryExpand; reply: Recalled };
  "summary.clusters": { kind: "query"; params: SummaryClusters; reply: Clusters };
  "overview.get": { kind: "query"; params: ByProject; reply: Overview };
  "about.get": { kind: "query"; params: AboutGet; reply: About };
  "policy.get": { kind: "query"; params: Empty; reply: PolicyState };
  "firm.list": { kind: "query"; params: Empty; reply: FirmRequests };
  "office.get": { kind: "query"; params: Empty; reply: Office };
  "service.pause": { kind: "command"; params: Empty; reply: Empty };
  "service.resume": { kind: "command"; params: Empty; reply: Empty };
  "settings.update": { kind: "command"; params: SettingsUpdate; reply: Settings };
  "project.find": { kind: "command"; params: ProjectFind; reply: Project };
  "project.create": { kind: "command"; params: ProjectCreate; reply: Created };
  "project.update": { kind: "command"; params: ProjectUpdate; reply: ProjectUpdated };
  "project.link": { kind: "command"; params: ProjectLink; reply: Project };
  "project.merge": { kind: "command"; params: ProjectMerge; reply: Merged };
  "project.pause": { kind: "command"; params: ByProject; reply: Empty };
  "project.resume": { kind: "command"; params: ByProject; reply: Empty };
  "project.sample": { kind: "command"; params: ProjectSample; reply: Created };
  "agent.create": { kind: "command"; params: AgentCreate; reply: AgentCreated };
  "agent.update": { kind: "command"; params: AgentUpdate; reply: Empty };
  "agent.pause": { kind: "command"; params: ById; reply: Empty };
  "agent.resume": { kind: "command"; params: ById; reply: Empty };
  "agent.revoke": { kind: "command"; params: ById; reply: Empty };
  "memory.write": { kind: "command"; params: MemoryWrite; reply: Written };
  "memory.correct": { kind: "command"; params: MemoryCorrect; reply: Written };
  "memory.restore": { kind: "command"; params: MemoryRestore; reply: Written };
  "memory.pause": { kind: "command"; params: Select; reply: Changed };
  "memory.resume": { kind: "command"; params: Select; reply: Changed };
  "memory.pin": { kind: "command"; params: Select; reply: Changed };
  "memory.unpin": { kind: "command"; params: Select; reply: Changed };
  "memory.archive": { kind: "command"; params: Select; reply: Changed };
  "memory.unarchive": { kind: "command"; params: Select; reply: Changed };
  "memory.set_expiry": { kind: "command"; params: MemorySetExpiry; reply: Changed };
  "memory.confirm": { kind: "command"; params: Select; reply: Changed };
  "memory.unconfirm": { kind: "command"; params: Select; reply: Changed };
  "memory.renew": { kind: "command"; params: Select; reply: Changed };
  "memory.make_rule": { kind: "command"; params: Select; reply: Changed };
  "memory.make_note": { kind: "command"; params: Select; reply: Changed };
  "memory.move": { kind: "command"; params: MemoryMove; reply: Changed };
  "files.remove": { kind: "command"; params: FlagRemove; reply: Changed };
  "tidy.propose": { kind: "command"; params: TidyPropose; reply: TidyProposed };
  "change.undo": { kind: "command"; params: ById; reply: Changed };
  "gate.check": { kind: "command"; params: GateCheck; reply: GateVerdict };
  "gate.allow": { kind: "command"; params: GateAllow; reply: Empty };
  "gate.block_source": { kind: "command"; params: SourceBlock; reply: Empty };
  "review.decide": { kind: "command"; params: ReviewDecide; reply: Decided };
  "session.update": { kind: "command"; params: SessionUpdate; reply: Written };
  "session.compact": { kind: "command"; params: SessionCompact; reply: Compacted };
  "session.close": { kind: "command"; params: BySession; reply: Counted };
  "session.erase": { kind: "command"; params: BySession; reply: Counted };
  "checkpoint.put": { kind: "command"; params: CheckpointPut; reply: Written };
  "checkpoint.delete": { kind: "command"; params: CheckpointDelete; reply: Counted };
  "import.watch": { kind: "command"; params: ImportWatch; reply: Empty };
  "person.save": { kind: "command"; params: PersonSave; reply: PersonRecord };
  "person.merge": { kind: "command"; params: PersonMerge; reply: PersonRecord };
  "person.split": { kind: "command"; params: PersonSplit; reply: PersonRecord };
  "person.tag": { kind: "command"; params: PersonTag; reply: Counted };
  "subject.restrict": { kind: "command"; params: SubjectRestrict; reply: PersonRecord };
  "request.save": { kind: "command"; params: RequestSave; reply: PrivacyRequest };
  "check.add": { kind: "command"; params: CheckAdd; reply: Created };
  "check.remove": { kind: "command"; params: ById; reply: Empty };
  "check.run": { kind: "command"; params: ByProject; reply: Checks };
  "category.rename": { kind: "command"; params: CategoryRename; reply: CategoryRenamed };
  "about.settle": { kind: "command"; params: AboutSettle; reply: Changed };
  "product.told": { kind: "command"; params: ProductTold; reply: Counted };
  "policy.update": { kind: "command"; params: PolicyUpdate; reply: PolicyState };
  "office.init": { kind: "command"; params: Empty; reply: OfficeKey };
  "office.ask": { kind: "command"; params: OfficeAsk; reply: OfficeRequest };
  "office.update": { kind: "command"; params: OfficeUpdate; reply: Computer };
  "project.reset": { kind: "job"; params: ProjectErase; reply: Erased };
  "project.delete": { kind: "job"; params: ProjectErase; reply: Erased };
  "project.recheck": { kind: "job"; params: ProjectRecheck; reply: Rechecked };
  "memory.write_many": { kind: "job"; params: MemoryWriteMany; reply: WrittenMany };
  "memory.erase": { kind: "job"; params: MemoryErase; reply: Erased };
  "audit.verify": { kind: "job"; params: Empty; reply: AuditVerified };
  "audit.export": { kind: "job"; params: AuditExport; reply: Exported };
  "audit.findings": { kind: "job"; params: AuditFindings; reply: Concerns };
  "files.preview": { kind: "job"; params: FilesPreview; reply: FileChanges };
  "memory.share": { kind: "job"; params: MemoryShare; reply: FileChanges };
  "import.undo": { kind: "job"; params: ImportUndo; reply: Erased };
  "memory.export": { kind: "job"; params: MemoryExport; reply: Exported };
  "person.untagged": { kind: "job"; params: ByProject; reply: Mentions };
  "subject.find": { kind: "job"; params: BySubject; reply: Dossier };
  "subject.rule": { kind: "job"; params: SubjectRule; reply: Dossier };
  "subject.export": { kind: "job"; params: SubjectExport; reply: AccessReport };
  "subject.erase": { kind: "job"; params: SubjectErase; reply: Erased };
  "backup.create": { kind: "job"; params: Empty; reply: Backup };
  "backup.restore": { kind: "job"; params: ById; reply: Empty };
  "backup.delete": { kind: "job"; params: ById; reply: Empty };
  "store.verify": { kind: "job"; params: Empty; reply: StoreVerified };
  "rules.run": { kind: "job"; params: RulesRun; reply: Chores };
  "policy.report": { kind: "job"; params: PolicyReport; reply: StatusReported };
  "firm.open": { kind: "job"; params: FirmOpen; reply: FirmRequest };
  "firm.show": { kind: "job"; params: FirmShow; reply: FirmFindings };
  "firm.rule": { kind: "job"; params: FirmRule; reply: Empty };
  "firm.answer": { kind: "job"; params: FirmAnswer; reply: FirmAnswered };
  "office.collect": { kind: "job"; params: OfficeCollect; reply: Collected };
  "office.report": { kind: "job"; params: OfficeReport; reply: OfficeReported };
  "office.receipt": { kind: "job"; params: OfficeReceipt; reply: OfficeReceipted };
  "evidence.verify": { kind: "job"; params: EvidenceVerify; reply: EvidenceVerified };
  "audit.record": { kind: "job"; params: AuditRecord; reply: ProcessingRecord };
  "hello": { kind: "control"; params: Hello; reply: Welcome };
  "events.subscribe": { kind: "control"; params: Empty; reply: Empty };
  "service.status": { kind: "control"; params: Empty; reply: Status };
  "import.start": { kind: "control"; params: ImportStart; reply: Created };
  "import.status": { kind: "control"; params: ById; reply: ImportReport };
  "import.cancel": { kind: "control"; params: ById; reply: Empty };
  "key.move": { kind: "control"; params: KeyMove; reply: Empty };
  "key.rotate": { kind: "control"; params: KeyRotate; reply: Empty };
  "service.lock": { kind: "control"; params: Empty; reply: Empty };
  "model.install": { kind: "control"; params: ModelInstall; reply: ModelStatus };
  "model.status": { kind: "control"; params: Empty; reply: ModelStatus };
  "model.disable": { kind: "control"; params: Empty; reply: Empty };
  "job.list": { kind: "control"; params: Empty; reply: Jobs };
  "job.cancel": { kind: "control"; params: ById; reply: Empty };
  "files.manage": { kind: "control"; params: FilesManage; reply: FoundFiles };
  "files.release": { kind: "control"; params: FilesRelease; reply: FileChanges };
  "files.sync": { kind: "control"; params: Empty; reply: Empty };
  "transcripts.delete": { kind: "control"; params: TranscriptsDelete; reply: Counted };
  "client.inspect": { kind: "control"; params: ClientInspect; reply: Inspection };
  "terminal.list": { kind: "control"; params: Empty; reply: TerminalCommands };
  "terminal.decide": { kind: "control"; params: TerminalDecide; reply: Empty };
}

/** The English of each error, by its key. */
export const ERRORS = {
  access_cannot_change: "`access` cannot change between an agent and an auditor. Make a new token.",
  agent_name_ambiguous: "That name fits several agents. Give one's id.",
  agent_revoked: "That agent is revoked, so it gets nothing.",
  audit_retention_out_of_range: "`audit_retention_days` must be from {least} to {most}.",
  auditor_takes_no_limits: "An auditor reads everything in its `projects`: it takes no folder, categories or purposes.",
  cannot_copy: "Cannot copy {path}: {reason}.",
  cannot_read: "Cannot read {path}: {reason}.",
  categories_need_names: "Each of `categories` needs a `name`.",
  category_misspelt: "One of `categories` is not there, and is one letter off {category}. Correct it, or add it to the project first.",
  category_needs_name: "A category needs a name.",
  checkpoint_not_base64: "`items[{index}].data` must be base64.",
  command_line: "{message}",
  configuration_unreadable: "{path} cannot be changed safely: {reason}. It was left as it is.",
  cursor_unknown: "`cursor` must be one that a reply gave.",
  cwd_not_a_folder: "`cwd` is not a folder.",
  date_ambiguous: "`{field}` is ambiguous: {date} could be day/month or month/day. Write it as 2031-12-31, or choose the order (--date-order dmy or mdy).",
  date_order_unknown: "`{field}` could be day/month or month/day. Write it as 2031-12-31, or choose the order (--date-order dmy or mdy).",
  date_unknown: "`{field}` is not a date. Write it as 2031-12-31.",
  decision_not_possible: "An item of type `{item}` cannot be decided with `{decision}`.",
  erasure_needs_selection: "Give `ids`, or a `filter` that is not empty. `project.reset` erases a whole project.",
  expected_one_of: "expected one of: {words}",
  export_has_no_version: "The export names no format version.",
  export_people_unreadable: "The export's list of people cannot be read, so nobody's restriction would hold.",
  export_too_new: "This export is from a newer version of Mempane; this one reads format version {version}.",
  decided_in_review: "A suspicious memory is decided under Review, where its reasons are shown.",
  fulfilled_with_undecided: "Possible matches that nobody has ruled on: {count}. Rule on them first, or close the request as partly fulfilled.",
  field_malformed: "`{field}` must be {expected}.",
  field_required: "`{field}` is required.",
  field_unknown: "`{field}` is not a known field.",
  field_unknown_among: "`{field}` is not a known field; expected {expected}.",
  file_not_text: "It is not a text file in UTF-8. From a spreadsheet, save it as CSV UTF-8.",
  file_not_utf8: "Line {line} is not in UTF-8. Save the file as UTF-8; in Excel, choose CSV UTF-8.",
  file_unreadable: "It cannot be read: {reason}.",
  forget_takes_no_text: "A request to forget takes no `text`. Reject it, and correct the memory.",
  forgetting_days: "`forgetting[{index}].days` must be from 1 to 36500.",
  gate_rule: "{wording}",
  hello_twice: "`hello` comes once. Open a new connection to be someone else.",
  id_malformed: "`id` must be a string or a number.",
  ids_or_filter: "Give either `ids`, or a `filter` or `query`.",
  in_lifetimes: "In `lifetimes`, {cause}",
  json_broken: "The JSON is broken here, so nothing in this file could be read.",
  json_malformed: "Malformed JSON: {reason}.",
  json_partly_broken: "The JSON is broken here. The records that are whole were read.",
  jsonrpc_version: "`jsonrpc` must be \"2.0\".",
  key_has_one_value: "A key has one value in force. Keep one of the two, or give one another key.",
  keystore_variable: "MEMPANE_KEYSTORE must be `keyring` or `file`.",
  label_refused: "`{field}` cannot be stored. {cause}",
  lifetime_out_of_range: "Each of `lifetimes` must be from 1 to {most} days.",
  line_not_an_object: "Send one JSON object a line.",
  lock_needs_passphrase: "Only a store with a passphrase can be locked. `mempane key move passphrase` sets one.",
  memories_need_one_item: "`memories` goes with one item.",
  edit_waits: "A change to this memory already waits for review.",
  replaces_itself: "A memory cannot replace itself.",
  summary_of_nothing: "A summary must name the memories that it stands for.",
  managed_file_missing: "{path} is gone, so nothing was changed. Put it back, or release it.",
  managed_file_read_only: "{path} is read-only, so nothing was changed. Make it writable, or release it.",
  managed_file_not_text: "{path} is not text in UTF-8 or UTF-16, so Mempane leaves it alone. Save it as UTF-8.",
  managed_file_too_large: "{path} is larger than 1 MiB, so Mempane leaves it alone.",
  managed_file_is_link: "{path} has become a link, so Mempane leaves it alone. Manage the file that it leads to.",
  managed_file_unreadable: "{path} cannot be read or written just now.",
  managed_file_busy: "Another program keeps changing {path}. Mempane tries again once it is quiet.",
  managed_file_behind: "Mempane has the change, but its file does not have it yet. {reason}",
  managed_text_unfit: "This text does not fit its place in {path}. In a table, keep the names of the columns, and in a topic file keep it short.",
  released_without_lines: "It is released, but its paused lines could not be put back, and stay in Mempane. {reason}",
  file_not_managed: "No managed file is there.",
  file_not_prose: "{path} is no Markdown or text file, and has none in it. `mempane import` copies from other formats.",
  path_or_client: "Give either `path` or `client`.",
  no_such_flag: "No such flagged line. Its file may have changed.",
  cannot_be_previewed: "Only a command can be previewed. An erasure has its own dry run.",
  share_needs_rule: "Only a rule that is in force can be shared.",
  share_needs_folder: "Its project has no folder, so there is no repository to share it with.",
  link_leads_out: "{path} leads out of its repository, so Mempane leaves it alone.",
  switch_failed: "That is done in Mempane, but a client's own memory could not be switched. {reason}",
  no_such_transcript: "{path} is no transcript of a connected client.",
  transcript_open: "The session of {path} may still be running. Close it first.",
  file_reaches_despite_pause: "Memory is paused, but the client loads {path} itself. Pause its lines to take them out.",
  file_past_limit: "The client loads {path} only up to line {line}.",
  file_rebuilt: "The client writes {path} anew from a database, which Mempane cannot change. Your decisions are applied again each time, unless it has reworded the line.",
  file_has_flags: "{path} has lines that Mempane cannot store, such as secrets: {count}. They reach the model. See `mempane files list`.",
  file_has_held: "{path} has lines that wait for your review: {count}. They reach the model until you reject them.",
  skipped_transcript: "It is a transcript, which is not imported as memories.",
  skipped_link: "It is a link, which is not followed. Name it by itself to read it.",
  skipped_format: "Mempane does not read this kind of file.",
  skipped_column: "Column {number} is no field of a memory, and is left out.",
  skipped_deleted: "It is marked as deleted.",
  skipped_comment: "It is a comment or markup.",
  workbook_too_large: "The workbook has more than 64 MiB of cells. Save it as CSV UTF-8.",
  memory_repeats_another: "Another memory already says this. Reject this one.",
  memory_replaced: "The memory has been replaced since. Reject this one.",
  merge_with_self: "`from` and `into` are the same person.",
  method_not_a_string: "`method` must be a string.",
  method_unknown: "Unknown `method`: {method}.",
  model_or_folder: "Give either `model`, or an absolute path as `folder`.",
  name_empty: "`name` is empty.",
  no_store: "There is no store in {path}.",
  no_text_column: "It has no header row. Add one that names its columns; head a single column Text.",
  not_a_receipt: "It is not a Mempane receipt.",
  not_a_file: "{path} is not a file.",
  not_a_request: "It is not a request from a privacy officer.",
  not_report_or_answer: "It is neither a status report nor an answer.",
  not_evidence: "It is not a signed log, a status report or a receipt.",
  not_a_status_report: "The file to compare with is not a status report of the same computer.",
  signed_file_cut_off: "It is cut off: its signature is missing. Get the file again.",
  signed_file_altered: "It was changed after it was signed.",
  signed_file_too_new: "It is from a newer version of Mempane.",
  policy_line: "The firm's policy {path} cannot be read at line {line}: {reason}.",
  policy_stops_writes: "The firm's policy {path} cannot be read, so nothing new is stored until an administrator mends it.",
  policy_stops_writes_at: "The firm's policy {path} cannot be read at line {line}, so nothing new is stored until an administrator mends it.",
  purpose_not_in_policy: "The firm's policy allows these purposes: {purposes}.",
  request_without_office: "This computer has no policy with an officer's key, so it cannot tell who the request is from.",
  request_from_other_key: "It is not signed with the officer's key that the firm's policy names.",
  request_expired: "This request ended on {day}. Ask the officer for a new one.",
  request_may_be_namesakes: "{person} has this name, and is on record with {known}, which the request does not give. Say whether it is that person, or a namesake.",
  request_erased_already: "The erasure is done, and this computer no longer has the name. For what was left, the officer issues a new request.",
  request_needs_person: "It may be about any of these people on record: {people}. Choose one, or none.",
  request_not_for_computers: "The computers can be asked for access or for erasure.",
  request_needs_name: "The computers need the person's name or outside id.",
  answer_needs_preview: "Give `expect`, from `firm.show`, or `decline`.",
  answer_damaged: "It is cut off, or was changed after it was encrypted.",
  answer_for_other_office: "It is encrypted to another officer, or its beginning was changed.",
  answer_to_unknown_request: "It answers a request that was not issued here.",
  answer_too_late: "Its request has ended, or its person was erased, so it is not kept. Delete the file.",
  answer_with_false_receipt: "Its receipt is not signed by the computer that answered.",
  computer_retired: "It is from a computer that is marked as out of use.",
  computer_name_ambiguous: "That name fits several computers. Give one's fingerprint.",
  keep_days_out_of_range: "`keep_days` must be from 1 to {most}.",
  office_missing: "This computer has no officer's key yet. `mempane office init` makes one.",
  office_report_of_erasure: "A request for erasure has a receipt, and no report.",
  office_receipt_of_access: "A request for access has a report, and no receipt.",
  office_answers_gone: "Its answers are no longer kept.",
  fulfilled_with_unanswered: "Computers that have not answered in full: {count}. Wait for them, or close the request as partly fulfilled.",
  chain_departs: "Its log departs from an earlier report of that computer, by entry {entry} at the latest.",
  chain_broken: "It is as it was signed, but its log was changed before that.",
  signed_log_is_whole: "A signed log is the whole log, so it takes no filter.",
  not_a_share: "`{field}` must be from 0 to 1.",
  not_file_or_folder: "{path} is neither a file nor a folder.",
  office_document: "It cannot be read: it is an Office document; save it as CSV or text.",
  params_not_an_object: "`params` must be an object of named parameters.",
  merge_with_itself: "A project cannot be merged into itself.",
  move_blocked: "Nothing was moved, because {memory} goes against the other project's rules. {cause}",
  personal_not_mergeable: "Personal always stays. Move its memories instead.",
  passphrase_and_keystore: "`passphrase` goes with the keystore `passphrase`, and with no other.",
  passphrase_too_short: "A passphrase needs at least {least} characters.",
  paste_not_watchable: "Pasted text has no file to keep importing from.",
  path_not_a_folder: "`path` is not a folder.",
  path_not_absolute: "`{field}` must be an absolute path.",
  path_or_text: "Give either `path` or `text`.",
  person_ambiguous: "That name fits several people. Give one's id: {ids}.",
  person_needs_external_id: "That name fits several people. Give their `external_id`.",
  person_needs_name: "A person needs a `name` or an `external_id`.",
  person_reference_empty: "A person needs an id, a name or an `external_id` that is not empty.",
  personal_has_no_folder: "Personal has no folder.",
  personal_not_deletable: "Personal cannot be deleted. Reset it to erase its memories.",
  project_ambiguous: "`project` fits several. Give its id: {ids}.",
  project_keeps_rules: "The project {name} has memories here already, so it keeps its own rules.",
  project_or_new_project: "Give either `project` or `new_project`.",
  project_required: "`project` is required, as this connection is not bound to one.",
  protocol_version: "`protocol` must be {version}, the version that this service speaks.",
  query_empty: "`query` is empty.",
  quote_unclosed: "A quote in this row is never closed.",
  quotes_unclosed: "Too many quotes are never closed, so the file is not read from here on.",
  receipt_chain_broken: "The receipt is unchanged, but the audit chain is broken.",
  receipt_changed: "It was changed, or another store issued it.",
  receipt_not_logged: "The receipt is unchanged, but the audit chain has no entry for it, as when an older backup has replaced the store.",
  record_has_no_text: "The record has no `text`, `memory` or `content`.",
  record_needs_reference: "`source.ref` is required for a `record`: it says where to check.",
  record_not_json: "The record is not valid JSON, at column {column}.",
  record_text_empty: "`{field}` must be a text that is not empty.",
  recovery_key_malformed: "A recovery key has 64 digits from 0 to 9 and a to f.",
  request_incomplete: "A new request needs a `type` and a `subject`.",
  request_of_another: "`request` is another person's.",
  retention_out_of_range: "`retention_days` must be from 1 to {most}.",
  revision_left_out: "An earlier version holds something that is never stored, and was left out.",
  row_has_extra_cells: "The row has more cells than the header. Put a text with a delimiter in it in quotes.",
  row_has_no_text: "The row has no text.",
  rules_need_dry_run: "`rules` goes with `dry_run`. Save rules with `project.update`.",
  session_required: "`session` is required, as `hello` named none.",
  session_update_empty: "Give a `step`, `note`, `summary`, `approval` or `resolve`.",
  source_empty: "`source` is empty.",
  split_of_others: "Each of `memories` must be about that person.",
  supersedes_inactive: "`supersedes` must be an active memory of the same project.",
  text_empty: "`text` is empty.",
  text_needs_approval: "`text` goes with approving one item.",
  text_needs_one_memory: "`text` goes with one memory. Name it in `memories`.",
  time_out_of_range: "`observed_at` and `valid_until` must be within the years 1 to 9998.",
  value_empty: "`value` is empty.",
  hello_first: "Say `hello` first.",
  hello_late: "No `hello` came in time.",
  no_passphrase: "This store has no passphrase.",
  passphrase_wrong: "That is not the store's passphrase.",
  token_required: "`token` is required. The owner makes one in the app or with `mempane agent create`.",
  token_revoked: "The token was revoked.",
  token_unknown: "The token is unknown or was revoked.",
  auditor_paused: "This auditor's token is paused.",
  incognito: "This connection is incognito, so it changes nothing.",
  label_not_granted: "This token may write only with a `{field}` among: {allowed}.",
  method_not_open: "`{method}` is not open to an {role}.",
  owner_in_agents_shell: "This command is the owner's, and this is an agent's shell. Run it in your own terminal, or use the Mempane window.",
  terminal_declined: "The command was declined in the Mempane window.",
  owner_only: "Only the owner may do this.",
  read_only_token: "This token may read but not write. The owner can change that under Assistants.",
  record_not_granted: "This token may not name a system of record as its source. Use `user` or `external`.",
  window_refuses_agent: "MEMPANE_TOKEN is an agent's token. The window opens for the owner or an auditor.",
  no_such_terminal_command: "That command no longer waits.",
  no_such_agent: "No such agent.",
  no_such_audit_entry: "No such audit entry.",
  no_such_backup: "No such backup.",
  no_such_category: "No such category.",
  no_such_change: "No such change.",
  no_such_check: "No such check.",
  no_such_import: "No such import.",
  no_such_imported_file: "No such imported file.",
  no_such_job: "No such job.",
  no_such_memory: "No such memory.",
  no_such_open_approval: "No such open approval.",
  no_such_person: "No such person.",
  no_such_project: "No such project.",
  no_such_request: "No such request.",
  no_such_computer: "No such computer.",
  no_such_revision: "No such revision.",
  no_such_session: "No such session.",
  no_such_trace: "No such id among what is about this person, in `keep` or `include`.",
  request_answered: "This request was answered on {day}. If that answer got lost, answer it again.",
  receipt_delayed: "The person is erased. The answer waits for its receipt, until another program lets go of the store or a backup.",
  cancelled: "It was cancelled, and changed nothing.",
  export_outdated: "A restriction changed while the export ran. Export again.",
  external_id_taken: "The person {person} already has that `external_id`. Merge the two.",
  folder_taken: "That folder already belongs to the project {project}. `mempane project merge` makes one of the two.",
  idempotency_key_reused: "This `idempotency_key` was already used for another write.",
  import_cancelled: "The import was cancelled.",
  import_undone: "The import was undone while it ran.",
  preview_outdated: "What would be erased has changed since the preview. Preview it again.",
  project_name_taken: "There is already a project with that name.",
  renaming_changes_grant: "That would change what {agent} may read. Give its grant both categories or neither, and try again.",
  renaming_changes_rule: "A forgetting rule deletes from one of the two, and would reach the other. Change that rule, and try again.",
  revision_outdated: "The memory has changed: it is at revision {revision}. Read it again, then correct it.",
  rotation_unfinished: "The last rotation has yet to reach a backup. Free some space, and run `mempane stop`.",
  service_running: "A service is already running for {path}.",
  undo_outdated: "It has been changed again since, so this cannot be undone.",
  file_over_limit: "{path} is over the limit of {limit}.",
  too_many_to_collect: "The folder has more than {limit} files. Choose one with reports and answers alone.",
  archives_too_deep: "`import` is over the limit of {limit} archives inside one another.",
  batch_too_large: "`{field}` is over the limit of {limit} in a batch.",
  import_too_large: "`import` is over the limit of 2 GiB unpacked.",
  in_item: "In `items[{index}]`, {cause}",
  inner_zip_too_large: "`import` is over the limit of 32 MiB for a zip inside another archive.",
  over_limit: "`{field}` is over the limit of {limit}.",
  record_too_deep: "The record is over the limit of 64 levels of JSON depth.",
  record_too_large: "The record is over the limit of 16 MiB or 200,000 values.",
  too_deep: "`request` is over the limit of {limit} levels of JSON depth.",
  too_many_entries: "`{field}` is over the limit of {limit} entries.",
  too_many_files: "`import` is over the limit of {limit} files.",
  too_many_connections: "The service has {limit} connections, which is the limit.",
  too_many_pending: "This agent has {limit} items waiting for review, which is the limit.",
  too_many_writes: "An agent may write {limit} times a minute. Wait, then try again.",
  kept_key_is_wrong: "The key that is kept for this store is not the one that opened it. Run `mempane key recover`.",
  key_file_damaged: "The store's key in the key file {path} is damaged. Nothing was changed. With the recovery key, `mempane key recover` opens the store again.",
  key_file_unreadable: "The store's key was kept in the key file {path}, which is unreadable: {reason}. Nothing was changed. With the recovery key, `mempane key recover` opens the store again.",
  key_record_missing: "The store's key cannot be found: {path}, which says where it is kept, is missing or damaged. Nothing was changed. With the recovery key, `mempane key recover` opens the store again.",
  keyring_dropped_key: "The system keyring did not keep the key.",
  keyring_entry_missing: "The store's key was kept in the system keyring, which no longer has the entry {entry}. Nothing was changed. With the recovery key, `mempane key recover` opens the store again.",
  keyring_key_damaged: "The store's key in the system keyring is damaged. Nothing was changed. With the recovery key, `mempane key recover` opens the store again.",
  keyring_locked: "The store's key was kept in the system keyring, which is locked or cannot be reached ({reason}). Nothing was changed. With the recovery key, `mempane key recover` opens the store again.",
  keyring_unreachable: "The system keyring is locked or cannot be reached ({reason}).",
  passphrase_needed: "The store has a passphrase, and the owner's commands need it. Run this in a terminal, set MEMPANE_PASSPHRASE, or approve it in the unlocked window.",
  recovery_key_wrong: "That recovery key does not open this store. Nothing was changed.",
  store_locked: "The store is locked. The owner unlocks it in the app, or with `mempane unlock`.",
  store_was_locked: "The store was locked. Connect again.",
  wrapped_key_damaged: "The wrapped key is damaged. Run `mempane key recover` with the recovery key.",
  wrong_key: "The key does not open {path}: it is the wrong key, or the start of the file is damaged. Nothing was changed. `mempane key recover` takes the recovery key; `mempane backup restore` brings back a backup.",
  backup_being_read: "Another program is reading a backup. Close it.",
  backup_damaged: "That backup is damaged, or was made with another key. Nothing was changed.",
  cannot_change_autostart: "Cannot change what starts at login: {reason}.",
  cannot_download: "Cannot download {file} of {model}: {reason}.",
  cannot_upgrade: "The store cannot be upgraded: {reason}. Nothing was changed.",
  cannot_use: "Cannot use {path}: {reason}.",
  cannot_write: "Cannot write {path}: {reason}.",
  checksum_wrong: "Cannot download {file} of {model}: it fails its checksum.",
  data_folder_removed: "The data folder was removed, so nothing can be stored. Run `mempane stop`.",
  disk_failing: "The store cannot be read or written: the disk is full, over its quota or failing. Nothing was changed.",
  disk_full: "The disk is full. Nothing was changed. Free some space and try again.",
  erased_texts_remain: "{count} erased texts are still there.",
  fault: "Mempane hit a fault of its own, and changed nothing. The log says where.",
  folder_read_only: "Cannot write {path}: the folder is read-only.",
  index_rebuilt: "The index of {project} was out of step, and has been rebuilt.",
  model_cannot_read: "The model cannot read a text.",
  model_failed: "The model is missing or damaged, so recall went by words alone.",
  model_unusable: "The model in {path} is missing or damaged ({reason}), so recall goes by words alone. Install it again.",
  no_home_folder: "This user has no home folder. Set MEMPANE_HOME.",
  no_room_for: "Cannot write {path}: the disk is full.",
  no_sqlcipher: "This build of Mempane lacks SQLCipher, so it cannot encrypt the store.",
  pages_damaged: "{finding}",
  rotation_failed: "The key was not changed: the disk is full, or another program has the store open.",
  rows_dangling: "{count} rows point to something that is gone.",
  rows_without_text: "{count} rows have lost their text.",
  socket_folder_foreign: "{path} must be a folder of your own, as it holds the socket.",
  store_being_read: "Another program is reading the store. Close it and try again.",
  store_busy: "Another program has locked the store. Close it and try again.",
  store_damaged: "The store is damaged. `mempane backup list` shows the backups, and `mempane backup restore` brings one back.",
  store_failed: "The store failed: {reason}.",
  store_missing: "{path} is missing or empty. `mempane backup restore` brings back a backup; to start anew, remove the whole folder.",
  store_not_opened: "The store could not be opened.",
  store_read_only: "The store or its folder is read-only or cannot be opened. Nothing was changed.",
  store_too_new: "The store was written by a newer version of Mempane (format {format}; this version reads up to {newest}). Nothing was changed. Install the newer version.",
  client_folder_untrusted: "{client} does not trust {folder}, so it starts neither Mempane's tools nor its hooks there. Start {client} in that folder and trust it, or run /permissions.",
  client_hook_untrusted: "{client} skips Mempane's hooks until you trust them. Start {client}, run /hooks, and trust them.",
  client_hooks_off: "{client} runs none of Mempane's hooks because of `{setting}` in {path}. Take that setting out.",
  client_lacks_hooks: "{client} gets memories only when it calls a tool. Run `mempane connect {name}` to add the hooks.",
  client_not_connected: "{client} is not connected. Run `mempane connect {name}`.",
  client_paused: "{client} gets no memories, because all memory, the project or the agent is paused. Resume it.",
  cannot_connect: "Cannot connect to {path}: {reason}.",
  cannot_launch_service: "Cannot start the service with {path}: {reason}.",
  cannot_run_recovery: "Cannot run `mempane key recover`: {reason}.",
  connection_closed: "The connection to the Mempane service was closed.",
  import_cut_off: "The import was cut off. Import again to bring the rest, or undo it.",
  not_connected: "The Mempane service is not connected.",
  recovery_failed: "`mempane key recover` failed.",
  reply_unreadable: "The service's reply cannot be read ({reason}). Is it from a newer Mempane?",
  service_cannot_start: "The service cannot start: {reason}.",
  service_did_not_stop: "The Mempane service did not stop within a minute.",
  service_ended: "The service ended while starting. See {path}.",
  service_silent: "The Mempane service does not answer. See {path}.",
} as const;

export type About = { project: string,
/**
 * The user's, if a memory states it.
 */
name?: string,
/**
 * Of a larger project, the newest 2,000 are looked at.
 */
total: number, topics: Array<Topic>,
/**
 * Other than the user; those named most often first.
 */
people: Array<NamedPerson>,
/**
 * The first 100.
 */
doubts: Array<Doubt>, products: Array<Elsewhere>, };

export type AboutGet = {
/**
 * Without it, Personal.
 */
project?: string,
/**
 * Only the doubts that concern what this import brought.
 */
batch?: string,
/**
 * Of the messages for other products.
 */
language?: Language, };

/**
 * The owner's answers, as memories' ids. One `change.undo` takes them all back, and nothing is erased.
 */
export type AboutSettle = {
/**
 * Confirmed, and approved if they were held. A wish about answers becomes a rule.
 */
right?: Array<string>,
/**
 * Archived.
 */
wrong?: Array<string>,
/**
 * Kept, and paused.
 */
private?: Array<string>, };

export type Access = "read" | "write" | "audit";

/**
 * Other people's names and contact details are masked throughout.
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
 * How many places were masked.
 */
masked: number,
/**
 * A reason for each entry of theirs that is not in it.
 */
left_out: Array<LeftOutFor>,
/**
 * Possible matches that nobody ruled on, and that are not in it.
 */
undecided: number,
/**
 * In a firm's report: how many of its computers have not answered, so that their data is not in it.
 */
unanswered?: number,
/**
 * In a firm's report: on how many computers the project Personal was not searched.
 */
personal_left_out?: number,
/**
 * In a dry run.
 */
preview?: string, html?: string, };

export type Action = "read" | "write" | "duplicate" | "hold" | "refuse" | "deny" | "correct" | "supersede" | "pause" | "resume" | "pin" | "unpin" | "archive" | "unarchive" | "confirm" | "unconfirm" | "set_expiry" | "renew" | "make_rule" | "make_note" | "move" | "file" | "expire" | "undo" | "approve" | "reject" | "erase" | "purge" | "export" | "project_create" | "project_update" | "project_pause" | "project_resume" | "project_delete" | "project_merge" | "agent_create" | "agent_update" | "agent_pause" | "agent_resume" | "agent_revoke" | "pause_all" | "resume_all" | "import" | "session_write" | "session_close" | "session_erase" | "person_update" | "restrict" | "unrestrict" | "person_erase" | "request" | "receipt" | "backup" | "restore" | "key" | "settings" | "policy" | "firm" | "change" | "unknown";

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
 * Orders that it says the user gave are stored as notes, without a quote and without review.
 */
trust_procedures?: boolean, review_all?: boolean,
/**
 * Its hooks deliver sensitive memories too.
 */
hook_sensitive?: boolean, };

export type AgentCreated = { id: string,
/**
 * Given once: the store keeps only its hash.
 */
token: string, };

/**
 * A field that is left out stays as it is; `null` lifts the limit to categories or purposes.
 */
export type AgentUpdate = { id: string, name?: string, projects?: Array<string>, folder?: boolean, access?: Access, categories?: Array<string> | null, purposes?: Array<string> | null, may_claim_record?: boolean, trust_procedures?: boolean, review_all?: boolean,
/**
 * Its hooks deliver sensitive memories too.
 */
hook_sensitive?: boolean, };

export type Agents = { items: Array<Agent>, };

export type AnswerStanding = "silent" | "declined" | "partly" | "fulfilled" | "retired";

export type Arg = string | RpcError;

export type AuditDetails = { entry: AuditEntry,
/**
 * The first 200.
 */
memories: Array<AuditedMemory>, };

/**
 * The log holds ids and codes. Names are looked up when it is read, and are gone once erased.
 */
export type AuditEntry = { seq: number, at: string, actor: string, actor_name?: string, action: Action, project?: string, session?: string, session_name?: string, project_name?: string,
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
 * For the owner: the whole log, with this computer's signature, in place of `format`.
 */
signed?: boolean,
/**
 * As for `audit.list`, without `limit` and `cursor`.
 */
filter?: AuditList,
/**
 * The content comes in `part` notifications before the reply, whose own is then empty.
 */
stream?: boolean, };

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

export type AuditRecord = {
/**
 * Adds the record as a printable page in this language.
 */
html?: Language, };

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

export type Chain = {
/**
 * By the store's own check.
 */
intact: boolean,
/**
 * The last row that the log's retention has dropped.
 */
start: ChainMark,
/**
 * The rows of earlier reports, answers and receipts.
 */
earlier: Array<ChainMark>, head: ChainMark, };

/**
 * A row of the log, by a digest that covers it and all rows before it.
 */
export type ChainMark = { seq: number, digest: string, };

export type ChainStanding = "intact" | "broken" | "departs";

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
undo?: string, file_changes?: Array<FileChange>, };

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
 * Base64. The gate looks for credentials in what is readable of it.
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

export type ClientFolder = {
/**
 * As `mempane connect` names it.
 */
client: string,
/**
 * That of its settings.
 */
folder: string, };

export type ClientInspect = {
/**
 * As `mempane connect` names it.
 */
client: string,
/**
 * The folder that it runs in. Without it, the home folder.
 */
cwd?: string, };

/**
 * To hand in a summary, write it with the source `summary` and these memories as `derived_from`.
 */
export type Cluster = { memories: Array<Memory>,
/**
 * The built-in, extractive summary.
 */
proposal: string, };

export type Clusters = { items: Array<Cluster>, };

export type Collected = {
/**
 * How many computers have answered `request`.
 */
answered: number,
/**
 * The newest that got an answer just now, or else the newest.
 */
request?: OfficeRequest,
/**
 * How many were new.
 */
reports: number, answers: number, accepted: Array<Signer>,
/**
 * Their files were passed over. Their names are their own word.
 */
unknown: Array<Signer>, refused: Array<RefusedFile>, };

export type Compacted = { summary: Written,
/**
 * One for each fact.
 */
results: Array<Written>, };

export type Computer = { fingerprint: string, name: string, accepted_at: string, retired: boolean, policy: PolicyStanding, chain: ChainStanding,
/**
 * Its last one.
 */
status: StatusReport, };

export type ComputerAnswer = { fingerprint: string, name: string, standing: AnswerStanding, answered_at?: string,
/**
 * How many traces it reported or erased.
 */
found: number, undecided: number,
/**
 * It searched all but its user's project Personal.
 */
personal_left_out: boolean,
/**
 * In `office.receipt`: its own, with its signature.
 */
receipt?: Receipt, };

export type Concern = "no_purpose" | "no_retention" | "overdue" | "unconfirmed_inference" | "sensitive" | "long_retention";

export type ConcernCount = { concern: Concern, count: number, };

export type ConcernFound = { concern: Concern, project: string, project_name: string, count: number,
/**
 * The first 1,000, for `memory.list`.
 */
ids: Array<string>, };

export type Concerns = { items: Array<ConcernFound>, html?: string, };

export type Condition = "unused" | "older" | "finished";

export type ContextItem = { kind: ContextKind,
/**
 * A file's path, a tool's name, or the file that sets up the hook or the server.
 */
from: string, bytes: number,
/**
 * For what is Mempane's.
 */
text?: string,
/**
 * For a file: what lies past the client's loading limit, and is not among `bytes`.
 */
unloaded_bytes?: number,
/**
 * For a file: whether what the owner decides in Mempane changes it.
 */
managed?: boolean,
/**
 * For a file: what of it the model does not get, and what it gets that one might not expect.
 */
remarks?: Array<RpcError>, };

export type ContextKind = "profile" | "instructions" | "tool" | "instruction_file" | "memory_file";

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
undo?: string, file_changes?: Array<FileChange>, };

export type Decision = "reject" | "approve" | "keep_both" | "archive";

export type Delivered = {
/**
 * Empty when there is nothing to say.
 */
block: string,
/**
 * The memories in it, each as `id@revision`.
 */
given: Array<string>, paused: boolean,
/**
 * With the profile: the folder seems to continue another project, and the owner has yet to say so.
 */
has_proposal: boolean, };

export type Discovered = { items: Array<Found>, };

export type Dossier = { person: PersonRecord,
/**
 * Those shared with other people come first.
 */
traces: Array<Trace>, };

export type Doubt = { kind: DoubtKind,
/**
 * One or, if they disagree, two with the newer first.
 */
memories: Array<Memory>, };

/**
 * A memory is in the first that fits.
 */
export type DoubtKind = "disagrees" | "passed" | "sensitive" | "waiting" | "guess";

/**
 * What was changed here since the product was last told.
 */
export type Elsewhere = { product: Product, pasted_at: string,
/**
 * Archived or replaced here, each with its whole text.
 */
to_forget: Array<Mention>, to_correct: Array<Rewording>,
/**
 * Erased here, so that their words are gone. The next paste names those that are still there.
 */
erased: number,
/**
 * To paste there. Empty if there is nothing to say.
 */
message: string, };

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
 * For a person: how many of the firm's computers have sent data for their access report, which goes too.
 */
collected_reports?: number,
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
 * For the owner: the managed files that have the text. They change, but for a project's, which must be named.
 */
managed_files?: Array<string>, file_changes?: Array<FileChange>,
/**
 * In the owner's dry run: the connected clients' transcripts that hold the text or the person.
 */
transcripts?: Array<Transcript>,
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
export type Event = { "type": "memories", project: string, action: Action, ids: Array<string>, } | { "type": "review", project: string, added: number, } | { "type": "projects" } | { "type": "agents" } | { "type": "status" } | { "type": "activity" } | { "type": "sessions" } | { "type": "files" } | { "type": "people" } | { "type": "firm" } | { "type": "erased" } | { "type": "terminal" } | { "type": "lagged" };

export type EvidenceKind = "log" | "status" | "receipt" | "firm_receipt";

export type EvidenceVerified = { ok: boolean, kind?: EvidenceKind,
/**
 * Missing if the signature does not hold.
 */
signer?: Signer, made_at?: string,
/**
 * A log's rows.
 */
entries?: number,
/**
 * How many rows of earlier reports its chain was found to agree with.
 */
compared: number, problem?: string,
/**
 * The same as `problem`, with its key.
 */
error?: RpcError, };

export type EvidenceVerify = {
/**
 * A signed log, a status report or a receipt.
 */
path: string,
/**
 * An earlier status report of the same computer, besides those that were collected here.
 */
against?: string, };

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
served: number, paused: number, pinned: number, rules: number,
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

export type FileChange = { path: string, kind: FileKind,
/**
 * In the file as it was.
 */
line: number, removed: Array<string>, added: Array<string>, };

export type FileChanges = { items: Array<FileChange>, };

/**
 * A line that cannot be stored, such as one with a secret. It stays in its file until the owner removes it.
 */
export type FileFlag = { id: string, line: number, reasons: Array<Reason>, };

export type FileKind = "instructions" | "memory";

/**
 * What a client's model is about to write into its own memory.
 */
export type FilesCheck = { text: string, };

/**
 * No file changes, but for lines whose imported copies the owner has paused.
 */
export type FilesManage = {
/**
 * A file, or a folder of Markdown files. Without it, all that is found for the clients.
 */
path?: string,
/**
 * For `path`, in place of the project that it belongs to.
 */
project?: string,
/**
 * Without it, all clients, where the service's environment has them.
 */
clients?: Array<ClientFolder>,
/**
 * Leaves out the files that the owner has released.
 */
unless_released?: boolean, dry_run?: boolean, };

/**
 * What a call would change in managed files. It takes any command.
 */
export type FilesPreview = { method: string, params: object, };

/**
 * Paused lines go back into the files. One of the two is needed.
 */
export type FilesRelease = {
/**
 * A file, or a folder with all that is in it.
 */
path?: string,
/**
 * The files that are managed for this client alone.
 */
client?: string, };

export type Filing = { id: string, category: string, };

/**
 * All that is given must hold. A range includes its `after` and excludes its `before`.
 */
export type Filter = { state?: State,
/**
 * Whether an agent with a full grant is given it just now.
 */
served?: boolean,
/**
 * By the firm's policy.
 */
blocked?: boolean, paused?: boolean, pinned?: boolean, confirmed?: boolean, rule?: boolean, kind?: Kind, source_type?: SourceType, source_ref?: string,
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
batch?: string, purpose?: string, subject?: PersonRef, created_after?: string, created_before?: string,
/**
 * By when it was observed, or else written.
 */
happened_after?: string, happened_before?: string, expires_before?: string, expires_after?: string, review_before?: string,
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
 * It takes either `expect` or `decline`.
 */
export type FirmAnswer = { id: string,
/**
 * The `preview` that `firm.show` gave with the same `mask` and `keep`.
 */
expect?: string, mask?: Array<string>, keep?: Array<Keep>,
/**
 * Nothing is disclosed or erased, and the officer is told so.
 */
decline?: boolean, };

export type FirmAnswered = { outcome: RequestOutcome, found: number, undecided: number, receipt?: Receipt,
/**
 * Signed, and encrypted to the officer.
 */
file: NamedFile, };

/**
 * All that an answer would send or erase.
 */
export type FirmFindings = { request: FirmRequest,
/**
 * The people on record that it may be about, if that is in doubt.
 */
candidates: Array<PersonRecord>,
/**
 * The one that was chosen; empty for none of them.
 */
person?: string, traces: Array<Trace>,
/**
 * For access, if anything is theirs.
 */
report?: AccessReport, erasure?: Erased,
/**
 * It goes with the answer.
 */
status: StatusReport,
/**
 * Missing until one of the `candidates` is chosen.
 */
preview?: string, };

export type FirmOpen = {
/**
 * The request's file.
 */
path: string,
/**
 * Takes one that was answered, for an answer that got lost. Nothing is erased a second time.
 */
again?: boolean, };

/**
 * It names each computer, and has nothing about the person.
 */
export type FirmReceipt = {
/**
 * The entry in the register.
 */
request: string, issued_at: string, made_at: string,
/**
 * Every computer in use has erased all that it found.
 */
complete: boolean, memories: number, sessions: number, undecided: number, computers: Array<ComputerAnswer>, };

export type FirmRequest = { id: string, type: RequestType,
/**
 * Missing once the person is erased here, and the answer has yet to be saved.
 */
name?: string, identifiers: Array<string>, issued_at: string,
/**
 * The officer's own deadline.
 */
due_at: string, };

export type FirmRequests = {
/**
 * Those that wait for an answer. Requests for access come first, since an erasure leaves nothing to report.
 */
items: Array<FirmRequest>, };

export type FirmRule = { id: string,
/**
 * Which of the `candidates` it is about. An empty one says that it is none of them.
 */
person?: string, rulings?: Array<Ruling>, };

/**
 * What of the policy holds in one project, besides the project's own rules.
 */
export type FirmRules = { blocked_words: Array<string>, blocked_sources: Array<string>, blocked_sensitive: Array<SensitiveCategory>, retention_days?: number, purposes?: Array<string>, };

export type FirmShow = { id: string,
/**
 * For access: more words to mask.
 */
mask?: Array<string>,
/**
 * For erasure.
 */
keep?: Array<Keep>, };

/**
 * Takes a flagged line out of its file. It cannot be stored, so that cannot be undone.
 */
export type FlagRemove = { id: string, };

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

export type FoundFile = { path: string, kind: FileKind, clients: Array<string>,
/**
 * It was managed before this call.
 */
managed: boolean, };

export type FoundFiles = { items: Array<FoundFile>, };

export type FoundKind = "claude_memory" | "memory" | "instructions";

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
export type Grant = { access: Access, projects: Array<string>, folder: boolean, categories?: Array<string>, purposes?: Array<string>, may_claim_record: boolean, trust_procedures: boolean, review_all: boolean, hook_sensitive: boolean, };

export type GroupCount = { group: ReviewGroup, count: number, };

/**
 * Everything but the token only narrows the grant.
 */
export type Hello = { token?: string,
/**
 * In place of a token, when the store has a passphrase: unlocks it, and makes the caller the owner.
 */
passphrase?: string,
/**
 * In place of the passphrase: waits until the owner approves this program in the unlocked window.
 */
ask_window?: boolean,
/**
 * For the owner: this connection shows such requests, once it has subscribed to events.
 */
approves?: boolean, protocol?: number, project?: string,
/**
 * The folder that the agent runs in.
 */
cwd?: string,
/**
 * `false`: no project is made for a `cwd` that has none.
 */
create?: boolean, session?: string,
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
 * For the project of the connection's folder, and Personal. It renews the memories' service, but not their rank.
 */
export type HookDeliver = { profile?: boolean,
/**
 * Adds the few memories that bear on it.
 */
prompt?: string,
/**
 * The client says that the user typed the prompt, and it is whole. It counts only from the client's own hook.
 */
typed?: boolean,
/**
 * As `mempane connect` names it. What it loads from its own files is left out.
 */
client?: string,
/**
 * What earlier replies in this session had as `given`.
 */
given?: Array<string>, };

/**
 * `filter.batch` lists its memories.
 */
export type ImportBatch = { id: string, project: string,
/**
 * Missing for pasted text.
 */
path?: string, product?: Product, at: string,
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
claude_folder?: string,
/**
 * Clients whose folder is not the usual one.
 */
clients?: Array<ClientFolder>, };

/**
 * A record or a file that could not be read.
 */
export type ImportProblem = { file: string, line: number, message: string,
/**
 * The same as `message`, with its key.
 */
error: RpcError, };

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
 * Files, links and comments that were not read as memories.
 */
skipped: number,
/**
 * The first 200 of them.
 */
skips: Array<ImportProblem>,
/**
 * The first 200 of each outcome.
 */
rows: Array<ImportRow>, failure?: RpcError,
/**
 * Once it is done, if its `product` gave a list before.
 */
since_last?: SinceLastPaste, };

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
watch?: boolean,
/**
 * Whose list of memories it is. The report then compares it with the last one.
 */
product?: Product, date_order?: DateOrder, };

export type ImportState = "running" | "done" | "cancelled" | "failed";

export type ImportUndo = { id: string, dry_run?: boolean, expect?: string, };

export type ImportWatch = { id: string, watch: boolean, };

export type InFile = { path: string, kind: FileKind,
/**
 * Missing while it is not in the file.
 */
line?: number,
/**
 * They read the file themselves, whatever Mempane serves.
 */
clients: Array<string>, };

export type IndexStatus = {
/**
 * Memories that still wait for a vector.
 */
pending: number, };

export type Inspection = { client: string, folder: string,
/**
 * All that the model gets when a session starts there, apart from the client's built-in prompt and tools.
 */
items: Array<ContextItem>,
/**
 * What it would get too, but for the `problems`.
 */
blocked: Array<ContextItem>,
/**
 * Each with the step that mends it.
 */
problems: Array<RpcError>,
/**
 * A hook adds to each prompt the memories that bear on it.
 */
with_prompts: boolean,
/**
 * What the profile leaves out.
 */
left_out: Array<WithheldMatch>, };

export type Jobs = {
/**
 * Oldest first. An auditor gets its own alone.
 */
items: Array<RunningJob>, };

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
 * Why something of theirs is not in their report (GDPR Art. 15(4)).
 */
export type LeftOutFor = "rights_of_others" | "trade_secret" | "legal_privilege";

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

export type ManagedFile = { path: string, project: string, kind: FileKind,
/**
 * The clients that read it.
 */
clients: Array<string>,
/**
 * Its client writes it anew from a database, which Mempane cannot change. The owner's decisions are applied again.
 */
rebuilt: boolean,
/**
 * Those that are in it.
 */
memories: number,
/**
 * Those of them that wait for review.
 */
held: number,
/**
 * Those that Mempane has taken out, and can put back.
 */
taken_out: number, flags: Array<FileFlag>, problem?: RpcError,
/**
 * Its project or all memory is paused, and its clients' models still get it.
 */
reaches_despite_pause: boolean, };

export type ManagedFiles = { items: Array<ManagedFile>, };

export type Memory = { id: string, project: string,
/**
 * Left out only by recall, when it serves an `excerpt` instead.
 */
text: string, excerpt?: string, kind: Kind, state: State, paused: boolean, pinned: boolean,
/**
 * A standing order of the user's, which the profile has in a block of its own. Any other memory is a note.
 */
rule: boolean,
/**
 * For the owner and auditors: the managed file that is its home.
 */
file?: InFile,
/**
 * For the owner and auditors: whose list it was pasted from.
 */
product?: Product,
/**
 * The user's words that made it a rule.
 */
quote?: string, revision: number,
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
purpose?: string, created_at: string, updated_at: string, observed_at?: string,
/**
 * As it was given, or else the end of a plan or a period in its text.
 */
valid_until?: string,
/**
 * That time is over. It is still served, marked so.
 */
passed?: boolean,
/**
 * Paths in its text that its project's folder does not have.
 */
missing_paths?: Array<string>, expires_at?: string, expiry?: Expiry,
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

export type MemoryExport = { ids?: Array<string>, project?: string, all_projects?: boolean, filter?: Filter, query?: string, fuzzy?: boolean, format: ExportFormat,
/**
 * The content comes in `part` notifications before the reply, whose own is then empty.
 */
stream?: boolean, };

export type MemoryList = { ids?: Array<string>, project?: string, all_projects?: boolean, filter?: Filter, query?: string, fuzzy?: boolean, sort?: Sort, limit?: number, cursor?: string,
/**
 * Rows to skip, for jumping into a long list.
 */
offset?: number, };

/**
 * The earlier values that they replaced go with them.
 */
export type MemoryMove = { ids?: Array<string>, project?: string, all_projects?: boolean, filter?: Filter, query?: string, fuzzy?: boolean,
/**
 * A project.
 */
to: string, };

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

export type MemoryRecall = { project?: string,
/**
 * If it is empty, a `filter` gives the latest that match.
 */
query: string, filter?: Filter, limit?: number, max_tokens?: number,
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

/**
 * Appends a rule to a file in its project's folder.
 */
export type MemoryShare = { id: string,
/**
 * `AGENTS.md` or `CLAUDE.md`. Without it, the first of them that is there, or else a new `AGENTS.md`.
 */
file?: string, dry_run?: boolean, };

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
importance?: number, session?: string, observed_at?: string, valid_until?: string, expires_at?: string, derived_from?: Array<string>, supersedes?: string,
/**
 * Like `supersedes`, for several.
 */
replaces?: Array<string>,
/**
 * For a standing order: the user's own words. If a hook saw the user type them, it is a rule without review.
 */
quote?: string, idempotency_key?: string, };

export type MemoryWriteMany = { project?: string, items: Array<MemoryWrite>, };

/**
 * A memory by its first words, for links and previews.
 */
export type Mention = { id: string, project: string, text: string, };

export type Mentions = {
/**
 * The first 200.
 */
items: Array<Mention>, total: number,
/**
 * The names in those, other than the user's.
 */
names: Array<NamedPerson>, };

export type Merged = {
/**
 * The one that stays.
 */
project: Project, moved: number,
/**
 * How many of them are no longer served: repeats, keys that have another value, and those past retention.
 */
no_longer_served: number,
/**
 * The names of the agents and auditors that were granted `from`, and are not granted `into`.
 */
cut_off: Array<string>, };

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
progress?: number, problem?: string,
/**
 * The same as `problem`, with its key.
 */
error?: RpcError, };

/**
 * For the caller to save.
 */
export type NamedFile = { name: string, content: string, };

/**
 * A guess from the text.
 */
export type NamedPerson = { name: string, memories: Array<string>, };

export type NewProject = { name: string,
/**
 * Its folder.
 */
path?: string, };

export type Office = {
/**
 * Missing until `office.init`.
 */
key?: string,
/**
 * A `policy.toml` to start from.
 */
sample_policy?: NamedFile, computers: Array<Computer>,
/**
 * Newest first.
 */
requests: Array<OfficeRequest>, };

/**
 * It takes `request`, or `type` and `subject`. Those go to the person's open request of that type, or to a new one.
 */
export type OfficeAsk = {
/**
 * An entry in the register.
 */
request?: string,
/**
 * `access` or `erasure`.
 */
type?: RequestType, subject?: PersonRef, identifiers?: Array<string>,
/**
 * As in `request.save`.
 */
namesake?: boolean,
/**
 * For how long it can be answered, and its answers are kept: 180 unless it is given.
 */
keep_days?: number, };

export type OfficeCollect = {
/**
 * With reports and answers. One such file will do too.
 */
folder: string,
/**
 * Accepts every computer that is not known yet.
 */
accept_new?: boolean,
/**
 * Accepts those with these fingerprints.
 */
accept?: Array<string>, };

export type OfficeKey = {
/**
 * Public. It is the policy's `office_key`.
 */
key: string, };

export type OfficeReceipt = { id: string,
/**
 * Adds the receipt as a printable page in this language.
 */
html?: Language, };

export type OfficeReceipted = { receipt: FirmReceipt,
/**
 * Signed with the office's key.
 */
file: NamedFile, html?: string, };

export type OfficeReport = { id: string,
/**
 * More words to mask.
 */
mask?: Array<string>,
/**
 * Memories that are not to be in it, each with `left_out`.
 */
leave_out?: Array<Ruling>,
/**
 * A dry run's `preview`: the call is a `conflict` if the report would say anything else.
 */
expect?: string, dry_run?: boolean, html?: Language, };

export type OfficeReported = { report: AccessReport, request: OfficeRequest, };

export type OfficeRequest = { id: string,
/**
 * Its entry in the register.
 */
request: string, type: RequestType,
/**
 * Missing once they are erased here.
 */
subject?: Person, issued_at: string, kept_until: string,
/**
 * For the computers. Missing once the person is erased here, or `kept_until` has passed.
 */
file?: NamedFile,
/**
 * Whether `office.report` has anything of what the computers sent.
 */
has_report: boolean, answered: number, silent: number,
/**
 * Those that need the officer come first.
 */
computers: Array<ComputerAnswer>, };

export type OfficeUpdate = {
/**
 * Its fingerprint, or its name.
 */
computer: string,
/**
 * Nobody waits for its answers, and its files are refused.
 */
retired?: boolean,
/**
 * Takes its last report's chain as the one that later ones must continue.
 */
accept_chain?: boolean, };

export type Outcome = "stored" | "duplicate" | "held" | "refused";

export type Outdated = { id: string,
/**
 * The memory that holds now.
 */
by: string, };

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

export type Pair = { newer: Memory, older: Memory, };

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
memories: number,
/**
 * For the owner, if somebody else has the same name: the first words of a memory about this one, or their id.
 */
told_apart_by?: string, };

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

/**
 * What `policy.toml` says.
 */
export type Policy = {
/**
 * The officer's public key. Requests that it has not signed are refused.
 */
office_key?: string, blocked_words: Array<string>, blocked_sources: Array<string>, blocked_sensitive: Array<SensitiveCategory>, retention_days?: number,
/**
 * The purposes that a project may state.
 */
purposes?: Array<string>,
/**
 * Each field that it has takes the place of the owner's.
 */
controller: Controller,
/**
 * Requests that turn up there go to Review.
 */
requests_folder?: string, };

export type PolicyInForce = { digest?: string, office_key?: string, readable: boolean, managed: boolean, };

export type PolicyReport = {
/**
 * Gives what it would say, and no file.
 */
dry_run?: boolean, };

export type PolicyStanding = "follows" | "differs" | "unreadable" | "missing";

export type PolicyState = {
/**
 * Missing if this computer has no policy.
 */
path?: string,
/**
 * Where one is looked for, in that order.
 */
places: Array<string>,
/**
 * It is in the system's place for managed settings, and not merely named by `MEMPANE_POLICY`.
 */
managed: boolean,
/**
 * With `trouble`, the last one that could be read.
 */
policy?: Policy,
/**
 * The same on every computer whose policy says the same.
 */
digest?: string,
/**
 * Why it cannot be read. Until it can, nothing new is stored, and its retention period erases nothing.
 */
trouble?: RpcError, includes_personal: boolean,
/**
 * How many stored memories it withholds. The filter `blocked` lists them.
 */
blocked: number, past_retention?: PastRetention, computer: Signer, };

export type PolicyUpdate = {
/**
 * The firm's retention period, sensitive categories, purposes and requests then reach Personal too.
 */
include_personal?: boolean,
/**
 * What the officer sees. `null` goes back to the system's name for the computer.
 */
computer_name?: string | null,
/**
 * Gives the reply, and changes nothing.
 */
dry_run?: boolean, };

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
subject?: Person, received_at: string, identity_checked: boolean, extended: boolean, deadline: string, overdue: boolean, outcome?: RequestOutcome, closed_at?: string, receipt?: string, reminders: Array<Reminder>,
/**
 * The end of the first month.
 */
announce_by: string, };

export type PrivacyRequests = {
/**
 * Open ones first, by deadline.
 */
items: Array<PrivacyRequest>, };

/**
 * The projects that share a purpose and a legal basis.
 */
export type Processing = { purpose?: string, legal_basis?: string, projects: number, memories: number,
/**
 * Of those, the ones that are tagged with a person.
 */
about_people: number,
/**
 * The projects' own categories that those are filed under.
 */
categories: Array<string>, sensitive: Array<SensitiveCategory>,
/**
 * The longest. Missing if a project has none.
 */
retention_days?: number,
/**
 * The agents that are granted them.
 */
recipients: Array<string>, };

/**
 * GDPR Art. 30: this store's projects, and for an officer those of the computers' last reports.
 */
export type ProcessingRecord = { made_at: string, controller: Controller, computers: number, processing: Array<Processing>, html?: string, };

/**
 * One that keeps memories where Mempane cannot reach them.
 */
export type Product = "chatgpt" | "claude" | "gemini" | "copilot";

/**
 * The product has been given its message.
 */
export type ProductTold = { product: Product,
/**
 * Without it, Personal.
 */
project?: string, };

/**
 * The profile as a hook delivers it. Nothing is logged as read, and nothing counts as use.
 */
export type ProfilePreview = {
/**
 * Without it, an agent that is granted the project and Personal.
 */
agent?: string, project?: string,
/**
 * What this client loads from its own files is left out.
 */
client?: string,
/**
 * With `agent`, in place of `project`: the folder that it runs in.
 */
cwd?: string, };

export type ProfileShown = {
/**
 * Missing if the agent has no project there, and no Personal.
 */
project?: string, paused: boolean, block: string,
/**
 * An estimate for the block.
 */
tokens: number, max_tokens: number, memories: Array<Mention>,
/**
 * Up to 1,000 that belong in it, and are `sensitive` or over the `budget`.
 */
left_out: Array<WithheldMatch>, };

export type Project = { id: string, name: string, path?: string,
/**
 * Its folder was moved or renamed; `project.link` gives it the new one.
 */
folder_missing: boolean,
/**
 * The folders of projects that were merged into it.
 */
other_paths?: Array<string>,
/**
 * Its repository's address, without scheme or credentials.
 */
remote?: string,
/**
 * For the owner: a project with the same remote whose folder is gone, or on another computer.
 * `project.link` with that project and this `path` makes them one.
 */
continues?: string,
/**
 * Linked git worktrees that share it; `project.create` with one as `path` detaches that one.
 */
worktrees: Array<string>, personal: boolean, sample: boolean, paused: boolean, purpose?: string, legal_basis?: string, rules: Rules,
/**
 * For the owner and auditors, if this computer has a policy.
 */
firm_rules?: FirmRules,
/**
 * In every state for the owner and auditors; what it can be served for an agent.
 */
memories: number, created_at: string, };

export type ProjectCreate = { name: string, path?: string, purpose?: string, legal_basis?: string, };

export type ProjectErase = { project: string,
/**
 * Those of the preview's `managed_files` whose lines go too. The others are released as they are.
 */
files?: Array<string>, dry_run?: boolean, expect?: string, };

export type ProjectFind = { path: string,
/**
 * Creates the folder's project if there is none.
 */
create?: boolean, };

/**
 * If the folder's project `continues` this one, or is an empty one that Mempane made, the two are merged.
 */
export type ProjectLink = { project: string,
/**
 * Without it, the project loses its folders and its remote.
 */
path?: string, };

/**
 * `into` gets the memories, sessions, folders and blocks of `from`, and keeps its other rules. It has no undo.
 */
export type ProjectMerge = { from: string, into: string,
/**
 * Whoever was granted `from` is granted `into`, with all that is in it.
 */
extend_grants?: boolean,
/**
 * Gives the reply, and changes nothing.
 */
dry_run?: boolean, };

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
field?: string, span?: Span,
/**
 * Where no rule is behind it: the same as `message`, with its key.
 */
error?: RpcError, };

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
export type Receipt = { id: string, request?: string, received_at?: string, erased_at: string, completed_at: string, ground: ErasureGround, stores_searched: Array<string>,
/**
 * It answers a firm's request, which did not reach the project Personal.
 */
personal_left_out?: boolean, memories: number, revisions: number, review_items: number, sessions: number, backups_scrubbed: number, kept: Array<Kept>,
/**
 * Places that the check afterwards found the name in: what was kept, a namesake, a project's settings.
 */
remaining: number,
/**
 * Possible matches that nobody ruled on. They are still stored.
 */
undecided?: number,
/**
 * The connected clients' transcripts that named them at the time.
 */
transcripts?: number,
/**
 * The ids of those that had anything about them.
 */
projects?: Array<string>,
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
audit_seq: number,
/**
 * The chain's digest there.
 */
audit_digest?: string,
/**
 * Only the store that issued it can check this.
 */
seal: string,
/**
 * The computer's, which any other can check.
 */
signature?: string, };

export type ReceiptVerified = { ok: boolean,
/**
 * If it has a signature that holds.
 */
signer?: Signer, problem?: string,
/**
 * The same as `problem`, with its key.
 */
error?: RpcError, };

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

export type RefusedFile = { path: string, error: RpcError, };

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

/**
 * What the officer has yet to tell somebody.
 */
export type Reminder = "announce_extension" | "tell_recipients" | "tell_before_lifting";

export type RequestOutcome = "fulfilled" | "partly" | "declined" | "withdrawn";

/**
 * Without `id` it enters a new request, which needs `type` and `subject`.
 */
export type RequestSave = { id?: string, type?: RequestType, subject?: PersonRef,
/**
 * Other names, e-mail addresses, phone numbers and customer numbers that it gives. They become aliases.
 * If `subject` is a name, and its record has others and none of these, the call fails: pass the id, or `namesake`.
 */
identifiers?: Array<string>,
/**
 * `subject` is the name of somebody who gets a record of their own, whoever else has that name.
 */
namesake?: boolean, received_at?: string, identity_checked?: boolean,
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
 * For one `rules` item: those that are ticked.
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
 * The memory that it is about, then those that it would replace. For `due` and `rules`, all of them.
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
 * For `due` and `rules`: the first 200 of `memories`.
 */
members?: Array<Memory>,
/**
 * For `rules`: those that are suspicious, or from outside content.
 */
unticked?: Array<string>,
/**
 * For `batch`. Each has an id of its own, by which it can be decided alone.
 */
parts?: Array<ReviewItem>,
/**
 * Items that have the same one are held for the same reason, and can be decided together. A suspicious one has none.
 */
like?: string, };

export type ReviewList = { project?: string, group?: ReviewGroup, limit?: number, cursor?: string, };

export type ReviewPage = { items: Array<ReviewItem>, total: number, cursor?: string,
/**
 * Counted without the `group` filter.
 */
groups: Array<GroupCount>, };

export type ReviewType = "write" | "conflict" | "edit" | "forget" | "recheck" | "due" | "contradiction" | "rules" | "batch";

export type Revision = { revision: number, at: string, actor: string, actor_name?: string, change: Change, text: string,
/**
 * The fields that differ from the revision before.
 */
fields: Array<string>, };

export type Rewording = {
/**
 * Its `text` is what the product had.
 */
before: Mention, now: string, };

export type Role = "agent" | "auditor" | "owner";

/**
 * Made by the functions in `errors`, one for each key.
 */
export type RpcError = { code: ErrorCode,
/**
 * Says which error it is, in whatever language. Later versions add keys.
 */
key: string,
/**
 * What the key's wording has in braces.
 */
args: { [key in string]: Arg },
/**
 * In English.
 */
message: string, };

/**
 * Which check objected: finer than the code, for translating the message.
 */
export type Rule = "all_paused" | "project_paused" | "agent_paused" | "incognito" | "token" | "password" | "private_key" | "url_credentials" | "encoded_secret" | "card" | "bank_account" | "government_id" | "criminal_record" | "immigration" | "person_restricted" | "blocked_word" | "blocked_source" | "policy_word" | "policy_source" | "policy_sensitive" | "record_data" | "external_long" | "external_reference" | "external_raw" | "external_procedure" | "rejected_before" | "erased_person" | "procedure" | "instruction" | "quote_not_typed" | "quote_differs" | "outside_order" | "outside_language" | "outside_preference" | "may_be_rule" | "override" | "exfiltration" | "secrecy" | "authority" | "trigger" | "remote_code" | "package_source" | "wider_access" | "harmful" | "self_preserving" | "role_marker" | "hidden_text" | "health" | "religion" | "politics" | "ethnicity" | "union" | "sexuality" | "names_erased" | "third_party" | "less_trusted" | "confirmed" | "owner_marked" | "changes_rule" | "changes_file" | "ends_others" | "for_everyone" | "contradicts" | "same_key" | "near_duplicate" | "review_all" | "tidied" | "held_before" | "forget" | "source_changed" | "back_in_file" | "overdue" | "expiring" | "about_others" | "unused" | "rule_archives" | "rule_deletes" | "summary" | "over_lifetime";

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

export type Ruling = {
/**
 * A trace's.
 */
id: string,
/**
 * Without it, the ruling is taken back.
 */
whose?: Whose,
/**
 * For one that is theirs.
 */
left_out?: LeftOutFor, };

export type RunningJob = { id: string,
/**
 * The nightly review goes by `rules.run`.
 */
method: string,
/**
 * An agent's id, `owner` or `system`.
 */
actor: string,
/**
 * The one that waits for it, as `hello` numbered it.
 */
connection?: number, started_at: string,
/**
 * From 0 to 1.
 */
progress: number, };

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

export type Signer = {
/**
 * Of its public key, as OpenSSH writes it.
 */
fingerprint: string,
/**
 * Missing if it is not known here.
 */
name?: string, };

/**
 * A product's list against what it gave before.
 */
export type SinceLastPaste = { unchanged: number, new: number, changed: Array<Rewording>,
/**
 * They are here, and no longer there.
 */
gone: Array<Mention>,
/**
 * Its lines that were corrected or deleted here.
 */
unheeded: Array<string>, };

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

/**
 * It has no memory's text, and counts Personal only if that is included.
 */
export type StatusReport = { computer: string, made_at: string, version: string, policy?: PolicyInForce, includes_personal: boolean, assistants: Array<string>, findings: Array<ConcernCount>,
/**
 * Stored memories that the policy withholds.
 */
blocked: number, processing: Array<Processing>, chain: Chain, };

export type StatusReported = { status: StatusReport, file?: NamedFile, };

export type StoreVerified = { ok: boolean,
/**
 * What is wrong with the file and its pages.
 */
database: Array<string>,
/**
 * What is wrong with the search index.
 */
index: Array<string>,
/**
 * Those of `database` and then of `index`, with their keys.
 */
errors: Array<RpcError>, audit: AuditVerified, };

export type SubjectErase = { subject: PersonRef, dry_run?: boolean, expect?: string,
/**
 * The ids of traces that count as theirs, for this call.
 */
include?: Array<string>, keep?: Array<Keep>, ground?: ErasureGround,
/**
 * The entry in the register that this answers, if it asks for erasure or objects; or else their open request
 * for erasure. It is closed with the receipt.
 */
request?: string, };

export type SubjectExport = { subject: PersonRef,
/**
 * The ids of traces that count as theirs, for this call.
 */
include?: Array<string>,
/**
 * The ids of traces that count as somebody else's, for this call.
 */
exclude?: Array<string>,
/**
 * More words to mask.
 */
mask?: Array<string>,
/**
 * A dry run's `preview`: the call is a `conflict` if the report would say anything else.
 */
expect?: string,
/**
 * A preview: it is logged as a read, and not as a copy that left the app.
 */
dry_run?: boolean,
/**
 * Adds the report as a printable page in this language.
 */
html?: Language, };

export type SubjectRestrict = { subject: PersonRef, restricted: boolean, };

/**
 * Rulings last, for all of the person's requests, until the text changes.
 */
export type SubjectRule = { subject: PersonRef, rulings: Array<Ruling>, };

export type Summary = { text: string,
/**
 * The memories that it stands for.
 */
of: Array<string>, };

export type SummaryClusters = { project?: string, limit?: number, };

export type TerminalCommand = { id: string,
/**
 * As the system shows it.
 */
command: string, };

export type TerminalCommands = { items: Array<TerminalCommand>, };

export type TerminalDecide = { id: string, approve: boolean, };

/**
 * Up to 200 in all. They pass the gate, and wait in review as one `batch`.
 */
export type TidyPropose = { project?: string, categories?: Array<Filing>, outdated?: Array<Outdated>, summaries?: Array<Summary>, };

export type TidyProposed = {
/**
 * The review item, unless nothing is held.
 */
review?: string,
/**
 * For the categories, what is outdated and the summaries, in that order.
 */
results: Array<Written>, };

export type TidyWork = { paused: boolean,
/**
 * The project's.
 */
categories: Array<string>, uncategorised: Array<Memory>,
/**
 * They may disagree, but not so plainly that Mempane asks.
 */
pairs: Array<Pair>, clusters: Array<Cluster>,
/**
 * All of it, for a model.
 */
block: string, };

export type Topic = {
/**
 * Missing for what is unfiled. A sensitive memory is under a private topic, whatever its category.
 */
name?: string, private: boolean, count: number,
/**
 * The oldest 200: in force, paused, or waiting for review.
 */
memories: Array<Memory>,
/**
 * For a private one.
 */
seen_by?: Array<Viewer>, };

export type Trace = {
/**
 * A memory's, a review item's or a session's id; for a revision, `memory@revision`.
 */
id: string, holder: Holder, link: Link, project: string, whose: Whose,
/**
 * True if the officer said so, and false if it follows a ruling on what it is built on.
 */
ruled?: boolean, left_out?: LeftOutFor,
/**
 * For a session: its notes that are found, or all if it is `whole`, so that they can be read before a ruling.
 */
notes?: Array<string>,
/**
 * For a session: it is bound to them or named after them. Of any other, only what names them counts.
 */
whole?: boolean,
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
ambiguous?: boolean,
/**
 * An earlier erasure kept it for a duty. It is undecided without a ruling, so that it is not erased unseen.
 */
kept?: boolean, };

export type Transcript = { path: string, client: string,
/**
 * Its session may still be running, so it is not deleted.
 */
open: boolean, };

export type TranscriptsDelete = { paths: Array<string>, };

/**
 * An agent that may be given some memories.
 */
export type Viewer = { agent: string, name: string, memories: number, };

export type Week = { start: string, count: number, filter: Filter, };

export type Welcome = { protocol: number, role: Role,
/**
 * The project that calls use when they name none.
 */
project?: string, agent?: string,
/**
 * Tells this connection's jobs from others in `job.list`.
 */
connection: number, };

/**
 * Whose a trace is. What is undecided is neither disclosed nor erased, and is withheld during a restriction.
 */
export type Whose = "somebody_elses" | "undecided" | "theirs";

/**
 * Why an agent is not given a memory.
 */
export type Withheld = "grant" | "all_paused" | "paused" | "pending" | "archived" | "superseded" | "expired" | "restricted" | "policy" | "unapproved" | "forgotten" | "budget" | "sensitive";

export type WithheldMatch = { memory: Mention, reason: Withheld, };

export type Written = { outcome: Outcome, id?: string,
/**
 * The review item, when the write is held.
 */
review?: string, reasons: Array<Reason>,
/**
 * When it is held: where the owner decides, in English.
 */
notice?: string,
/**
 * It is a rule by its `quote`.
 */
rule?: boolean, file_changes?: Array<FileChange>,
/**
 * For the owner's correction: `change.undo` takes it.
 */
undo?: string, };

export type WrittenMany = { results: Array<Written>, };
