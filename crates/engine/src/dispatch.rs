//! The function that serves each method. The table of methods makes the compiler ask for every one.

use mempane_protocol::{BackupKind, Query, Result, Role, serves};

use crate::{
    context::{ReadContext, WriteContext},
    methods::{
        about, agent, backup, category, evidence, files, firm, gate, housekeeping, log,
        memory::{self, bulk, undo},
        model, office, privacy, project, recall, review, session, settings, signed_log, transfer,
    },
    transactions::Call,
};

pub fn query(call: &Call, query: &Query) -> Result<String> {
    let answer = |cx: &ReadContext| {
        // It may be done again, and the caller may have been revoked by then.
        cx.agent()?;
        query.clone().dispatch(cx)
    };
    // What agents may ask is short. The owner's views can take a while, and must not keep the writer.
    if query.audience().admits(Role::Agent) { call.read_briefly(answer) } else { call.read(answer) }
}

serves! { ReadContext<'_> {
    SettingsGet => |cx, _| settings::get(cx),
    ProjectList => |cx, _| project::list(cx),
    ProjectGet => project::get,
    AgentList => |cx, _| agent::list(cx),

    MemoryGet => memory::list::get,
    MemoryList => memory::list::list,
    MemoryFacets => memory::list::facets,
    MemoryDetails => memory::details::details,
    MemoryRelated => memory::details::related,
    MemoryRecall => recall::recall,
    MemoryProfile => recall::profile::profile,
    HookDeliver => recall::hook::deliver,
    ProfilePreview => recall::hook::preview,
    MemoryExpand => recall::expand,
    MemoryAlike => recall::alike,
    RecallPreview => recall::preview::preview,
    CheckList => recall::saved_checks::list,
    IndexStatus => |cx, _| model::index_status(cx),

    ReviewList => review::list::list,
    SummaryClusters => housekeeping::summaries::clusters,
    TidyList => housekeeping::tidy::list::list,
    OverviewGet => housekeeping::overview::get,
    AboutGet => about::get,
    AuditList => log::list,
    AuditGet => log::get,

    SessionList => session::list,
    SessionGet => session::state::get,
    CheckpointList => session::checkpoints::list,

    ImportList => transfer::batches::list,
    ImportDiscover => files::discover::discover,
    FilesList => files::list::list,
    FilesCheck => files::requests::check,
    ImportSource => transfer::batches::source,

    PersonList => privacy::records::list,
    RequestList => |cx, _| privacy::requests::list(cx),
    ReceiptList => |cx, _| privacy::receipts::list(cx),
    ReceiptVerify => evidence::verify_receipt,
    PolicyGet => |cx, _| firm::policy::get(cx),
    FirmList => |cx, _| firm::requests::list(cx),
    OfficeGet => |cx, _| office::get(cx),
    BackupList => |cx, _| backup::list(cx),
}}

