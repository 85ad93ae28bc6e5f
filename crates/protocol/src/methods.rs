//! The one table of methods: the dispatcher, the clients and the TypeScript types all come from it.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use ts_rs::TypeVisitor;

use crate::*;

/// Who may call a method, besides the owner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Owner,
    Agents,
    Auditors,
    All,
}

impl Audience {
    pub fn admits(self, role: Role) -> bool {
        matches!(
            (self, role),
            (Self::All, _) | (_, Role::Owner) | (Self::Agents, Role::Agent) | (Self::Auditors, Role::Auditor)
        )
    }
}

pub trait Method {
    const NAME: &'static str;
    type Params: Serialize;
    type Reply: Serialize + DeserializeOwned;
}

macro_rules! methods {
    ($($audience:ident $name:literal $variant:ident($params:ty) -> $reply:ty;)+) => {
        #[derive(Debug, Clone)]
        pub enum Request {
            $($variant(Box<$params>),)+
        }

        impl Request {
            /// `None` for an unknown method.
            pub fn parse(method: &str, params: Value) -> Option<Result<Self>> {
                match method {
                    $($name => Some(decode(params).map(Self::$variant)),)+
                    _ => None,
                }
            }

            pub fn method(&self) -> &'static str {
                match self { $(Self::$variant(_) => $name,)+ }
            }

            pub fn audience(&self) -> Audience {
                match self { $(Self::$variant(_) => Audience::$audience,)+ }
            }
        }

        /// One marker type for each method, for typed calls.
        pub mod method {
            $(pub struct $variant;)+
        }

        $(impl Method for method::$variant {
            const NAME: &'static str = $name;
            type Params = $params;
            type Reply = $reply;
        })+

        pub const METHOD_NAMES: &[&str] = &[$($name),+];

        pub(crate) fn visit_method_types(visitor: &mut impl TypeVisitor) {
            $(visitor.visit::<$params>(); visitor.visit::<$reply>();)+
        }

        pub(crate) fn method_signatures(config: &ts_rs::Config) -> Vec<(&'static str, String, String)> {
            vec![$(($name, <$params as ts_rs::TS>::name(config), <$reply as ts_rs::TS>::name(config))),+]
        }
    };
}

