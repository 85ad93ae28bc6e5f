//! One project's housekeeping.

use std::sync::Arc;

use chrono::TimeDelta;
use mempane_domain::{ProjectRow, Record, Scope, countdown, lifetime, micros};
use mempane_protocol::{
    Action, Chore, ChoreDone, Condition, Expiry, Fate, ForgettingRule, Result, Rule, SYSTEM, State,
};
use mempane_store::{memories, reviews};

use super::{digest, forgetting, summaries};
use crate::{
    context::{WriteContext, audit},
    methods::memory::list::EXPIRING_SOON,
    rules::{erasure, present, schedule, standing},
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
    cx: &'a WriteContext<'a>,
    project: &'a Arc<ProjectRow>,
    /// In a dry run, for showing what each chore is about.
    preview: Option<Scope>,
    done: Vec<ChoreDone>,
}

impl<'a> Round<'a> {
    fn new(cx: &'a WriteContext<'a>, project: &'a Arc<ProjectRow>, dry_run: bool) -> Result<Self> {
        Ok(Self { cx, project, preview: dry_run.then(|| cx.for_previews()).transpose()?, done: vec![] })
    }

    fn note(&mut self, action: Chore, record: &Record, rule: Option<usize>) {
        let shown = self.preview.as_ref().and_then(|scope| scope.admit(record.clone()));
        let text = shown.map(|shown| present::mention(&shown).text);
        let rule = rule.map(|index| index as u32);
        self.done.push(ChoreDone { action, memories: vec![record.id.to_string()], text, rule });
    }

    /// `rule_behind` gives the position of the forgetting rule that asks about a memory.
    fn ask(
        &mut self,
        why: Rule,
        due: &[Record],
        rule_behind: impl Fn(&Record) -> Option<usize>,
    ) -> Result<()> {
        for record in digest::offer(self.cx, Some(&self.project.id), why, due)? {
            self.note(Chore::Ask, record, rule_behind(record));
        }
        Ok(())
    }

    /// Starts the countdowns that are due, stops those that a wrong clock started, and erases what has run out.
    fn purge(&mut self) -> Result<()> {
        let cx = self.cx;
        let directory = self.cx.directory()?;
        let retention = self.project.retention_days().map(|days| TimeDelta::days(days.into()));
        let mut ran_out = Vec::new();
        for mut record in
            memories::counting_down(cx.db, &self.project.id, cx.now, retention.map(|period| cx.now - period))?
        {
            let ended_day = record.ended_day;
            schedule::work_out(cx, &mut record)?;
            if countdown::has_run_out(&directory, &record, cx.now)
                && !crate::rules::files::is_in_instructions(cx, &record)?
            {
                self.note(Chore::Purge, &record, None);
                ran_out.push(record);
            } else if record.ended_day != ended_day {
                schedule::save(cx, &mut record)?;
            }
        }
        erasure::purge(cx, &ran_out)
    }

    fn announce_due(&mut self) -> Result<()> {
        let now = self.cx.now;

        let mut overdue = memories::due_for_review(self.cx.db, &self.project.id, now)?;
        overdue.retain(|record| record.state_at(now) == State::Active);
        let mut expiring = memories::worth_asking_about(self.cx.db, &self.project.id, now + EXPIRING_SOON)?;
        expiring.retain(|record| {
            let is_in_use = record.reads >= REGULAR_READS
                && record.last_read_at.is_some_and(|last| now - last < RECENTLY);
            match lifetime::end(record, self.project) {
                Some((_, Expiry::Retention)) | None => false,
                Some((end, why)) => record.pinned || (why == Expiry::Outside && is_in_use && end > now),
            }
        });
        self.ask(Rule::Overdue, &overdue, |_| None)?;
        self.ask(Rule::Expiring, &expiring, |_| None)
    }