serves! { WriteContext<'_> {
    ServicePause => |cx, _| settings::set_all_paused(cx, true),
    ServiceResume => |cx, _| settings::set_all_paused(cx, false),
    SettingsUpdate => settings::update,

    ProjectFind => project::find,
    ProjectCreate => project::create,
    ProjectUpdate => project::settings::update,
    ProjectLink => project::merge::link,
    ProjectMerge => project::merge::merge,
    ProjectPause => |cx, params| project::set_paused(cx, params, true),
    ProjectResume => |cx, params| project::set_paused(cx, params, false),
    ProjectSample => project::sample::create,
    CategoryRename => category::rename,

    AgentCreate => agent::create,
    AgentUpdate => agent::update,
    AgentPause => |cx, params| agent::set_paused(cx, params, true),
    AgentResume => |cx, params| agent::set_paused(cx, params, false),
    AgentRevoke => agent::revoke,

    MemoryWrite => memory::write::write,
    MemoryCorrect => |cx, params| undo::offered(cx, || memory::correct::correct(cx, params)),
    MemoryRestore => |cx, params| undo::offered(cx, || memory::correct::restore(cx, params)),
    MemoryPause => |cx, params| undo::offered(cx, || bulk::set_paused(cx, params.selection(), true)),
    MemoryResume => |cx, params| undo::offered(cx, || bulk::set_paused(cx, params.selection(), false)),
    MemoryPin => |cx, params| undo::offered(cx, || bulk::set_pinned(cx, params.selection(), true)),
    MemoryUnpin => |cx, params| undo::offered(cx, || bulk::set_pinned(cx, params.selection(), false)),
    MemoryArchive => |cx, params| undo::offered(cx, || bulk::archive(cx, params.selection())),
    MemoryUnarchive => |cx, params| undo::offered(cx, || bulk::unarchive(cx, params.selection())),
    MemorySetExpiry => |cx, params| undo::offered(cx, || bulk::set_expiry(cx, params)),
    MemoryConfirm => |cx, params| undo::offered(cx, || bulk::confirm(cx, params.selection())),
    MemoryUnconfirm => |cx, params| undo::offered(cx, || bulk::unconfirm(cx, params.selection())),
    MemoryRenew => |cx, params| undo::offered(cx, || bulk::renew(cx, params.selection())),
    MemoryMakeRule => |cx, params| undo::offered(cx, || bulk::make_rule(cx, params.selection())),
    MemoryMakeNote => |cx, params| undo::offered(cx, || bulk::make_note(cx, params.selection())),
    MemoryMove => |cx, params| undo::offered(cx, || bulk::move_to(cx, params)),
    ChangeUndo => |cx, params| undo::offered(cx, || undo::undo(cx, params)),
    ReviewDecide => |cx, params| undo::offered(cx, || review::decide::decide(cx, params)),

    AboutSettle => |cx, params| undo::offered(cx, || about::settle::settle(cx, params)),
    ProductTold => about::products::told,
    TidyPropose => housekeeping::tidy::propose::propose,

    FilesRemove => files::requests::remove_flagged,
    GateCheck => gate::check,
    GateAllow => gate::allow,
    GateBlockSource => project::settings::block_source,
    CheckAdd => recall::saved_checks::add,
    CheckRemove => recall::saved_checks::remove,
    CheckRun => recall::saved_checks::run,

    SessionUpdate => session::state::update,
    SessionCompact => session::state::compact,
    SessionClose => session::close,
    SessionErase => session::erase,
    CheckpointPut => session::checkpoints::put,
    CheckpointDelete => session::checkpoints::delete,
    ImportWatch => transfer::batches::watch,

    PersonSave => privacy::records::save,
    PersonMerge => privacy::records::merge,
    PersonSplit => privacy::records::split,
    PersonTag => privacy::records::tag,
    SubjectRestrict => privacy::records::restrict,
    RequestSave => privacy::requests::save,

    PolicyUpdate => firm::policy::update,
    OfficeInit => |cx, _| office::init(cx),
    OfficeAsk => office::requests::ask,
    OfficeUpdate => office::computers::update,
}}

serves! { Call<'_> {
    MemoryWriteMany => |call, params| call.write(|cx| memory::write::write_many(cx, &params)),
    MemoryErase => memory::erase::erase,
    MemoryExport => transfer::export::export,
    MemoryShare => files::requests::share,
    FilesPreview => files::requests::preview,
    ImportUndo => |call, params| call.write(|cx| transfer::undo::undo(cx, &params)),

    ProjectReset => |call, params| project::removal::remove(call, params, project::removal::reset),
    ProjectDelete => |call, params| project::removal::remove(call, params, project::removal::delete),
    ProjectRecheck => gate::recheck,
    RulesRun => housekeeping::nightly::run_on_request,

    AuditVerify => |call, _| log::verify(call),
    AuditExport => |call, params| if params.signed == Some(true) { signed_log::export(call, params) } else { log::export(call, params) },
    AuditRecord => |call, params| call.read(|cx| privacy::processing::record(cx, &params)),
    EvidenceVerify => |call, params| call.survey(|cx| evidence::verify(cx, &params)),
    AuditFindings => |call, params| call.read(|cx| privacy::findings::findings(cx, &params)),

    PersonUntagged => |call, params| call.read(|cx| privacy::records::untagged(cx, &params)),
    SubjectFind => |call, params| call.read(|cx| privacy::rulings::find(cx, &params)),
    SubjectRule => |call, params| call.write(|cx| privacy::rulings::rule(cx, &params)),
    SubjectExport => |call, params| privacy::access::export(call, params),
    SubjectErase => privacy::erase::erase,

    PolicyReport => firm::status::report,
    FirmOpen => firm::requests::open,
    FirmShow => firm::show,
    FirmRule => |call, params| call.write(|cx| firm::rule(cx, &params)),
    FirmAnswer => firm::answer::answer,
    OfficeCollect => office::collect::collect,
    OfficeReport => |call, params| call.read(|cx| office::report::report(cx, &params)),
    OfficeReceipt => |call, params| call.read(|cx| office::receipt::receipt(cx, &params)),

    BackupCreate => |call, _| backup::create(call, BackupKind::Manual),
    BackupRestore => backup::restore,
    BackupDelete => backup::delete,
    StoreVerify => |call, _| backup::verify(call),
}}
