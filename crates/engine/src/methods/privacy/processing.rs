//! The record of processing activities (GDPR Art. 30).

use std::collections::BTreeMap;

use mempane_domain::{ProjectRow, is_among};
use mempane_gate::inspect;
use mempane_protocol::{
    Access, AuditRecord, Language, Processing, ProcessingRecord, Result, SensitiveCategory,
};
use mempane_store::office;

use super::page::{Page, Wording};
use crate::{context::ReadContext, rules::policy};

const UNSTATED: Wording = ["Not stated.", "Keine Angabe."];

fn of_project(cx: &ReadContext, project: &ProjectRow) -> Result<Processing> {
    let directory = cx.directory()?;
    let recipients = directory.agents.iter().filter(|agent| {
        let grant = &agent.content.grant;
        let is_granted =
            project.id.is_in(&grant.projects) || (grant.folder && project.content.path.is_some());
        is_granted && agent.revoked_at.is_none() && grant.access != Access::Audit
    });
    let mut processing = Processing {
        purpose: project.content.purpose.clone(),
        legal_basis: project.content.legal_basis.clone(),
        projects: 1,
        retention_days: project.retention_days(),
        recipients: recipients.map(|agent| agent.content.name.clone()).collect(),
        ..Default::default()
    };
    // An agent can file a memory under any words, and those are not to leave the computer.
    let own: Vec<_> = project.content.rules.categories.iter().map(|category| category.name.clone()).collect();
    cx.each_memory(&project.id, |record| {
        processing.memories += 1;
        if !record.subjects.is_empty() {
            processing.about_people += 1;
            processing.sensitive.extend(inspect::sensitive_category(&record.content.text));
            let is_new =
                |category: &String| is_among(category, &own) && !is_among(category, &processing.categories);
            let category = record.content.category.filter(is_new);
            processing.categories.extend(category);
        }
        Ok(())
    })?;
    Ok(processing)
}

fn sort_and_dedup<T: Ord>(items: &mut Vec<T>) {
    items.sort();
    items.dedup();
}

/// One for each purpose and legal basis.
fn merged(all: impl IntoIterator<Item = Processing>) -> Vec<Processing> {
    let mut by_purpose = BTreeMap::<_, Processing>::new();
    for one in all {
        let key = [&one.purpose, &one.legal_basis].map(|text| text.as_ref().map(|text| text.to_lowercase()));
        let sum = by_purpose.entry((one.purpose.is_none(), key)).or_insert(Processing {
            purpose: one.purpose,
            legal_basis: one.legal_basis,
            retention_days: one.retention_days,
            ..Default::default()
        });
        sum.projects = sum.projects.saturating_add(one.projects);
        sum.memories = sum.memories.saturating_add(one.memories);
        sum.about_people = sum.about_people.saturating_add(one.about_people);
        sum.retention_days = sum.retention_days.zip(one.retention_days).map(|(a, b)| a.max(b));
        sum.categories.extend(one.categories);
        sum.sensitive.extend(one.sensitive);
        sum.recipients.extend(one.recipients);
    }
    for sum in by_purpose.values_mut() {
        sort_and_dedup(&mut sum.categories);
        sort_and_dedup(&mut sum.sensitive);
        sort_and_dedup(&mut sum.recipients);
    }
    by_purpose.into_values().collect()
}

/// Of the projects that the caller reaches, without the sample and those that are empty.
pub fn here(cx: &ReadContext) -> Result<Vec<Processing>> {
    let projects = cx.projects()?;
    let each = projects.iter().filter(|project| !project.sample).map(|project| of_project(cx, project));
    Ok(merged(each.collect::<Result<Vec<_>>>()?.into_iter().filter(|processing| processing.memories > 0)))
}

pub fn record(cx: &ReadContext, params: &AuditRecord) -> Result<ProcessingRecord> {
    let directory = cx.directory()?;
    let own = crate::rules::own_keys::of_computer(cx)?.public().fingerprint();
    let mut others = if cx.is_owner() { office::computers(cx.db)? } else { vec![] };
    others.retain(|computer| computer.retired_at.is_none() && computer.fingerprint != own);
    let local = here(&cx.acting_as(&policy::on_behalf_of_firm(&directory, cx.caller)))?;
    let mut record = ProcessingRecord {
        made_at: cx.now,
        controller: directory.controller(),
        computers: others.len() as u32 + 1,
        processing: merged(
            others.into_iter().flat_map(|computer| computer.content.status.processing).chain(local),
        ),
        html: None,
    };
    record.html = params.html.map(|language| render(&record, language));
    Ok(record)
}

