//! Gives a category another name, or merges it into one. No memory is corrected by that, so none gets a revision.

use mempane_protocol::{Category, CategoryRename, CategoryRenamed, Error, Fate, Grant, Result, Rules};

use crate::{
    gate::{self, Screened},
    memory::{is_among, is_same_label, tidy},
    op::Op,
    project,
    store::{Db, Hash, memories, reviews},
};

fn rename_in_rules(rules: &mut Rules, from: &str, to: &str) {
    let place =
        |rules: &Rules, name: &str| rules.categories.iter().position(|category| category.name == name);
    match (place(rules, from), place(rules, to)) {
        (Some(old), None) => rules.categories[old].name = to.into(),
        (Some(old), Some(kept)) => {
            let mut keywords = rules.categories[old].keywords.clone();
            keywords.retain(|keyword| !rules.categories[kept].keywords.contains(keyword));
            rules.categories[kept].keywords.extend(keywords);
            rules.categories.remove(old);
        }
        (None, None) => rules.categories.push(Category { name: to.into(), keywords: vec![] }),
        (None, Some(_)) => {}
    }
    let in_rules = rules.forgetting.iter_mut().flat_map(|rule| &mut rule.category);
    in_rules.filter(|name| name.to_lowercase() == from.to_lowercase()).for_each(|name| *name = to.into());
}

fn deletes(rules: &Rules, category: &str) -> bool {
    let names =
        rules.forgetting.iter().filter(|rule| rule.fate == Fate::Delete).flat_map(|rule| &rule.category);
    names.map(|name| name.to_lowercase()).any(|name| name == category.to_lowercase())
}

/// A grant holds for several projects, so it cannot follow a name that changes in one.
fn check_grants(op: &Op, project: &str, from: &str, to: &str) -> Result<()> {
    let tells_apart = |grant: &Grant| {
        (grant.folder || grant.projects.iter().any(|granted| granted == project))
            && grant.categories.as_ref().is_some_and(|names| is_among(from, names) != is_among(to, names))
    };
    let directory = op.directory()?;
    match directory
        .agents
        .iter()
        .find(|agent| agent.revoked_at.is_none() && tells_apart(&agent.content.grant))
    {
        Some(agent) => Err(Error::conflict(format!(
            "That would change what {} may read. Give its grant both categories or neither, and try again.",
            agent.content.name
        ))),
        None => Ok(()),
    }
}

pub fn rename(op: &Op, params: CategoryRename) -> Result<CategoryRenamed> {
    let project = op.project(Some(&params.project))?;
    let (Some(from), Some(to)) = (tidy(Some(params.name)), tidy(Some(params.new_name))) else {
        return Err(Error::invalid("A category needs a name."));
    };

    let (mut filed, rules) = (Vec::new(), &project.content.rules);
    let mut merges = rules.categories.iter().any(|category| category.name == to);
    memories::each_in(op.db, &project.id, |record| {
        merges |= record.content.category.as_ref() == Some(&to);
        filed.extend(is_filed(&record.content, &from).then_some(record.id));
        Ok(())
    })?;
    if filed.is_empty() && !rules.categories.iter().any(|category| category.name == from) {
        return Err(Error::not_found("category"));
    }
    if from == to {
        return Ok(CategoryRenamed { changed: 0 });
    }
    check_grants(op, &project.id, &from, &to)?;
    if merges && deletes(rules, &from) != deletes(rules, &to) {
        return Err(Error::conflict(
            "A forgetting rule deletes from one of the two, and would reach the other. Change that rule, and try again.",
        ));
    }
    let to = gate::screen_label(op.db, Category { name: to, keywords: vec![] })?;
    let mut content = project.content.clone();
    rename_in_rules(&mut content.rules, &from, &to.name);
    project::replace(op, &project.id, content)?;
    refile(op.db, &project.id, &from, &to)?;
    let renaming = (&project.id, name_hash(op.db, &from), name_hash(op.db, &to.name));
    op.db.run("INSERT INTO renamings (project, old, new) VALUES (?, ?, ?)", renaming)?;
    Ok(CategoryRenamed { changed: filed.len() as u32 })
}

fn names(content: &memories::Content) -> impl Iterator<Item = &String> {
    content.category.iter().chain(&content.inherited_categories)
}

fn is_filed(content: &memories::Content, category: &str) -> bool {
    names(content).any(|name| is_same_label(name, category))
}

fn name_hash(db: &Db, name: &str) -> Hash {
    db.secret.hash("category", &[name.to_lowercase()])
}

/// Earlier revisions and proposals too, since they can come into force.
fn refile(db: &Db, project: &str, from: &str, to: &Screened<Category>) -> Result<()> {
    for n in db.column("SELECT n FROM memories WHERE project = ?", [project])? {
        let Some(record) = memories::numbered(db, n)? else { continue };
        for version in
            memories::versions(db, &record)?.iter().filter(|version| is_filed(&version.content, from))
        {
            let refiled = Screened::refiled(&version.content, from, to);
            if version.revision == record.revision {
                memories::relabel(db, &record, &refiled)?;
            } else {
                memories::relabel_version(db, &record.id, version.revision, &refiled)?;
            }
        }
    }
    for edit in reviews::select(db, "project = ? AND r.content IS NOT NULL", [project])? {
        if let Some(proposed) = edit.content.filter(|proposed| is_filed(proposed, from)) {
            reviews::relabel(db, &edit.id, &Screened::refiled(&proposed, from, to))?;
        }
    }
    Ok(())
}

/// Gives the categories in a copy of a backup the names that they have got since, which grants and rules go by.
pub fn catch_up(op: &Op, backup: &Db) -> Result<()> {
    let known: i64 = backup.value("SELECT max(n) FROM renamings", [])?.unwrap_or(0);
    for project in op.projects()? {
        let sql = "SELECT old, new FROM renamings WHERE project = ? AND n > ? ORDER BY n";
        let since: Vec<(Hash, Hash)> =
            op.db.all(sql, (&project.id, known), |row| Ok((row.get(0)?, row.get(1)?)))?;
        if since.is_empty() {
            continue;
        }
        let mut then = std::collections::BTreeSet::new();
        memories::each_in(backup, &project.id, |record| {
            then.extend(names(&record.content).map(|name| name.to_lowercase()));
            Ok(())
        })?;
        let follow = |name: Hash, (old, new): &(Hash, Hash)| if name == *old { *new } else { name };
        let today = |name: &str| {
            let renamed = since.iter().fold(name_hash(op.db, name), follow);
            project
                .content
                .rules
                .categories
                .iter()
                .find(|category| name_hash(op.db, &category.name) == renamed)
        };
        // By way of names that nothing has, since two categories may have exchanged theirs.
        let renamed: Vec<_> =
            then.iter().filter_map(|name| Some((name, crate::store::new_id("via"), today(name)?))).collect();
        for (name, via, _) in &renamed {
            refile(
                backup,
                &project.id,
                name,
                &gate::screen_label(op.db, Category { name: via.clone(), keywords: vec![] })?,
            )?;
        }
        for (_, via, category) in &renamed {
            refile(backup, &project.id, via, &gate::screen_label(op.db, (*category).clone())?)?;
        }
    }
    Ok(())
}
