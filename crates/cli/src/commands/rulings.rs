//! What the commands about a person share.

use mempane_protocol::{Keep, KeepGround, PersonRecord, Result, Ruling, Whose};

use crate::output;

#[derive(clap::Args)]
pub struct Rulings {
    /// These are about the person
    #[arg(long, value_name = "ID", num_args = 1..)]
    theirs: Vec<String>,
    /// These are about somebody else
    #[arg(long, value_name = "ID", num_args = 1..)]
    not_theirs: Vec<String>,
    /// Take a ruling back
    #[arg(long, value_name = "ID", num_args = 1..)]
    reset: Vec<String>,
    /// Theirs, but not for the report: ID=rights_of_others, trade_secret or legal_privilege
    #[arg(long, value_name = "ID=REASON", value_parser = parse_left_out)]
    leave_out: Vec<Ruling>,
}

impl From<Rulings> for Vec<Ruling> {
    fn from(Rulings { theirs, not_theirs, reset, leave_out }: Rulings) -> Self {
        let groups = [(theirs, Some(Whose::Theirs)), (not_theirs, Some(Whose::SomebodyElses)), (reset, None)];
        let ruled = groups
            .into_iter()
            .flat_map(|(ids, whose)| ids.into_iter().map(move |id| Ruling { id, whose, left_out: None }));
        ruled.chain(leave_out).collect()
    }
}

pub fn parse_keep(text: &str) -> Result<Keep> {
    let (id, ground) = text.split_once('=').unwrap_or((text, ""));
    Ok(Keep { id: id.into(), ground: ground.parse::<KeepGround>()? })
}

pub fn parse_left_out(text: &str) -> Result<Ruling> {
    let (id, reason) = text.split_once('=').unwrap_or((text, ""));
    Ok(Ruling { id: id.into(), whose: Some(Whose::Theirs), left_out: Some(reason.parse()?) })
}

fn person_row(person: &PersonRecord) -> [String; 4] {
    let names = person.name.iter().chain(&person.aliases).cloned().collect::<Vec<_>>().join(", ");
    let names = person.told_apart_by.iter().fold(names, |names, sign| format!("{names} ({sign})"));
    let memories = format!("{}{}", person.memories, if person.restricted { ", restricted" } else { "" });
    [person.id.clone(), names, person.external_id.clone().unwrap_or_default(), memories]
}

pub fn people(people: &[PersonRecord]) -> String {
    output::table(["Id", "Names", "Outside id", "Memories"], people.iter().map(person_row), "Nobody.")
}

pub fn explain_namesake(error: mempane_protocol::Error) -> mempane_protocol::Error {
    if error.key != mempane_protocol::errors::request_may_be_namesakes("", "").key {
        return error;
    }
    crate::failure::invalid(format!("{error} Give that id in place of the name, or add --namesake."))
}
