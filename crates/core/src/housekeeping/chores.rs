//! One project's housekeeping.

use std::sync::Arc;

use chrono::TimeDelta;
use mempane_protocol::{
    Action, Chore, ChoreDone, Chores, Condition, Error, Expiry, Fate, ForgettingRule, Result, Rule, RulesRun,
    SYSTEM, State,
};

use super::{forgetting, nightly, summaries};
use crate::{
    audit, erasure,
    lifetime::{self, countdown},
    memory::{list::EXPIRING_SOON, present, standing},
    op::Op,
    review::digest,
    store::{memories::Record, micros, projects::ProjectRow, running_days},
};

const REGULAR_READS: u32 = 3;
const RECENTLY: TimeDelta = TimeDelta::days(30);
const UNUSED_AFTER: TimeDelta = TimeDelta::days(180);
const SETTLED_AFTER: TimeDelta = TimeDelta::days(21);
const MOST_SUMMARIES: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// What is tied to a date: purging, and what falls due.
    Dates,
    Everything,
}

struct Round<'a> {
    op: &'a Op<'a>,
    project: &'a Arc<ProjectRow>,
    dry_run: bool,
    done: Vec<ChoreDone>,
}

impl Round<'_> {
    fn select(&self, condition: &str, time: i64) -> Result<Vec<Record>> {
        forgetting::select(self.op, self.project, condition, time)
    }

    fn note(&mut self, action: Chore, record: &Record, rule: Option<usize>) {
        let text = self.dry_run.then(|| present::mention(record).text);
        let rule = rule.map(|index| index as u32);
        self.done.push(ChoreDone { action, memories: vec![record.id.clone()], text, rule });
    }

    /// `rule_behind` gives the position of the forgetting rule that asks about a memory.
    fn ask(
        &mut self,
        why: Rule,
        due: &[Record],
        rule_behind: impl Fn(&Record) -> Option<usize>,
    ) -> Result<()> {
        for record in digest::offer(self.op, Some(&self.project.id), why, due)? {
            self.note(Chore::Ask, record, rule_behind(record));
        }
        Ok(())
    }

    /// Starts the countdowns that are due, stops those that a wrong clock started, and erases what has run out.
    fn purge(&mut self) -> Result<()> {
        let (op, directory) = (self.op, self.op.directory()?);
        let retention = self.project.content.rules.retention_days.map(|days| TimeDelta::days(days.into()));
        let written_before = retention.map_or(i64::MIN + 1, |period| micros(op.now - period));
        let condition =
            format!("chosen_end <= ?2 OR ended_day IS NOT NULL OR created_at <= {written_before}");
        let mut ran_out = Vec::new();
        for mut record in self.select(&condition, micros(op.now))? {
            let ended_day = record.ended_day;
            lifetime::schedule(op, &mut record)?;
            if countdown::has_run_out(&directory, &record, op.now) {
                self.note(Chore::Purge, &record, None);
                ran_out.push(record);
            } else if record.ended_day != ended_day {
                lifetime::save(op, &mut record)?;
            }
        }
        erasure::purge(op, &ran_out)
    }

    fn announce_due(&mut self) -> Result<()> {
        let (now, rules) = (self.op.now, &self.project.content.rules);
        let mut overdue = self.select("state = 'active' AND review_at <= ?2", micros(now))?;
        overdue.retain(|record| record.state_at(now) == State::Active);
        // Use renews the others.
        let mut expiring = self.select(
            "state = 'active' AND expires_at <= ?2 AND (pinned OR trust = 1)",
            micros(now + EXPIRING_SOON),
        )?;
        expiring.retain(|record| {
            let is_in_use = record.reads >= REGULAR_READS
                && record.last_read_at.is_some_and(|last| now - last < RECENTLY);
            match lifetime::end(record, rules) {
                Some((_, Expiry::Retention)) | None => false,
                Some((end, why)) => record.pinned || (why == Expiry::Outside && is_in_use && end > now),
            }
        });
        self.ask(Rule::Overdue, &overdue, |_| None)?;
        self.ask(Rule::Expiring, &expiring, |_| None)
    }

    fn apply<'r>(&mut self, rules: impl Iterator<Item = (usize, &'r ForgettingRule)>) -> Result<()> {
        let (op, mut asking_rule) = (self.op, std::collections::HashMap::new());
        let (mut would_archive, mut would_delete) = (Vec::new(), Vec::new());
        for (index, rule) in rules {
            let (mut acted_on, mut asked_about) = forgetting::matches(op, self.project, rule)?;
            asked_about.retain(|record| *asking_rule.entry(record.n).or_insert(index) == index);
            if rule.fate == Fate::Archive {
                would_archive.extend(asked_about);
                for record in &mut acted_on {
                    self.note(Chore::Archive, record, Some(index));
                    standing::retire(op, record, State::Archived)?;
                }
                audit::entry(Action::Archive).code("rules.run").log_change(op, &acted_on)?;
            } else {
                would_delete.extend(asked_about);
                acted_on.iter().for_each(|record| self.note(Chore::Delete, record, Some(index)));
                // Like a purge, so that a summary outlives its details.
                erasure::purge(op, &acted_on)?;
            }
        }
        // A later rule may have acted on what an earlier one asks about.
        let gone: std::collections::HashSet<_> =
            self.done.iter().map(|done| done.memories[0].clone()).collect();
        for (why, mut due) in [(Rule::RuleArchives, would_archive), (Rule::RuleDeletes, would_delete)] {
            due.retain(|record| !gone.contains(&record.id));
            self.ask(why, &due, |record| asking_rule.get(&record.n).copied())?;
        }
        Ok(())
    }

    fn suggest(&mut self) -> Result<()> {
        let op = self.op;
        let unused = format!(
            "state = 'active' AND NOT (confirmed OR pinned OR paused) AND {}",
            forgetting::UNUSED_SINCE
        );
        let mut unused = self.select(&unused, micros(op.now - UNUSED_AFTER))?;
        unused.retain(|record| record.state_at(op.now) == State::Active);
        self.ask(Rule::Unused, &unused, |_| None)?;
        let waiting =
            "SELECT count(*) FROM reviews WHERE project = ? AND actor = 'system' AND type = 'write'";
        let room = MOST_SUMMARIES.saturating_sub(op.db.count(waiting, [&self.project.id])? as usize);
        // Unasked, it proposes nothing for what agents still use: a summary would go stale in its place.
        let idle_since = (op.caller.actor == SYSTEM).then(|| micros(op.now - SETTLED_AFTER));
        for members in summaries::find(op, self.project, room, idle_since)? {
            if summaries::propose(op, self.project, &members)? {
                let text = self.dry_run.then(|| summaries::extract(&members));
                let memories = members.into_iter().map(|member| member.id).collect();
                self.done.push(ChoreDone { action: Chore::Summarise, memories, text, rule: None });
            }
        }
        Ok(())
    }
}

