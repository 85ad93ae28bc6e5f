//! The access report (GDPR Art. 15 and 20).

use mempane_domain::{MemoryId, PersonId, SessionId, as_ids, from_micros, source, tidy_all};
use mempane_protocol::{
    AccessReport, Action, Correction, Excerpt, Holder, Language, Link, Memory, Purpose, Result, SourceType,
    State, SubjectExport, Trace,
};
use mempane_store::{memories, people, reviews};

use super::{
    mask::Mask,
    page::{Page, Wording},
    records,
};
use crate::{
    context::{ReadContext, audit},
    methods::session,
    rules::{present, readers, traces::Subject},
    transactions::Call,
};

const RIGHTS: [Wording; 6] = [
    [
        "You can have data that is wrong corrected (Art. 16).",
        "Sie können unrichtige Daten berichtigen lassen (Art. 16).",
    ],
    [
        "You can ask for your data to be erased (Art. 17).",
        "Sie können die Löschung Ihrer Daten verlangen (Art. 17).",
    ],
    [
        "You can ask for its processing to be restricted (Art. 18).",
        "Sie können die Einschränkung der Verarbeitung verlangen (Art. 18).",
    ],
    [
        "You can receive it in a machine-readable form (Art. 20).",
        "Sie können die Daten in maschinenlesbarer Form erhalten (Art. 20).",
    ],
    ["You can object to its processing (Art. 21).", "Sie können der Verarbeitung widersprechen (Art. 21)."],
    [
        "You can complain to a supervisory authority (Art. 77).",
        "Sie können sich bei einer Aufsichtsbehörde beschweren (Art. 77).",
    ],
];

fn source(memory: &Memory) -> Wording {
    match memory.source.r#type {
        SourceType::Inferred => ["Inference by an AI agent", "Schlussfolgerung eines KI-Agenten"],
        SourceType::Summary => {
            ["Inference: an automatic summary", "Schlussfolgerung: automatische Zusammenfassung"]
        }
        SourceType::User => ["Stated by a user", "Angabe eines Nutzers"],
        SourceType::Record => ["From a business system", "Aus einem Geschäftssystem"],
        SourceType::Import => ["Imported from a file", "Aus einer Datei importiert"],
        SourceType::External => ["From outside content", "Aus externen Inhalten"],
    }
}

fn standing(memory: &Memory) -> Wording {
    match memory.state {
        State::Active if memory.paused => ["Paused", "Pausiert"],
        State::Active => ["In use", "In Gebrauch"],
        State::Pending => ["Waiting for review", "Wartet auf Prüfung"],
        State::Archived => ["Archived", "Archiviert"],
        State::Superseded => ["Replaced", "Ersetzt"],
        State::Expired => ["Expired", "Abgelaufen"],
    }
}

/// Of a revision, a review item or a session.
fn whole_texts(cx: &ReadContext, subject: &Subject, trace: &Trace) -> Result<Vec<String>> {
    if trace.holder == Holder::Session {
        let mut texts = session::state::texts(cx, &SessionId::new(&trace.id))?;
        texts.retain(|text| trace.link == Link::Tagged || subject.names.is_in(text));
        return Ok([vec![trace.text.clone()], texts].concat());
    }
    let mut texts = Vec::from_iter(
        reviews::get(cx.db, &trace.id)?.and_then(|item| item.content).map(|content| content.text),
    );
    for record in memories::get_all(cx.db, &as_ids(trace.parent.as_slice()))? {
        let versions = memories::versions(cx.db, &record)?.into_iter();
        texts.extend(
            versions
                .filter(|version| trace.id == format!("{}@{}", record.id, version.revision))
                .map(|version| version.content.text),
        );
    }
    Ok(texts)
}

pub fn export(call: &Call, params: SubjectExport) -> Result<AccessReport> {
    // The report names every recipient, so it waits for the reads that are not in the log yet.
    call.index_mentions()?;
    call.read(|cx| report(cx, params.clone()))
}

