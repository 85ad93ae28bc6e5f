//! Other people whom memories name without a tag. These are guesses, which are shown and never acted on.

use std::{cmp::Reverse, collections::HashMap};

use mempane_domain::{Record, names};
use mempane_protocol::NamedPerson;

/// The fullest that any of them states.
pub fn users_name<'a>(records: impl IntoIterator<Item = &'a Record>) -> Option<&'a str> {
    let about_user = records.into_iter().filter(|record| record.subjects.is_empty());
    about_user
        .filter_map(|record| names::own_name(&record.content.text))
        .max_by_key(|name| name.split(' ').count())
}

fn is_part_of(part: &str, whole: &str) -> bool {
    part.split(' ').all(|word| whole.split(' ').any(|own| own == word))
}

#[derive(Default)]
pub struct NamedPeople {
    user: Option<String>,
    /// Each name by its first word.
    by_first_word: HashMap<String, Vec<String>>,
}

impl NamedPeople {
    pub fn other_than(user: Option<&str>) -> Self {
        Self { user: user.map(String::from), ..Default::default() }
    }

    pub fn learn(&mut self, text: &str) {
        for name in names::spotted(text).into_iter().map(|place| &text[place]) {
            if self.user.as_ref().is_none_or(|user| !is_part_of(name, user)) {
                let known =
                    self.by_first_word.entry(name.split(' ').next().unwrap_or(name).into()).or_default();
                known.extend(known.iter().all(|other| other != name).then(|| name.into()));
            }
        }
    }

    /// A name that one text introduced is known in all others. A first name stands for the one full name that it fits.
    pub fn named_in(&self, text: &str) -> Vec<&str> {
        let words = text
            .split(|c: char| !c.is_alphabetic() && c != '-')
            .filter(|word| word.starts_with(char::is_uppercase));
        let mut found: Vec<&str> = Vec::new();
        for word in words {
            let known =
                self.by_first_word.get(word).or_else(|| self.by_first_word.get(word.strip_suffix('s')?));
            let Some(known) = known else { continue };
            let full: Vec<_> = known.iter().filter(|name| name.contains(' ')).collect();
            let in_text = full.iter().find(|name| text.contains(name.as_str()));
            let is_users = self.user.as_ref().is_some_and(|user| is_part_of(word, user));
            let meant = in_text.or(full.first().filter(|_| full.len() == 1 && !is_users)).copied();
            let name = meant.or(known.iter().find(|name| !name.contains(' '))).map(String::as_str);
            found.extend(name.filter(|name| !found.contains(name)));
        }
        found
    }

    /// From memories' ids and texts. Those named most often come first.
    pub fn list<'a>(&self, memories: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<NamedPerson> {
        let mut by_name = HashMap::<&str, Vec<String>>::new();
        for (id, text) in memories {
            self.named_in(text).into_iter().for_each(|name| by_name.entry(name).or_default().push(id.into()));
        }
        let mut people: Vec<_> =
            by_name.into_iter().map(|(name, memories)| NamedPerson { name: name.into(), memories }).collect();
        people.sort_by_key(|person| (Reverse(person.memories.len()), person.name.clone()));
        people
    }
}
