//! The one table of methods. Dispatch, the clients' types, the schema and the reference all come from it.

use crate::*;

methods! {
    /// It reads a snapshot, beside whatever else runs, and cannot change the store.
    Query {
        Auditors "settings.get"      SettingsGet(Empty) -> Settings;
        All      "project.list"      ProjectList(Empty) -> Projects;
        All      "project.get"       ProjectGet(ByProject) -> Project;
        Owner    "agent.list"        AgentList(Empty) -> Agents;
        All      "memory.get"        MemoryGet(ById) -> Memory;
        All      "memory.list"       MemoryList(MemoryList) -> MemoryPage;
        Auditors "memory.facets"     MemoryFacets(Select) -> Facets;
        Auditors "memory.details"    MemoryDetails(ById) -> MemoryDetails;
        Auditors "memory.related"    MemoryRelated(ById) -> Related;
        Agents   "memory.recall"     MemoryRecall(MemoryRecall) -> Recalled;
        Agents   "memory.profile"    MemoryProfile(MemoryProfile) -> Recalled;
        Agents   "memory.alike"      MemoryAlike(ById) -> Recalled;
        Agents   "files.check"       FilesCheck(FilesCheck) -> GateVerdict;
        Auditors "files.list"        FilesList(ByProject) -> ManagedFiles;
        Agents   "tidy.list"         TidyList(ByProject) -> TidyWork;
        Agents   "hook.deliver"      HookDeliver(HookDeliver) -> Delivered;
        Owner    "profile.preview"   ProfilePreview(ProfilePreview) -> ProfileShown;
        Auditors "review.list"       ReviewList(ReviewList) -> ReviewPage;
        Auditors "audit.list"        AuditList(AuditList) -> AuditPage;
        Auditors "audit.get"         AuditGet(AuditGet) -> AuditDetails;
        All      "session.list"      SessionList(SessionList) -> SessionPage;
        All      "session.get"       SessionGet(BySession) -> SessionState;
        Agents   "checkpoint.list"   CheckpointList(CheckpointList) -> CheckpointPage;
        Auditors "import.list"       ImportList(ByProject) -> ImportBatches;
        Owner    "import.discover"   ImportDiscover(ImportDiscover) -> Discovered;
        Owner    "import.source"     ImportSource(ImportSource) -> SourceFile;
        Auditors "person.list"       PersonList(PersonList) -> People;
        Auditors "request.list"      RequestList(Empty) -> PrivacyRequests;
        Auditors "receipt.list"      ReceiptList(Empty) -> Receipts;
        Auditors "receipt.verify"    ReceiptVerify(ReceiptVerify) -> ReceiptVerified;
        Owner    "backup.list"       BackupList(Empty) -> Backups;
        Owner    "index.status"      IndexStatus(Empty) -> IndexStatus;
        Owner    "recall.preview"    RecallPreview(RecallPreview) -> Previewed;
        Owner    "check.list"        CheckList(ByProject) -> Checks;
        Agents   "memory.expand"     MemoryExpand(MemoryExpand) -> Recalled;
        Agents   "summary.clusters"  SummaryClusters(SummaryClusters) -> Clusters;
        Auditors "overview.get"      OverviewGet(ByProject) -> Overview;
        Owner    "about.get"         AboutGet(AboutGet) -> About;
        Auditors "policy.get"        PolicyGet(Empty) -> PolicyState;
        Owner    "firm.list"         FirmList(Empty) -> FirmRequests;
        Owner    "office.get"        OfficeGet(Empty) -> Office;
    }

    /// It changes the store in one transaction.
    Command {
        Owner    "service.pause"     ServicePause(Empty) -> Empty;
        Owner    "service.resume"    ServiceResume(Empty) -> Empty;
        Owner    "settings.update"   SettingsUpdate(SettingsUpdate) -> Settings;
        Owner    "project.find"      ProjectFind(ProjectFind) -> Project;
        Owner    "project.create"    ProjectCreate(ProjectCreate) -> Created;
        Owner    "project.update"    ProjectUpdate(ProjectUpdate) -> ProjectUpdated;
        Owner    "project.link"      ProjectLink(ProjectLink) -> Project;
        Owner    "project.merge"     ProjectMerge(ProjectMerge) -> Merged;
        Owner    "project.pause"     ProjectPause(ByProject) -> Empty;
        Owner    "project.resume"    ProjectResume(ByProject) -> Empty;
        Owner    "project.sample"    ProjectSample(ProjectSample) -> Created;
        Owner    "agent.create"      AgentCreate(AgentCreate) -> AgentCreated;
        Owner    "agent.update"      AgentUpdate(AgentUpdate) -> Empty;
        Owner    "agent.pause"       AgentPause(ById) -> Empty;
        Owner    "agent.resume"      AgentResume(ById) -> Empty;
        Owner    "agent.revoke"      AgentRevoke(ById) -> Empty;
        Agents   "memory.write"      MemoryWrite(MemoryWrite) -> Written;
        Agents   "memory.correct"    MemoryCorrect(MemoryCorrect) -> Written;
        Owner    "memory.restore"    MemoryRestore(MemoryRestore) -> Written;
        Owner    "memory.pause"      MemoryPause(Select) -> Changed;
        Owner    "memory.resume"     MemoryResume(Select) -> Changed;
        Owner    "memory.pin"        MemoryPin(Select) -> Changed;
        Owner    "memory.unpin"      MemoryUnpin(Select) -> Changed;
        Owner    "memory.archive"    MemoryArchive(Select) -> Changed;
        Owner    "memory.unarchive"  MemoryUnarchive(Select) -> Changed;
        Owner    "memory.set_expiry" MemorySetExpiry(MemorySetExpiry) -> Changed;
        Owner    "memory.confirm"    MemoryConfirm(Select) -> Changed;
        Owner    "memory.unconfirm"  MemoryUnconfirm(Select) -> Changed;
        Owner    "memory.renew"      MemoryRenew(Select) -> Changed;
        Owner    "memory.make_rule"  MemoryMakeRule(Select) -> Changed;
        Owner    "memory.make_note"  MemoryMakeNote(Select) -> Changed;
        Owner    "memory.move"       MemoryMove(MemoryMove) -> Changed;
        Owner    "files.remove"      FilesRemove(FlagRemove) -> Changed;
        Agents   "tidy.propose"      TidyPropose(TidyPropose) -> TidyProposed;
        Owner    "change.undo"       ChangeUndo(ById) -> Changed;
        Owner    "gate.check"        GateCheck(GateCheck) -> GateVerdict;
        Owner    "gate.allow"        GateAllow(GateAllow) -> Empty;
        Owner    "gate.block_source" GateBlockSource(SourceBlock) -> Empty;
        Owner    "review.decide"     ReviewDecide(ReviewDecide) -> Decided;
        Agents   "session.update"    SessionUpdate(SessionUpdate) -> Written;
        Agents   "session.compact"   SessionCompact(SessionCompact) -> Compacted;
        Agents   "session.close"     SessionClose(BySession) -> Counted;
        Agents   "session.erase"     SessionErase(BySession) -> Counted;
        Agents   "checkpoint.put"    CheckpointPut(CheckpointPut) -> Written;
        Agents   "checkpoint.delete" CheckpointDelete(CheckpointDelete) -> Counted;
        Owner    "import.watch"      ImportWatch(ImportWatch) -> Empty;
        Owner    "person.save"       PersonSave(PersonSave) -> PersonRecord;
        Owner    "person.merge"      PersonMerge(PersonMerge) -> PersonRecord;
        Owner    "person.split"      PersonSplit(PersonSplit) -> PersonRecord;
        Owner    "person.tag"        PersonTag(PersonTag) -> Counted;
        Owner    "subject.restrict"  SubjectRestrict(SubjectRestrict) -> PersonRecord;
        Owner    "request.save"      RequestSave(RequestSave) -> PrivacyRequest;
        Owner    "check.add"         CheckAdd(CheckAdd) -> Created;
        Owner    "check.remove"      CheckRemove(ById) -> Empty;
        Owner    "check.run"         CheckRun(ByProject) -> Checks;
        Owner    "category.rename"   CategoryRename(CategoryRename) -> CategoryRenamed;
        Owner    "about.settle"      AboutSettle(AboutSettle) -> Changed;
        Owner    "product.told"      ProductTold(ProductTold) -> Counted;
        Owner    "policy.update"     PolicyUpdate(PolicyUpdate) -> PolicyState;
        Owner    "office.init"       OfficeInit(Empty) -> OfficeKey;
        Owner    "office.ask"        OfficeAsk(OfficeAsk) -> OfficeRequest;
        Owner    "office.update"     OfficeUpdate(OfficeUpdate) -> Computer;
    }

    /// It may take long. `job.list` shows its progress, and `job.cancel` stops it.
    Job {
        Owner    "project.reset"     ProjectReset(ProjectErase) -> Erased;
        Owner    "project.delete"    ProjectDelete(ProjectErase) -> Erased;
        Owner    "project.recheck"   ProjectRecheck(ProjectRecheck) -> Rechecked;
        Agents   "memory.write_many" MemoryWriteMany(MemoryWriteMany) -> WrittenMany;
        Agents   "memory.erase"      MemoryErase(MemoryErase) -> Erased;
        Auditors "audit.verify"      AuditVerify(Empty) -> AuditVerified;
        Auditors "audit.export"      AuditExport(AuditExport) -> Exported;
        Auditors "audit.findings"    AuditFindings(AuditFindings) -> Concerns;
        Owner    "files.preview"     FilesPreview(FilesPreview) -> FileChanges;
        Owner    "memory.share"      MemoryShare(MemoryShare) -> FileChanges;
        Owner    "import.undo"       ImportUndo(ImportUndo) -> Erased;
        Auditors "memory.export"     MemoryExport(MemoryExport) -> Exported;
        Auditors "person.untagged"   PersonUntagged(ByProject) -> Mentions;
        Auditors "subject.find"      SubjectFind(BySubject) -> Dossier;
        Owner    "subject.rule"      SubjectRule(SubjectRule) -> Dossier;
        Auditors "subject.export"    SubjectExport(SubjectExport) -> AccessReport;
        Owner    "subject.erase"     SubjectErase(SubjectErase) -> Erased;
        Owner    "backup.create"     BackupCreate(Empty) -> Backup;
        Owner    "backup.restore"    BackupRestore(ById) -> Empty;
        Owner    "backup.delete"     BackupDelete(ById) -> Empty;
        Auditors "store.verify"      StoreVerify(Empty) -> StoreVerified;
        Owner    "rules.run"         RulesRun(RulesRun) -> Chores;
        Owner    "policy.report"     PolicyReport(PolicyReport) -> StatusReported;
        Owner    "firm.open"         FirmOpen(FirmOpen) -> FirmRequest;
        Owner    "firm.show"         FirmShow(FirmShow) -> FirmFindings;
        Owner    "firm.rule"         FirmRule(FirmRule) -> Empty;
        Owner    "firm.answer"       FirmAnswer(FirmAnswer) -> FirmAnswered;
        Owner    "office.collect"    OfficeCollect(OfficeCollect) -> Collected;
        Owner    "office.report"     OfficeReport(OfficeReport) -> OfficeReported;
        Owner    "office.receipt"    OfficeReceipt(OfficeReceipt) -> OfficeReceipted;
        Owner    "evidence.verify"   EvidenceVerify(EvidenceVerify) -> EvidenceVerified;
        Auditors "audit.record"      AuditRecord(AuditRecord) -> ProcessingRecord;
    }

    /// It concerns the connection, the key, a client's files or a thread of the service.
    Control {
        All      "hello"             Hello(Hello) -> Welcome;
        All      "events.subscribe"  EventsSubscribe(Empty) -> Empty;
        All      "service.status"    ServiceStatus(Empty) -> Status;
        Owner    "import.start"      ImportStart(ImportStart) -> Created;
        Owner    "import.status"     ImportStatus(ById) -> ImportReport;
        Owner    "import.cancel"     ImportCancel(ById) -> Empty;
        Owner    "key.move"          KeyMove(KeyMove) -> Empty;
        Owner    "key.rotate"        KeyRotate(KeyRotate) -> Empty;
        Owner    "service.lock"      ServiceLock(Empty) -> Empty;
        Owner    "model.install"     ModelInstall(ModelInstall) -> ModelStatus;
        Owner    "model.status"      ModelStatus(Empty) -> ModelStatus;
        Owner    "model.disable"     ModelDisable(Empty) -> Empty;
        Auditors "job.list"          JobList(Empty) -> Jobs;
        Auditors "job.cancel"        JobCancel(ById) -> Empty;
        Owner    "files.manage"      FilesManage(FilesManage) -> FoundFiles;
        Owner    "files.release"     FilesRelease(FilesRelease) -> FileChanges;
        Agents   "files.sync"        FilesSync(Empty) -> Empty;
        Owner    "transcripts.delete" TranscriptsDelete(TranscriptsDelete) -> Counted;
        Owner    "client.inspect"    ClientInspect(ClientInspect) -> Inspection;
        Owner    "terminal.list"     TerminalList(Empty) -> TerminalCommands;
        Owner    "terminal.decide"   TerminalDecide(TerminalDecide) -> Empty;
    }
}