fn category(category: SensitiveCategory) -> Wording {
    match category {
        SensitiveCategory::Health => ["health", "Gesundheit"],
        SensitiveCategory::Religion => ["religion", "Religion"],
        SensitiveCategory::Politics => ["politics", "politische Meinung"],
        SensitiveCategory::Ethnicity => ["ethnicity", "ethnische Herkunft"],
        SensitiveCategory::Union => ["union membership", "Gewerkschaftszugehörigkeit"],
        SensitiveCategory::Sexuality => ["sexuality", "Sexualität"],
    }
}

const AFTER_DAYS: Wording = [
    "days. Use ends then; erasing can take up to 30 more days on which the computer runs. It spares what is restricted, what is kept for a duty, and lines in files of instructions.",
    "Tage. Dann endet die Nutzung; das Löschen kann bis zu 30 weitere Tage dauern, an denen der Computer läuft. Ausgenommen ist, was eingeschränkt ist, wegen einer Pflicht behalten wird oder in Anweisungsdateien steht.",
];

fn rows(processing: &Processing, page: &Page) -> Vec<[String; 2]> {
    let listed =
        |items: &[String]| if items.is_empty() { page.word(["None.", "Keine."]) } else { items.join(", ") };
    let sensitive: Vec<_> = processing.sensitive.iter().map(|own| page.word(category(*own))).collect();
    let retention = match processing.retention_days {
        Some(days) => format!("{days} {}", page.word(AFTER_DAYS)),
        None => page.word([
            "At least one project has no retention period.",
            "Mindestens ein Projekt hat keine Frist.",
        ]),
    };
    let rows = [
        (["Legal basis", "Rechtsgrundlage"], processing.legal_basis.clone().unwrap_or(page.word(UNSTATED))),
        (["Projects", "Projekte"], processing.projects.to_string()),
        (["Entries", "Einträge"], processing.memories.to_string()),
        (
            ["Of those, tagged with a person", "Davon einer Person zugeordnet"],
            processing.about_people.to_string(),
        ),
        (
            ["Categories of people", "Kategorien betroffener Personen"],
            page.word(["To be filled in:", "Bitte ergänzen:"]),
        ),
        (["Categories of their data", "Kategorien ihrer Daten"], listed(&processing.categories)),
        (["Special categories (Art. 9)", "Besondere Kategorien (Art. 9)"], listed(&sensitive)),
        (["Recipients: AI assistants", "Empfänger: KI-Assistenten"], listed(&processing.recipients)),
        (["Erased after", "Löschfrist"], retention),
    ];
    rows.map(|(name, value)| [page.word(name), value]).into()
}

const MEASURES: [Wording; 4] = [
    [
        "Each computer keeps its entries in an encrypted database.",
        "Jeder Computer hält seine Einträge in einer verschlüsselten Datenbank.",
    ],
    [
        "An assistant reaches the projects that it was granted.",
        "Ein Assistent erreicht die Projekte, die ihm freigegeben sind.",
    ],
    [
        "New entries are checked for credentials and identifiers.",
        "Neue Einträge werden auf Zugangsdaten und Kennnummern geprüft.",
    ],
    [
        "Changes, and what assistants are given, are noted in a chained log.",
        "Änderungen und Abrufe durch Assistenten stehen in einem verketteten Protokoll.",
    ],
];

fn render(record: &ProcessingRecord, language: Language) -> String {
    let mut page = Page::new(
        language,
        [
            "Record of processing activities: AI assistants' memory",
            "Verzeichnis der Verarbeitungstätigkeiten: Gedächtnis der KI-Assistenten",
        ],
    );
    let [article, computers] =
        [["Article 30 of the GDPR", "Artikel 30 DSGVO"], ["computers", "Computer"]].map(|own| page.word(own));
    page.element(
        "p",
        &format!("{article} · {} · {computers}: {}", page.day(record.made_at), record.computers),
    );
    let controller = &record.controller;
    let unstated = page.word(UNSTATED);
    let stated = |text: &Option<String>| text.clone().unwrap_or(unstated.clone());
    page.section(
        ["Controller", "Verantwortlicher"],
        [stated(&controller.name)].into_iter().chain(controller.contact.clone()).collect(),
    );
    for processing in &record.processing {
        page.element("h2", &format!("{}: {}", page.word(["Purpose", "Zweck"]), stated(&processing.purpose)));
        page.table([["Item", "Angabe"], ["Details", "Inhalt"]], rows(processing, &page));
    }
    page.section(
        ["Transfers to other countries", "Übermittlung in Drittländer"],
        vec![stated(&controller.transfers)],
    );
    page.section(
        ["Technical measures", "Technische Maßnahmen"],
        MEASURES.map(|measure| page.word(measure)).into(),
    );
    page.finish()
}