methods! {
    All      "hello"             Hello(Hello) -> Welcome;
    All      "events.subscribe"  EventsSubscribe(Empty) -> Empty;
    All      "service.status"    ServiceStatus(Empty) -> Status;
    Owner    "service.pause"     ServicePause(Empty) -> Empty;
    Owner    "service.resume"    ServiceResume(Empty) -> Empty;
    Auditors "settings.get"      SettingsGet(Empty) -> Settings;
    Owner    "settings.update"   SettingsUpdate(SettingsUpdate) -> Settings;

    All      "project.list"      ProjectList(Empty) -> Projects;
    All      "project.get"       ProjectGet(ByProject) -> Project;
    Owner    "project.find"      ProjectFind(ProjectFind) -> Project;
    Owner    "project.create"    ProjectCreate(ProjectCreate) -> Created;
    Owner    "project.update"    ProjectUpdate(ProjectUpdate) -> ProjectUpdated;
    Owner    "project.link"      ProjectLink(ProjectLink) -> Project;
    Owner    "project.pause"     ProjectPause(ByProject) -> Empty;
    Owner    "project.resume"    ProjectResume(ByProject) -> Empty;
    Owner    "project.reset"     ProjectReset(ProjectErase) -> Erased;
    Owner    "project.delete"    ProjectDelete(ProjectErase) -> Erased;
    Owner    "project.sample"    ProjectSample(ProjectSample) -> Created;
    Owner    "project.recheck"   ProjectRecheck(ProjectRecheck) -> Rechecked;

    Owner    "agent.list"        AgentList(Empty) -> Agents;
    Owner    "agent.create"      AgentCreate(AgentCreate) -> AgentCreated;
    Owner    "agent.update"      AgentUpdate(AgentUpdate) -> Empty;
    Owner    "agent.pause"       AgentPause(ById) -> Empty;
    Owner    "agent.resume"      AgentResume(ById) -> Empty;
    Owner    "agent.revoke"      AgentRevoke(ById) -> Empty;

    Agents   "memory.write"      MemoryWrite(MemoryWrite) -> Written;
    Agents   "memory.write_many" MemoryWriteMany(MemoryWriteMany) -> WrittenMany;
    All      "memory.get"        MemoryGet(ById) -> Memory;
    All      "memory.list"       MemoryList(MemoryList) -> MemoryPage;
    Auditors "memory.facets"     MemoryFacets(Select) -> Facets;
    Auditors "memory.details"    MemoryDetails(ById) -> MemoryDetails;
    Auditors "memory.related"    MemoryRelated(ById) -> Related;
    Agents   "memory.recall"     MemoryRecall(MemoryRecall) -> Recalled;
    Agents   "memory.profile"    MemoryProfile(MemoryProfile) -> Recalled;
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
    Owner    "change.undo"       ChangeUndo(ById) -> Changed;
    Agents   "memory.erase"      MemoryErase(MemoryErase) -> Erased;

    Owner    "gate.check"        GateCheck(GateCheck) -> GateVerdict;
    Owner    "gate.allow"        GateAllow(GateAllow) -> Empty;
    Owner    "gate.block_source" GateBlockSource(SourceBlock) -> Empty;

    Auditors "review.list"       ReviewList(ReviewList) -> ReviewPage;
    Owner    "review.decide"     ReviewDecide(ReviewDecide) -> Decided;

    Auditors "audit.list"        AuditList(AuditList) -> AuditPage;
    Auditors "audit.get"         AuditGet(AuditGet) -> AuditDetails;
    Auditors "audit.verify"      AuditVerify(Empty) -> AuditVerified;
    Auditors "audit.export"      AuditExport(AuditExport) -> Exported;
    Auditors "audit.findings"    AuditFindings(AuditFindings) -> Concerns;

    All      "session.list"      SessionList(SessionList) -> SessionPage;
    All      "session.get"       SessionGet(BySession) -> SessionState;
    Agents   "session.update"    SessionUpdate(SessionUpdate) -> Written;
    Agents   "session.compact"   SessionCompact(SessionCompact) -> Compacted;
    Agents   "session.close"     SessionClose(BySession) -> Counted;
    Agents   "session.erase"     SessionErase(BySession) -> Counted;
    Agents   "checkpoint.put"    CheckpointPut(CheckpointPut) -> Written;
    Agents   "checkpoint.list"   CheckpointList(CheckpointList) -> CheckpointPage;
    Agents   "checkpoint.delete" CheckpointDelete(CheckpointDelete) -> Counted;

    Owner    "import.start"      ImportStart(ImportStart) -> Created;
    Owner    "import.status"     ImportStatus(ById) -> ImportReport;
    Owner    "import.cancel"     ImportCancel(ById) -> Empty;
    Auditors "import.list"       ImportList(ByProject) -> ImportBatches;
    Owner    "import.undo"       ImportUndo(ImportUndo) -> Erased;
    Owner    "import.watch"      ImportWatch(ImportWatch) -> Empty;
    Owner    "import.discover"   ImportDiscover(ImportDiscover) -> Discovered;
    Owner    "import.source"     ImportSource(ImportSource) -> SourceFile;
    Auditors "memory.export"     MemoryExport(MemoryExport) -> Exported;

    Auditors "person.list"       PersonList(PersonList) -> People;
    Owner    "person.save"       PersonSave(PersonSave) -> PersonRecord;
    Owner    "person.merge"      PersonMerge(PersonMerge) -> PersonRecord;
    Owner    "person.split"      PersonSplit(PersonSplit) -> PersonRecord;
    Owner    "person.tag"        PersonTag(PersonTag) -> Counted;
    Auditors "person.untagged"   PersonUntagged(ByProject) -> Mentions;
    Auditors "subject.find"      SubjectFind(BySubject) -> Dossier;
    Auditors "subject.export"    SubjectExport(SubjectExport) -> AccessReport;
    Owner    "subject.restrict"  SubjectRestrict(SubjectRestrict) -> PersonRecord;
    Owner    "subject.erase"     SubjectErase(SubjectErase) -> Erased;
    Auditors "request.list"      RequestList(Empty) -> PrivacyRequests;
    Owner    "request.save"      RequestSave(RequestSave) -> PrivacyRequest;
    Auditors "receipt.list"      ReceiptList(Empty) -> Receipts;
    Auditors "receipt.verify"    ReceiptVerify(ReceiptVerify) -> ReceiptVerified;

    Owner    "backup.create"     BackupCreate(Empty) -> Backup;
    Owner    "backup.list"       BackupList(Empty) -> Backups;
    Owner    "backup.restore"    BackupRestore(ById) -> Empty;
    Owner    "backup.delete"     BackupDelete(ById) -> Empty;
    Owner    "key.move"          KeyMove(KeyMove) -> Empty;
    Owner    "key.rotate"        KeyRotate(KeyRotate) -> Empty;
    Owner    "service.lock"      ServiceLock(Empty) -> Empty;
    Auditors "store.verify"      StoreVerify(Empty) -> StoreVerified;

    Owner    "model.install"     ModelInstall(ModelInstall) -> ModelStatus;
    Owner    "model.status"      ModelStatus(Empty) -> ModelStatus;
    Owner    "model.disable"     ModelDisable(Empty) -> Empty;
    Owner    "index.status"      IndexStatus(Empty) -> IndexStatus;
    Owner    "recall.preview"    RecallPreview(RecallPreview) -> Previewed;
    Owner    "check.add"         CheckAdd(CheckAdd) -> Created;
    Owner    "check.remove"      CheckRemove(ById) -> Empty;
    Owner    "check.list"        CheckList(ByProject) -> Checks;
    Owner    "check.run"         CheckRun(ByProject) -> Checks;

    Agents   "memory.expand"     MemoryExpand(MemoryExpand) -> Recalled;
    Agents   "summary.clusters"  SummaryClusters(SummaryClusters) -> Clusters;
    Owner    "category.rename"   CategoryRename(CategoryRename) -> CategoryRenamed;
    Owner    "rules.run"         RulesRun(RulesRun) -> Chores;
    Auditors "overview.get"      OverviewGet(ByProject) -> Overview;
}
