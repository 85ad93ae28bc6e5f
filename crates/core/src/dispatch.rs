//! From a request to the code that serves it.

use mempane_protocol::{Backups, Error, Method, Request, Result, method};

use crate::{
    agent, audit, custody, erasure, gate, housekeeping,
    memory::{bulk, correct, details, list, undo, write},
    op::Op,
    privacy, project, recall, review, session, settings,
    store::json,
    transfer,
};

/// Only these may commit without a sync: they change nothing but the audit log.
pub fn is_read(request: &Request) -> bool {
    use Request::*;
    matches!(
        request,
        MemoryRecall(_)
            | MemoryProfile(_)
            | MemoryGet(_)
            | MemoryList(_)
            | MemoryDetails(_)
            | MemoryRelated(_)
            | AuditList(_)
            | CheckpointList(_)
            | SessionGet(_)
            | MemoryExpand(_)
    )
}

/// These change nothing but the audit log, or free room. Their rows can wait in memory while the disk is full.
pub fn may_log_later(request: &Request) -> bool {
    use Request::*;
    is_read(request)
        || matches!(
            request,
            MemoryExport(_)
                | AuditExport(_)
                | AuditGet(_)
                | AuditFindings(_)
                | SubjectFind(_)
                | SubjectExport(_)
                | ReviewList(_)
                | OverviewGet(_)
                | SummaryClusters(_)
                | BackupDelete(_)
        )
}

/// These are refused while the disk is full, so that what room is left goes to reading, pausing and erasing.
pub fn adds_data(request: &Request, role: mempane_protocol::Role) -> bool {
    use Request::*;
    match request {
        MemoryCorrect(_) => role == mempane_protocol::Role::Agent,
        MemoryWrite(_) | MemoryWriteMany(_) | SessionUpdate(_) | SessionCompact(_) | CheckpointPut(_)
        | BackupCreate(_) | ProjectSample(_) => true,
        _ => false,
    }
}