fn report(cx: &ReadContext, params: SubjectExport) -> Result<AccessReport> {
    let include = params.include.unwrap_or_default();
    let exclude = params.exclude.unwrap_or_default();
    let (subject, mut traces) = Subject::found(cx, &params.subject, !include.is_empty())?;
    traces.retain(|trace| {
        (trace.link != Link::Weak || include.contains(&trace.id)) && !exclude.contains(&trace.id)
    });
    let ids: Vec<_> = traces
        .iter()
        .filter(|trace| trace.holder == Holder::Memory)
        .map(|trace| MemoryId::new(&trace.id))
        .collect();
    let records = cx.everywhere()?.admit_all(memories::get_all(cx.db, &ids)?);
    let mut others = people::all(cx.db)?;
    others.retain(|(id, _)| Some(id) != subject.id.as_ref());
    let shares = |id: &PersonId| records.iter().any(|record| record.subjects.contains(id));
    let mut mask = Mask::new(&subject.content, others.iter().map(|(id, person)| (person, shares(id))));

    let directory = cx.directory()?;
    let language = usize::from(params.html == Some(Language::German));
    let mut report = AccessReport {
        person: records::record(cx, &subject.id.clone().unwrap_or_default(), subject.content.clone())?,
        generated_at: cx.now,
        recipients: readers::recipients(cx, &ids)?,
        exports: readers::rows(cx, &ids, Action::Export)?.iter().map(|row| from_micros(row.at)).collect(),
        rights: RIGHTS.iter().map(|right| right[language].into()).collect(),
        controller: directory.settings.controller.clone(),
        ..Default::default()
    };
    report.exports.dedup();
    for record in &records {
        let earlier = memories::versions(cx.db, record)?
            .into_iter()
            .map(|version| version.content.text)
            .filter(|text| *text != record.content.text);
        let earlier = tidy_all(earlier.map(|text| mask.apply(&text)).collect());
        if !earlier.is_empty() {
            let recipients = readers::had_earlier_text(cx, record)?;
            report.corrections.push(Correction {
                memory: record.id.to_string(),
                at: record.updated_at,
                earlier,
                recipients,
            });
        }
        let proposed = reviews::about(cx.db, &record.id)?.into_iter().filter_map(|item| item.content);
        report.other.extend(
            proposed.map(|content| Excerpt { holder: Holder::Review, text: mask.apply(&content.text) }),
        );

        let mut memory = present::as_stored(cx, record.clone())?;
        memory.subjects.retain(|person| Some(person.id.as_str()) == subject.id.as_deref());
        let labels = [
            &mut memory.source.r#ref,
            &mut memory.category,
            &mut memory.key,
            &mut memory.session,
            &mut memory.purpose,
            &mut memory.quote,
        ];
        labels
            .into_iter()
            .flatten()
            .chain(&mut memory.tags)
            .chain([&mut memory.text])
            .for_each(|text| *text = mask.apply(text));
        let project =
            directory.project(&record.project).map(|project| project.content.clone()).unwrap_or_default();
        let purpose = Purpose {
            project: mask.apply(&project.name),
            purpose: memory.purpose.clone(),
            legal_basis: project.legal_basis,
        };
        report.purposes.extend(Some(purpose).filter(|purpose| !report.purposes.contains(purpose)));
        report.inferences.extend(
            matches!(memory.source.r#type, SourceType::Inferred | SourceType::Summary)
                .then(|| memory.id.clone()),
        );
        report.categories.extend(memory.category.clone());
        let origin =
            memory.source.r#ref.as_deref().map(|reference| format!(": {}", source::origin(reference)));
        report.sources.push(source(&memory)[language].to_owned() + &origin.unwrap_or_default());
        report.retained_until = report.retained_until.max(memory.purge_at.or(memory.review_at));
        report.memories.push(memory);
    }
    for trace in traces.iter().filter(|trace| trace.holder != Holder::Memory) {
        let texts = whole_texts(cx, &subject, trace)?;
        report
            .other
            .extend(texts.iter().map(|text| Excerpt { holder: trace.holder, text: mask.apply(text) }));
    }
    report.categories = tidy_all(report.categories);
    report.sources = tidy_all(report.sources);
    report.masked = mask.count;
    let is_preview = params.dry_run == Some(true);
    audit::entry(if is_preview { Action::Read } else { Action::Export })
        .code("subject.export")
        .log_reads(cx, &records)?;
    report.html = params.html.filter(|_| !is_preview).map(|language| {
        render(&report, Page::new(language, ["Your personal data", "Ihre personenbezogenen Daten"]))
    });
    Ok(report)
}

fn render(report: &AccessReport, mut page: Page) -> String {
    let AccessReport { person, controller, .. } = report;
    let names: Vec<_> =
        person.name.iter().chain(&person.aliases).chain(&person.external_id).cloned().collect();
    page.element("p", &format!("{} · {}", names.join(", "), page.day(report.generated_at)));
    page.element("p", &page.word([
        "This is what our AI agents' memory holds about you, under Article 15 of the GDPR. Other people's names are masked.",
        "Dies speichert das Gedächtnis unserer KI-Agenten über Sie, gemäß Artikel 15 DSGVO. Namen anderer Personen sind unkenntlich gemacht.",
    ]));
    let stated = |text: &Option<String>, page: &Page| {
        vec![text.clone().unwrap_or(page.word(["Not stated.", "Keine Angabe."]))]
    };
    page.section(
        ["Controller", "Verantwortlicher"],
        stated(&controller.name, &page).into_iter().chain(controller.contact.clone()).collect(),
    );
    page.element("h2", &page.word(["The data", "Die Daten"]));
    let row = |memory: &Memory| {
        let end = match (memory.purge_at, memory.review_at) {
            (None, Some(review)) => {
                format!("{} {}", page.word(["Review on", "Prüfung am"]), page.day(review))
            }
            (end, _) => end.map(|end| page.day(end)).unwrap_or_default(),
        };
        let quote =
            memory.quote.as_ref().map(|quote| format!(" ({}: {quote})", page.word(["said as", "Wortlaut"])));
        [
            memory.text.clone() + &quote.unwrap_or_default(),
            page.word(source(memory)),
            page.day(memory.created_at),
            page.word(standing(memory)),
            end,
        ]
    };
    let header = [
        ["What is stored", "Inhalt"],
        ["Source", "Quelle"],
        ["Since", "Seit"],
        ["Standing", "Stand"],
        ["Kept until", "Gespeichert bis"],
    ];
    page.table(header, report.memories.iter().map(row).collect());
    let earlier = report.corrections.iter().flat_map(|correction| correction.earlier.clone());
    page.section(
        ["Earlier versions and session notes", "Frühere Fassungen und Sitzungsnotizen"],
        earlier.chain(report.other.iter().map(|other| other.text.clone())).collect(),
    );
    let purpose = |purpose: &Purpose| {
        format!(
            "{}: {} ({})",
            purpose.project,
            stated(&purpose.purpose, &page)[0],
            stated(&purpose.legal_basis, &page)[0]
        )
    };
    page.section(
        ["Purposes and legal bases", "Zwecke und Rechtsgrundlagen"],
        report.purposes.iter().map(purpose).collect(),
    );
    page.section(["Categories", "Kategorien"], report.categories.clone());
    let agents = report.recipients.iter().map(|reader| {
        format!("{} ({})", reader.agent_name.as_ref().unwrap_or(&reader.agent), page.day(reader.last_at))
    });
    let exports = report.exports.iter().map(|at| format!("Export ({})", page.day(*at)));
    page.section(["Recipients", "Empfänger"], tidy_all(agents.chain(exports).collect()));
    let retention = page.word([
        "An entry with a day above is erased on or soon after that day. One with a review is kept until somebody erases it.",
"Ein Eintrag mit einem Datum wird an oder kurz nach diesem Tag gelöscht. Einer mit einer Prüfung bleibt gespeichert, bis ihn jemand löscht.",
    ]);
    page.section(["Retention", "Speicherdauer"], vec![retention]);
    page.section(["Sources", "Herkunft"], report.sources.clone());
    page.section(
        ["Transfers to other countries", "Übermittlung in Drittländer"],
        stated(&controller.transfers, &page),
    );
    page.section(
        ["Automated decisions", "Automatisierte Entscheidungen"],
        stated(&controller.automated_decisions, &page),
    );
    page.section(["Your rights", "Ihre Rechte"], report.rights.clone());
    page.finish()
}