    fn apply<'r>(&mut self, rules: impl Iterator<Item = (usize, &'r ForgettingRule)>) -> Result<()> {
        let cx = self.cx;
        let mut asking_rule = std::collections::HashMap::new();
        let mut would_archive = Vec::new();
        let mut would_delete = Vec::new();
        for (index, rule) in rules {
            let (mut acted_on, mut asked_about) = forgetting::matches(cx, self.project, rule)?;
            asked_about.retain(|record| *asking_rule.entry(record.n).or_insert(index) == index);
            if rule.fate == Fate::Archive {
                would_archive.extend(asked_about);
                for record in &mut acted_on {
                    self.note(Chore::Archive, record, Some(index));
                    standing::retire(cx, record, State::Archived)?;
                }
                audit::entry(Action::Archive).code("rules.run").log_change(cx, &acted_on)?;
            } else {
                would_delete.extend(asked_about);
                acted_on.iter().for_each(|record| self.note(Chore::Delete, record, Some(index)));
                // Like a purge, so that a summary outlives its details.
                erasure::purge(cx, &acted_on)?;
            }
        }
        // A later rule may have acted on what an earlier one asks about.
        let gone: std::collections::HashSet<_> =
            self.done.iter().map(|done| done.memories[0].clone()).collect();
        for (why, mut due) in [(Rule::RuleArchives, would_archive), (Rule::RuleDeletes, would_delete)] {
            due.retain(|record| !gone.contains(record.id.as_str()));
            self.ask(why, &due, |record| asking_rule.get(&record.n).copied())?;
        }
        Ok(())
    }

    fn suggest(&mut self) -> Result<()> {
        let cx = self.cx;
        let mut unused = memories::unmarked_and_unused_since(cx.db, &self.project.id, cx.now - UNUSED_AFTER)?;
        unused.retain(|record| record.state_at(cx.now) == State::Active);
        self.ask(Rule::Unused, &unused, |_| None)?;
        let room = MOST_SUMMARIES
            .saturating_sub(reviews::count_proposed_summaries(cx.db, &self.project.id)? as usize);
        // Unasked, it proposes nothing for what agents still use: a summary would go stale in its place.
        let idle_since = (cx.caller.actor == SYSTEM).then(|| micros(cx.now - SETTLED_AFTER));
        for members in summaries::find(cx, self.project, room, idle_since)? {
            if summaries::propose(cx, self.project, &members)? {
                let text = self.preview.is_some().then(|| summaries::extract(&members));
                let memories = members.iter().map(|member| member.id.to_string()).collect();
                self.done.push(ChoreDone { action: Chore::Summarise, memories, text, rule: None });
            }
        }
        Ok(())
    }
}

pub fn keep(
    cx: &WriteContext,
    project: &Arc<ProjectRow>,
    depth: Depth,
    dry_run: bool,
) -> Result<Vec<ChoreDone>> {
    let rules = &project.content.rules;
    // Nothing is used while memory is paused, and that is no reason to forget it.
    let is_thorough = depth == Depth::Everything && !project.paused && !cx.directory()?.paused;
    if is_thorough {
        // If it has yet to be built, that is done before the rest, and without the writer.
        cx.indexes(std::slice::from_ref(project))?;
    }
    let mut round = Round::new(cx, project, dry_run)?;
    round.purge()?;
    cx.progress().reach(0.3)?;
    if is_thorough {
        let in_force = rules.forgetting.iter().enumerate();
        round.apply(in_force.filter(|(_, rule)| rule.condition != Condition::Finished || rules.finished))?;
    }
    round.announce_due()?;
    cx.progress().reach(0.6)?;
    if is_thorough {
        round.suggest()?;
    }
    Ok(round.done)
}

/// What these forgetting rules would do. The caller undoes it.
pub fn try_rules(
    cx: &WriteContext,
    project: &Arc<ProjectRow>,
    rules: &[ForgettingRule],
) -> Result<Vec<ChoreDone>> {
    let mut round = Round::new(cx, project, true)?;
    round.apply(rules.iter().enumerate())?;
    Ok(round.done)
}