pub fn keep(op: &Op, project: &Arc<ProjectRow>, depth: Depth, dry_run: bool) -> Result<Vec<ChoreDone>> {
    let (mut round, rules) = (Round { op, project, dry_run, done: vec![] }, &project.content.rules);
    round.purge()?;
    // Nothing is used while memory is paused, and that is no reason to forget it.
    let is_thorough = depth == Depth::Everything && !project.paused && !op.directory()?.paused;
    if is_thorough {
        let in_force = rules.forgetting.iter().enumerate();
        round.apply(in_force.filter(|(_, rule)| rule.condition != Condition::Finished || rules.finished))?;
    }
    round.announce_due()?;
    if is_thorough {
        round.suggest()?;
    }
    Ok(round.done)
}

/// A dry run does the same work, and undoes it.
pub fn run(op: &Op, params: RulesRun) -> Result<Chores> {
    let (project, dry_run) = (op.project(Some(&params.project))?, params.dry_run == Some(true));
    running_days::count(op.db, op.now)?;
    audit::mentions::catch_up(op)?;
    let work = || match &params.rules {
        None => keep(op, &project, Depth::Everything, dry_run)
            .and_then(|done| nightly::keep_store(op).map(|()| done)),
        Some(_) if !dry_run => {
            Err(Error::invalid("`rules` goes with `dry_run`. Save rules with `project.update`."))
        }
        Some(rules) => {
            forgetting::check_rules(rules)?;
            let mut round = Round { op, project: &project, dry_run, done: vec![] };
            round.apply(rules.iter().enumerate())?;
            Ok(round.done)
        }
    };
    Ok(Chores { actions: op.keep_if(work, |_| !dry_run)? })
}
