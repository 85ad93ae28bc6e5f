//! Gives a category another name, or merges it into one. No memory is corrected by that, so none gets a revision.

use std::collections::BTreeSet;

use mempane_domain::{Directory, Hash, ProjectId, is_among, tidy};
use mempane_gate::judge;
use mempane_protocol::{Category, CategoryRename, CategoryRenamed, Fate, Grant, Result, Rules, errors};
use mempane_store::{
    ReadDb, WriteDb, memories, new_id,
    renamings::{self, Renaming},
};

use super::project;
use crate::context::{ReadContext, WriteContext};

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
fn check_grants(cx: &ReadContext, project: &ProjectId, from: &str, to: &str) -> Result<()> {
    let tells_apart = |grant: &Grant| {
        (grant.folder || project.is_in(&grant.projects))
            && grant.categories.as_ref().is_some_and(|names| is_among(from, names) != is_among(to, names))
    };
    let directory = cx.directory()?;
    match directory
        .agents
        .iter()
        .find(|agent| agent.revoked_at.is_none() && tells_apart(&agent.content.grant))
    {
        Some(agent) => Err(errors::renaming_changes_grant(&agent.content.name)),
        None => Ok(()),
    }
}

pub fn rename(cx: &WriteContext, params: CategoryRename) -> Result<CategoryRenamed> {
    let project = cx.project(Some(&params.project))?;
    let (Some(from), Some(to)) = (tidy(Some(params.name)), tidy(Some(params.new_name))) else {
        return Err(errors::category_needs_name());
    };

    let mut filed = Vec::new();
    let rules = &project.content.rules;
    let mut merges = rules.categories.iter().any(|category| category.name == to);
    memories::each_in(cx.db, &project.id, |record| {
        merges |= record.content.category.as_ref() == Some(&to);
        filed.extend(record.content.has_category(&from).then_some(record.id));
        Ok(())
    })?;
    if filed.is_empty() && !rules.categories.iter().any(|category| category.name == from) {
        return Err(errors::no_such_category());
    }
    if from == to {
        return Ok(CategoryRenamed { changed: 0 });
    }
    check_grants(cx, &project.id, &from, &to)?;
    if merges && deletes(rules, &from) != deletes(rules, &to) {
        return Err(errors::renaming_changes_rule());
    }
    let to = cx.screen(Category { name: to, keywords: vec![] })?;
    let mut content = project.content.clone();
    rename_in_rules(&mut content.rules, &from, &to.name);
    project::replace(cx, &project.id, content)?;
    renamings::refile(cx.db, &project.id, &from, &to)?;
    renamings::note(cx.db, &project.id, &from, &to.name)?;
    Ok(CategoryRenamed { changed: filed.len() as u32 })
}

/// Gives the categories in a copy of a backup the names that they have got since, which grants and rules go by.
pub fn catch_up(live: &ReadDb, directory: &Directory, backup: &WriteDb) -> Result<()> {
    let screened = |category: Category| judge::label(category, &directory.allowed_values);
    for project in &directory.projects {
        let since = renamings::since(live, &project.id, backup)?;
        if since.is_empty() {
            continue;
        }
        let mut then = BTreeSet::new();
        memories::each_in(backup, &project.id, |record| {
            then.extend(record.content.categories().map(|name| name.to_lowercase()));
            Ok(())
        })?;
        let follow = |name: Hash, renaming: &Renaming| if name == renaming.old { renaming.new } else { name };
        let today = |name: &str| {
            let renamed = since.iter().fold(renamings::name_hash(live, name), follow);
            project
                .content
                .rules
                .categories
                .iter()
                .find(|category| renamings::name_hash(live, &category.name) == renamed)
        };
        // By way of names that nothing has, since two categories may have exchanged theirs.
        let renamed: Vec<_> =
            then.iter().filter_map(|name| Some((name, new_id::<String>("via"), today(name)?))).collect();
        for (name, via, _) in &renamed {
            renamings::refile(
                backup,
                &project.id,
                name,
                &screened(Category { name: via.clone(), keywords: vec![] })?,
            )?;
        }
        for (_, via, category) in &renamed {
            renamings::refile(backup, &project.id, via, &screened((*category).clone())?)?;
        }
    }
    Ok(())
}