pub fn dispatch(op: &Op, request: Request) -> Result<String> {
    /// Checks each reply's type against the table of methods.
    macro_rules! serve {
        ($($name:ident($params:pat) => $reply:expr,)+) => {
            match request {
                $(Request::$name(params) => {
                    let $params = *params;
                    let reply: <method::$name as Method>::Reply = $reply?;
                    Ok(json(&reply))
                })+
                _ => Err(Error::invalid("This method belongs to the service, not to the store.")),
            }
        };
    }
    serve! {
        ServicePause(_) => settings::set_all_paused(op, true),
        ServiceResume(_) => settings::set_all_paused(op, false),
        SettingsGet(_) => op.directory().map(|directory| directory.settings.clone()),
        SettingsUpdate(params) => settings::update(op, params),

        ProjectList(_) => project::list(op),
        ProjectGet(params) => project::get(op, params),
        ProjectFind(params) => project::find(op, params),
        ProjectCreate(params) => project::create(op, params),
        ProjectUpdate(params) => project::settings::update(op, params),
        ProjectLink(params) => project::link(op, params),
        ProjectPause(params) => project::set_paused(op, params, true),
        ProjectResume(params) => project::set_paused(op, params, false),
        ProjectReset(params) => project::removal::reset(op, &params),
        ProjectDelete(params) => project::removal::delete(op, &params),
        ProjectSample(params) => project::sample::create(op, params),
        ProjectRecheck(params) => gate::tools::recheck(op, params),

        AgentList(_) => agent::list(op),
        AgentCreate(params) => agent::create(op, params),
        AgentUpdate(params) => agent::update(op, params),
        AgentPause(params) => agent::set_paused(op, params, true),
        AgentResume(params) => agent::set_paused(op, params, false),
        AgentRevoke(params) => agent::revoke(op, params),

        MemoryWrite(params) => write::write(op, params),
        MemoryWriteMany(params) => write::write_many(op, params),
        MemoryGet(params) => list::get(op, params),
        MemoryList(params) => list::list(op, params),
        MemoryFacets(params) => list::facets(op, params),
        MemoryDetails(params) => details::details(op, params),
        MemoryRelated(params) => details::related(op, params),
        MemoryRecall(params) => recall::recall(op, params),
        MemoryProfile(params) => recall::profile(op, params),
        MemoryCorrect(params) => undo::offered(op, || correct::correct(op, params)),
        MemoryRestore(params) => undo::offered(op, || correct::restore(op, params)),
        MemoryPause(params) => undo::offered(op, || bulk::set_paused(op, params.selection(), true)),
        MemoryResume(params) => undo::offered(op, || bulk::set_paused(op, params.selection(), false)),
        MemoryPin(params) => undo::offered(op, || bulk::set_pinned(op, params.selection(), true)),
        MemoryUnpin(params) => undo::offered(op, || bulk::set_pinned(op, params.selection(), false)),
        MemoryArchive(params) => undo::offered(op, || bulk::archive(op, params.selection())),
        MemoryUnarchive(params) => undo::offered(op, || bulk::unarchive(op, params.selection())),
        MemorySetExpiry(params) => undo::offered(op, || bulk::set_expiry(op, params)),
        MemoryConfirm(params) => undo::offered(op, || bulk::confirm(op, params.selection())),
        MemoryUnconfirm(params) => undo::offered(op, || bulk::unconfirm(op, params.selection())),
        MemoryRenew(params) => undo::offered(op, || bulk::renew(op, params.selection())),
        ChangeUndo(params) => undo::offered(op, || undo::undo(op, params)),
        MemoryErase(params) => erasure::request::erase(op, params),

        SessionList(params) => session::list(op, params),
        SessionGet(params) => session::state::get(op, params),
        SessionUpdate(params) => session::state::update(op, params),
        SessionCompact(params) => session::state::compact(op, params),
        SessionClose(params) => session::close(op, params),
        SessionErase(params) => session::erase(op, params),
        CheckpointPut(params) => session::checkpoints::put(op, params),
        CheckpointList(params) => session::checkpoints::list(op, params),
        CheckpointDelete(params) => session::checkpoints::delete(op, params),

        ImportList(params) => transfer::batches::list(op, params),
        ImportUndo(params) => transfer::undo::undo(op, params),
        ImportWatch(params) => transfer::batches::watch(op, params),
        ImportSource(params) => transfer::batches::source(op, params),
        ImportDiscover(params) => transfer::batches::discover(op, params),
        MemoryExport(params) => transfer::export::export(op, params),

        PersonList(params) => privacy::people::list(op, params),
        PersonSave(params) => privacy::people::save(op, params),
        PersonMerge(params) => privacy::people::merge(op, params),
        PersonSplit(params) => privacy::people::split(op, params),
        PersonTag(params) => privacy::people::tag(op, params),
        PersonUntagged(params) => privacy::people::untagged(op, params),
        SubjectFind(params) => privacy::traces::find(op, params),
        SubjectExport(params) => privacy::access::export(op, params),
        SubjectRestrict(params) => privacy::people::restrict(op, params),
        RequestList(_) => privacy::requests::list(op),
        RequestSave(params) => privacy::requests::save(op, params),
        ReceiptList(_) => privacy::receipts::list(op),
        ReceiptVerify(params) => privacy::receipts::verify(op, params),
        AuditFindings(params) => privacy::findings::findings(op, params),
        BackupList(_) => Ok::<_, Error>(Backups { items: custody::backups::list(&op.shared.custody.database) }),
        StoreVerify(_) => custody::verify::verify(op),

        IndexStatus(_) => recall::meaning::index_status(op),
        RecallPreview(params) => recall::inspect::preview(op, params),
        CheckAdd(params) => recall::inspect::add_check(op, params),
        CheckRemove(params) => recall::inspect::remove_check(op, params),
        CheckList(params) => recall::inspect::run_checks(op, params, false),
        CheckRun(params) => recall::inspect::run_checks(op, params, true),

        MemoryExpand(params) => recall::expand(op, params),
        SummaryClusters(params) => housekeeping::summaries::clusters(op, params),
        CategoryRename(params) => housekeeping::renaming::rename(op, params),
        RulesRun(params) => housekeeping::chores::run(op, params),
        OverviewGet(params) => housekeeping::overview::get(op, params),

        GateCheck(params) => gate::tools::check(op, params),
        GateAllow(params) => gate::tools::allow(op, params),
        GateBlockSource(params) => project::settings::block_source(op, params),

        ReviewList(params) => review::list::list(op, params),
        ReviewDecide(params) => undo::offered(op, || review::decide::decide(op, params)),

        AuditList(params) => audit::read::list(op, params),
        AuditGet(params) => audit::read::get(op, params),
        AuditVerify(_) => audit::chain::verify(op.db),
        AuditExport(params) => audit::read::export(op, params),
    }
}
