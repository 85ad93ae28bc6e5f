//! What an auditor would want to look at.

use std::collections::BTreeMap;

use chrono::TimeDelta;
use mempane_domain::{ProjectRow, Record, as_ids};
use mempane_gate::{Fields, inspect};
use mempane_protocol::{
    Action, AuditFindings, Concern, ConcernFound, Concerns, Result, SourceType, State, limits,
};
use mempane_store::memories;

use super::page::{Page, Wording};
use crate::{
    context::{ReadContext, audit},
    rules::present,
};

const LONG: TimeDelta = TimeDelta::days(730);

fn concerns(cx: &ReadContext, project: &ProjectRow, record: &Record) -> impl Iterator<Item = Concern> {
    let is_personal = !record.subjects.is_empty();
    let is_active = record.state_at(cx.now) == State::Active;
    let purpose = record.content.purpose.as_ref().or(project.content.purpose.as_ref());
    let has_basis = purpose.is_some_and(|purpose| project.imposed.allows(purpose))
        && project.content.legal_basis.is_some();
    let is_inferred = matches!(record.content.source.r#type, SourceType::Inferred | SourceType::Summary);
    let concerns = [
        (Concern::NoPurpose, is_personal && !has_basis),
        (Concern::NoRetention, is_personal && project.retention_days().is_none()),
        (Concern::Overdue, is_active && record.review_at.is_some_and(|due| due <= cx.now)),
        (Concern::UnconfirmedInference, is_personal && is_active && is_inferred && !record.confirmed),
        (Concern::Sensitive, !inspect::sensitive(&Fields::of(&record.content), &[]).is_empty()),
        (
            Concern::LongRetention,
            is_personal
                && record
                    .expires_at
                    .or(record.review_at)
                    .is_some_and(|end| end.max(cx.now) - record.created_at > LONG),
        ),
    ];
    concerns.into_iter().filter_map(|(concern, applies)| applies.then_some(concern))
}

fn title(concern: Concern) -> Wording {
    match concern {
        Concern::NoPurpose => [
            "About people, with no purpose or legal basis",
            "Personenbezogen, ohne Zweck oder Rechtsgrundlage",
        ],
        Concern::NoRetention => {
            ["About people, with no retention period", "Personenbezogen, ohne Aufbewahrungsfrist"]
        }
        Concern::Overdue => ["Review overdue", "Prüfung überfällig"],
        Concern::UnconfirmedInference => {
            ["Unconfirmed inferences about people", "Unbestätigte Schlussfolgerungen über Personen"]
        }
        Concern::Sensitive => ["Sensitive categories", "Besondere Kategorien"],
        Concern::LongRetention => {
            ["About people, kept for over two years", "Personenbezogen, länger als zwei Jahre gespeichert"]
        }
    }
}

pub fn findings(cx: &ReadContext, params: &AuditFindings) -> Result<Concerns> {
    let mut page = params
        .html
        .map(|language| Page::new(language, ["Audit of agents' memory", "Prüfung des Agentengedächtnisses"]));
    let scope = cx.everywhere()?;
    let mut items = Vec::new();
    for project in cx.one_or_all_projects(params.project.as_deref())? {
        let mut found = BTreeMap::<Concern, ConcernFound>::new();
        cx.each_memory(&project.id, |record| {
            for concern in concerns(cx, &project, &record).filter(|_| scope.admits_record(&record)) {
                let entry = found.entry(concern).or_insert_with(|| ConcernFound {
                    concern,
                    project: project.id.to_string(),
                    project_name: project.content.name.clone(),
                    ..Default::default()
                });
                entry.count += 1;
                entry.ids.extend((entry.count <= limits::PAGE).then(|| record.id.to_string()));
            }
            Ok(())
        })?;
        if let Some(page) = &mut page {
            page.element("h2", &format!("{} · {}", project.content.name, page.day(cx.now)));
            let counted = |concern: &Concern| {
                [page.word(title(*concern)), found.get(concern).map_or(0, |entry| entry.count).to_string()]
            };
            page.table(
                [["Finding", "Befund"], ["Memories", "Erinnerungen"]],
                Concern::ALL.iter().map(counted).collect(),
            );
            for entry in found.values() {
                let records = scope.admit_all(memories::get_all(cx.db, &as_ids(&entry.ids))?);
                page.section(
                    title(entry.concern),
                    records
                        .iter()
                        .map(|record| format!("{} ({})", present::mention(record).text, record.id))
                        .collect(),
                );
                audit::entry(Action::Export).code("audit.findings").log_reads(cx, &records)?;
            }
        }
        items.extend(found.into_values());
    }
    Ok(Concerns { items, html: page.map(Page::finish) })
}
