//! What callers ask about managed files.

use std::path::PathBuf;

use mempane_domain::{FileRow, LineRow, LineState, Managed, Record, Whereabouts};
use mempane_files::disk::{self, Outcome as Replacing};
use mempane_formats::editable::{Document, Setting};
use mempane_gate::{Fields, inspect};
use mempane_protocol::{
    Action, Changed, FileChange, FileChanges, FileKind, FileTrouble, FilesCheck, FilesPreview, FlagRemove,
    GateVerdict, MemoryShare, Outcome, Request, Result, State, errors, limits,
};
use mempane_store::managed;

use super::list::flag_id;
use crate::{
    context::{ReadContext, WriteContext, audit},
    rules::{
        files::{lead, reading},
        schedule,
    },
    transactions::Call,
};

const SHARED_IN: [&str; 2] = ["AGENTS.md", "CLAUDE.md"];

/// It judges each passage by itself, as the file's next reading would.
pub fn check(cx: &ReadContext, params: FilesCheck) -> Result<GateVerdict> {
    if params.text.len() as u64 > limits::MANAGED_FILE_BYTES {
        return Err(errors::over_limit("text", "1 MiB"));
    }
    let mut reasons = reading::secrets_in(cx, &params.text)?;
    let document = Document::decode(params.text.replace('\0', " ").as_bytes()).unwrap_or_default();
    let passages = document.passages(&Setting { path: None, may_be_whole: false, is_fit: &|_| true });
    reasons.extend(passages.iter().flat_map(|passage| inspect::signs_of_danger(&passage.reading())));
    let (directory, project) = (cx.directory()?, cx.project(None).ok());
    let is_personal = project.as_ref().is_none_or(|project| project.personal);
    reasons.extend(inspect::against_policy(
        &Fields::default().with_long("text", Some(&params.text)),
        &directory,
        is_personal,
    ));
    reasons.iter_mut().for_each(|reason| (reason.field, reason.span) = (None, None));
    reasons.dedup();
    if reasons.is_empty() {
        return Ok(GateVerdict { outcome: Outcome::Stored, reasons });
    }
    let refusal = audit::entry(Action::Refuse).code("files.check").reasons(&reasons);
    project.iter().fold(refusal, |refusal, project| refusal.project(&project.id)).log_read(cx)?;
    Ok(GateVerdict { outcome: Outcome::Refused, reasons })
}

pub fn remove_flagged(cx: &WriteContext, params: FlagRemove) -> Result<Changed> {
    let file = params.id.split_once('.').map(|(id, _)| managed::get(cx.db, id)).transpose()?.flatten();
    let mut file = file.ok_or_else(errors::no_such_flag)?;
    cx.project(Some(&file.project))?;
    let flag = file.state.flags.iter().find(|flag| flag_id(&file, flag) == params.id);
    let mark = flag.ok_or_else(errors::no_such_flag)?.mark;
    file.state.withdrawn.push(mark);
    managed::save(cx.db, &file, true)?;
    audit::entry(Action::File).project(&file.project).target(&file.id).code("flag_removed").log(cx)?;
    Ok(Changed { changed: 1, ..Default::default() })
}

pub fn preview(call: &Call, params: FilesPreview) -> Result<FileChanges> {
    let Some(Request::Command(command)) = Request::parse(&params.method, params.params).transpose()? else {
        return Err(errors::cannot_be_previewed());
    };
    if !call.store.has_managed_files() {
        return Ok(FileChanges::default());
    }
    call.rehearse(|cx| {
        command.dispatch(cx)?;
        Ok(FileChanges { items: lead::foresee(cx)? })
    })
}

fn file_to_share_in(cx: &ReadContext, rule: &Record, name: Option<&str>) -> Result<PathBuf> {
    let folder =
        cx.project(Some(&rule.project))?.content.path.clone().ok_or_else(errors::share_needs_folder)?;
    let folder = dunce::canonicalize(&folder).map_err(|_| errors::share_needs_folder())?;
    if name.is_some_and(|name| !SHARED_IN.contains(&name)) {
        return Err(errors::expected_one_of(SHARED_IN.join(", ")));
    }
    let is_there = |name: &&str| folder.join(name).symlink_metadata().is_ok();
    let name = name.or(SHARED_IN.into_iter().find(is_there)).unwrap_or(SHARED_IN[0]);
    let path = folder.join(name);
    if !is_there(&name) {
        return Ok(path);
    }
    let real = dunce::canonicalize(&path).ok().filter(|real| real.starts_with(&folder));
    real.ok_or_else(|| errors::link_leads_out(path.display()))
}

/// So that the file's next reading knows the line for this rule's, whatever heading it comes to stand under.
fn expect_line(cx: &WriteContext, file: &FileRow, mut rule: Record) -> Result<()> {
    let said = managed::mark(cx.db, &rule.content.text);
    let body = managed::mark(cx.db, rule.content.text.trim());
    let (whereabouts, start) = (Whereabouts::Out, file.state.outline.len());
    let state =
        LineState { whereabouts, start, body, said: Some(said), is_wanted: true, ..Default::default() };
    managed::save_line(
        cx.db,
        &mut LineRow { file: file.id.clone(), memory: rule.id.clone(), state, ..Default::default() },
    )?;
    if !rule.is_managed() {
        rule.managed = Managed::Served;
    }
    schedule::save(cx, &mut rule)?;
    managed::mark_stale(cx.db, &file.id)
}

pub fn share(call: &Call, params: MemoryShare) -> Result<FileChanges> {
    let mut turn = call.store.resident.files.turn.lock();
    let rule_in = |cx: &ReadContext| {
        let rule = cx.memory(&cx.everywhere()?, &params.id)?.into_record();
        let is_served =
            rule.state_at(cx.now) == State::Active && !rule.paused && !cx.directory()?.blocks(rule.n);
        (rule.rule && is_served).then_some(rule).ok_or_else(errors::share_needs_rule)
    };
    let (rule, path) = call.peek(|cx| {
        let rule = rule_in(cx)?;
        file_to_share_in(cx, &rule, params.file.as_deref()).map(|path| (rule, path))
    })?;
    let fail = |trouble: FileTrouble| trouble.into_error(path.display());
    let before = if path.exists() { disk::read(&path).map_err(fail)?.bytes } else { vec![] };
    let document = Document::decode(&before).ok_or_else(|| fail(FileTrouble::NotText))?;
    let Some(added) = document.appendix(&rule.content.text) else { return Ok(FileChanges::default()) };
    let change = FileChange {
        path: path.to_string_lossy().into(),
        kind: FileKind::Instructions,
        line: document.lines.len() as u32 + 1,
        removed: vec![],
        added: added.iter().map(|line| line.trim_end().into()).collect(),
    };
    if params.dry_run != Some(true) {
        let after = document.with_lines([document.lines.clone(), added].concat()).encode();
        disk::create_if_missing(&path).map_err(fail)?;
        let Replacing::Written(replaced) = disk::replace(&path, &before, &after).map_err(fail)? else {
            return Err(fail(FileTrouble::Busy));
        };
        turn.extend(replaced);
        call.write(|cx| {
            let rule = rule_in(cx)?;
            audit::entry(Action::Export)
                .project(&rule.project)
                .memories([&rule])
                .code("memory.share")
                .log(cx)?;
            managed::at(cx.db, &change.path)?.map_or(Ok(()), |file| expect_line(cx, &file, rule))
        })?;
    }
    Ok(FileChanges { items: vec![change] })
}
