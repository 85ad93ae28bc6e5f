//! Loads what every call needs.

use std::sync::Arc;

use mempane_domain::{AllowedValues, Directory, PersonId, names::Hints, text::View};
use mempane_protocol::Result;

use crate::{agents, db::ReadDb, firm, people, projects, running_days, settings};

pub fn load(db: &ReadDb) -> Result<Directory> {
    let (settings, paused) = settings::load(db)?;
    let restricted: Vec<PersonId> = db.column("SELECT person FROM restrictions ORDER BY person", [])?;
    let people =
        restricted.iter().filter_map(|id| people::get(db, id).transpose()).collect::<Result<Vec<_>>>()?;
    let hashes = db.column("SELECT hash FROM allowed_values", [])?.into_iter().collect();
    let firm = firm::load(db)?;
    let blocked_words = firm
        .policy()
        .iter()
        .flat_map(|policy| &policy.blocked_words)
        .map(|word| View::folded(word).text)
        .collect();
    Ok(Directory {
        firm,
        blocked_words,
        blocked: db.column("SELECT n FROM blocked JOIN memories ON id = memory", [])?.into_iter().collect(),
        projects: projects::all(db)?.into_iter().map(Arc::new).collect(),
        agents: agents::all(db)?.into_iter().map(Arc::new).collect(),
        settings,
        paused,
        today: running_days::today(db)?,
        latest_date: running_days::latest_date(db)?,
        restricted,
        restricted_hints: people.iter().map(Hints::of).collect(),
        doubtful: db.column("SELECT n FROM doubtful JOIN memories ON id = memory", [])?.into_iter().collect(),
        kept_for_duty: db
            .column("SELECT n FROM kept_for_duty JOIN memories ON id = memory", [])?
            .into_iter()
            .collect(),
        restricted_names: people::names_of(db, &people)?,
        allowed_values: AllowedValues { secret: db.secret.clone(), hashes },
    })
}
