//! What was erased, revoked, paused or restricted, noted beside the store before the caller gets a reply. If the store is
//! destroyed, a backup takes its place without bringing any of that back. The file has ids, codes and counts, and no text.

use std::{
    collections::HashMap,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use mempane_domain::{ActorId, AgentRow, MemoryId, PersonId, micros};
use mempane_protocol::{Action, Receipt, Result, SYSTEM, Time, json};

use super::{Location, io_failure, scrub, size_of};
use crate::{
    agents,
    audit_log::chain::{self, AuditRow, COLUMNS},
    db::{Columns, ReadDb, WriteDb},
    ledger,
};

const NOTED_ACTIONS: &str = "'pause', 'resume', 'undo', 'move', 'approve', 'project_pause', 'project_resume', 'agent_pause', 'agent_resume', 'agent_update', 'project_delete',
    'pause_all', 'resume_all', 'restrict', 'unrestrict', 'receipt'";

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    /// Tells one store's file from another's.
    Store {
        fingerprint: String,
        ledger_name: Option<String>,
    },
    Erased(i64, ledger::Entry),
    Switched {
        switch: Switch,
        id: String,
        is_on: bool,
    },
    /// A keyed hash of an agent's grant. A backup may have an earlier one, which may be wider.
    Granted {
        agent: ActorId,
        grant: String,
    },
    /// What a restriction withholds, for a backup that has no record of the person.
    Withheld {
        person: PersonId,
        memories: Vec<MemoryId>,
    },
    Receipt(Box<Receipt>),
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Switch {
    MemoryPaused,
    ProjectPaused,
    AgentPaused,

    AllPaused,
    Restricted,
}

/// How far the ledger and the audit log are noted.
#[derive(Default)]
pub struct Withdrawals {
    erased: i64,
    logged: i64,
}

fn path(database: &Path) -> PathBuf {
    database.with_file_name("withdrawals.jsonl")
}

fn fingerprint(db: &ReadDb) -> String {
    hex::encode(db.secret.hash("withdrawals", &[""]))
}

/// The lines of this store's file, with its ledger's name. A crash may have left one half written.
fn read(database: &Path, db: &ReadDb) -> Option<(Option<String>, Vec<Line>)> {
    let content = fs::read_to_string(path(database)).ok()?;
    let mut lines = content.lines().filter_map(|line| serde_json::from_str(line).ok());
    match lines.next()? {
        Line::Store { fingerprint: own, ledger_name } if own == fingerprint(db) => {
            Some((ledger_name, lines.collect()))
        }
        _ => None,
    }
}

fn receipts(db: &ReadDb, id: Option<&str>) -> Result<Vec<Line>> {
    db.all("SELECT receipt FROM receipts WHERE issued AND id = coalesce(?, id)", [id], |row| {
        row.json(0).map(Line::Receipt)
    })
}

/// The first lines of a new file: `earlier` ones that still hold, and then all that is withdrawn just now.
fn opening(db: &ReadDb, earlier: Vec<Line>) -> Result<Vec<Line>> {
    let mut lines =
        vec![Line::Store { fingerprint: fingerprint(db), ledger_name: db.meta(scrub::LEDGER_NAME)? }];
    lines.extend(earlier);
    for (switch, sql) in [
        (Switch::MemoryPaused, "SELECT id FROM memories WHERE paused"),
        (Switch::ProjectPaused, "SELECT id FROM projects WHERE paused"),
        (Switch::AgentPaused, "SELECT id FROM agents WHERE paused"),
        (Switch::AllPaused, "SELECT '' FROM settings WHERE paused"),
    ] {
        lines.extend(db.column(sql, [])?.into_iter().map(|id| Line::Switched { switch, id, is_on: true }));
    }
    for person in db.column("SELECT person FROM restrictions", [])? {
        lines.extend(restriction(db, person, true)?);
    }
    lines.extend(grant_lines(db)?);
    lines.extend(receipts(db, None)?);
    Ok(lines)
}

fn restriction(db: &ReadDb, person: PersonId, is_on: bool) -> Result<Vec<Line>> {
    let memories = db.column("SELECT memory FROM subjects WHERE person = ? AND ?", (&person, is_on))?;
    Ok(vec![
        Line::Switched { switch: Switch::Restricted, id: person.to_string(), is_on },
        Line::Withheld { person, memories },
    ])
}

fn grant_lines(db: &ReadDb) -> Result<Vec<Line>> {
    Ok(grants(db)?.into_iter().map(|(agent, grant)| Line::Granted { agent, grant }).collect())
}

fn grants(db: &ReadDb) -> Result<HashMap<ActorId, String>> {
    let hash = |agent: &AgentRow| hex::encode(db.secret.hash("grant", &[json(&agent.content.grant)]));
    Ok(agents::all(db)?.iter().map(|agent| (agent.id.clone(), hash(agent))).collect())
}

fn lines_for(db: &ReadDb, row: AuditRow) -> Result<Vec<Line>> {
    let switched = |switch, id: &str, is_on| Line::Switched { switch, id: id.into(), is_on };
    let target = row.target.as_deref().unwrap_or_default();
    let project = row.project.as_deref().unwrap_or_default();
    let action = row.action.parse().unwrap_or(Action::Unknown);
    Ok(match action {
        Action::ProjectPause | Action::ProjectResume => {
            vec![switched(Switch::ProjectPaused, project, action == Action::ProjectPause)]
        }
        Action::AgentPause | Action::AgentResume => {
            vec![switched(Switch::AgentPaused, target, action == Action::AgentPause)]
        }
        // Deleting a project takes it out of grants.
        Action::AgentUpdate | Action::ProjectDelete => grant_lines(db)?,
        Action::PauseAll | Action::ResumeAll => {
            vec![switched(Switch::AllPaused, "", action == Action::PauseAll)]
        }
        Action::Restrict | Action::Unrestrict => {
            restriction(db, PersonId::new(target), action == Action::Restrict)?
        }
        Action::Receipt => receipts(db, Some(target))?,
        _ => {
            let is_paused = |id| db.exists("SELECT 1 FROM memories WHERE id = ? AND paused", [id]);
            row.memories()
                .map(|(id, _)| Ok(switched(Switch::MemoryPaused, id, is_paused(id)?)))
                .collect::<Result<_>>()?
        }
    })
}

fn append(file: &Path, lines: &[Line]) -> Result<()> {
    let text: String = lines.iter().map(|line| format!("\n{}", json(line))).collect();
    let write = || {
        let mut file = fs::File::options().create(true).append(true).open(file)?;
        file.write_all(text.as_bytes())?;
        file.sync_data()
    };
    write().map_err(io_failure(file))
}

/// Brings a backup that is about to become the store up to date. `old` is the store, if it can still be read.
pub(super) fn replay(
    database: &Path,
    copy: &WriteDb,
    old: Option<&ReadDb>,
    is_manual: bool,
    now: Time,
) -> Result<()> {
    let (ledger_name, lines) = read(database, copy).unwrap_or_default();
    let applied = scrub::applied_up_to(copy, &ledger_name)?;
    let mut granted = HashMap::new();
    let own = scrub::own_entries(copy, &ledger_name)?;
    let mut withheld = HashMap::new();
    for line in lines {
        match line {
            Line::Erased(n, entry) if n > own => {
                if n > applied && (entry.ordered || !is_manual) {
                    scrub::remove(copy, old, &entry)?;
                }
                // Other backups, and copies of them, may have yet to be scrubbed.
                ledger::add(copy, &entry)?;
            }
            // All of them, in their order: the last says how it stood, whatever the clock said.
            Line::Switched { switch, id, is_on } => {
                let sql = match switch {
                    Switch::MemoryPaused => "UPDATE memories SET paused = ?2 WHERE id = ?1",
                    Switch::ProjectPaused => "UPDATE projects SET paused = ?2 WHERE id = ?1",
                    Switch::AgentPaused => "UPDATE agents SET paused = ?2 WHERE id = ?1",
                    Switch::AllPaused => "UPDATE settings SET paused = ?2 WHERE ?1 = ''",
                    Switch::Restricted if is_on => {
                        "INSERT OR IGNORE INTO restrictions SELECT id FROM people WHERE id = ?1 AND ?2"
                    }
                    Switch::Restricted => "DELETE FROM restrictions WHERE person = ?1 AND NOT ?2",
                };
                copy.run(sql, (&id, is_on))?;
            }
            Line::Granted { agent, grant } => drop(granted.insert(agent, grant)),
            Line::Receipt(receipt)
                if !copy.exists("SELECT 1 FROM receipts WHERE id = ? AND issued", [&receipt.id])? =>
            {
                copy.run(
                    "INSERT OR REPLACE INTO receipts VALUES (?, true, ?)",
                    (&receipt.id, json(&receipt)),
                )?;
                log(copy, Action::Receipt, Some(receipt.id), now)?;
            }
            Line::Withheld { person, memories } => drop(withheld.insert(person, memories)),
            _ => {}
        }
    }
    for (agent, then) in grants(copy)? {
        if granted.get(&agent).is_some_and(|last| *last != then) {
            copy.run("UPDATE agents SET paused = true WHERE id = ?", [agent])?;
        }
    }
    for (person, memories) in withheld {
        let sql = "UPDATE memories SET paused = true WHERE id IN (SELECT value FROM json_each(?2))
            AND id NOT IN (SELECT memory FROM subjects JOIN restrictions USING (person) WHERE person = ?1)";
        copy.run(sql, (person, json(&memories)))?;
    }
    log(copy, Action::Restore, None, now)
}

impl Withdrawals {
    pub fn open(&mut self, location: &Location, db: &ReadDb) -> Result<()> {
        let file = path(&location.database);
        let (name, mut lines) =
            read(&location.database, db).map_or((None, vec![]), |(name, lines)| (Some(name), lines));
        self.logged = chain::last_number(db)?;
        // A backup has taken the store's place, and its ledger has new numbers. The switches still hold for older backups.
        if name != Some(db.meta(scrub::LEDGER_NAME)?) && location.is_on_disk() {
            lines.retain(|line| matches!(line, Line::Switched { .. } | Line::Withheld { .. }));
            lines = opening(db, lines)?;
            let _ = fs::remove_file(&file);
            append(&file, &lines)?;
        }
        let numbers =
            lines.iter().filter_map(|line| if let Line::Erased(n, _) = line { Some(*n) } else { None });
        self.erased = numbers.max().unwrap_or(0);
        self.note(location, db)
    }

    /// After each commit. If it fails, the next one catches up.
    pub fn note(&mut self, location: &Location, db: &ReadDb) -> Result<()> {
        let sql =
            format!("SELECT {COLUMNS} FROM audit WHERE seq > ? AND action IN ({NOTED_ACTIONS}) ORDER BY seq");
        let rows = db.all(&sql, [self.logged], AuditRow::read)?;
        let last_erased = ledger::last_number(db)?;
        if location.is_on_disk() && (last_erased > self.erased || !rows.is_empty()) {
            let file = path(&location.database);
            let (mut lines, from) =
                if size_of(&file) == 0 { (opening(db, vec![])?, 0) } else { (vec![], self.erased) };
            lines.extend(ledger::after(db, from)?.into_iter().map(|(n, entry)| Line::Erased(n, entry)));
            for row in rows {
                lines.extend(lines_for(db, row)?);
            }
            append(&file, &lines)?;
        }
        *self = Self { erased: last_erased, logged: chain::last_number(db)? };
        Ok(())
    }
}

fn log(db: &WriteDb, action: Action, target: Option<String>, now: Time) -> Result<()> {
    let row = AuditRow {
        seq: 0,
        at: micros(now),
        actor: ActorId::new(SYSTEM),
        action: action.as_str().into(),
        project: None,
        session: None,
        memories: String::new(),
        codes: "replaced".into(),
        target,
    };
    chain::append(db, vec![row])
}
