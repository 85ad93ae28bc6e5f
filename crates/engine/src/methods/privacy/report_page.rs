//! The access report's wordings, and its printable page.

use mempane_domain::tidy_all;
use mempane_protocol::{AccessReport, Language, LeftOutFor, Memory, Purpose, SourceType, State, Withheld};

use super::page::{Page, Wording};

pub const SESSION: Wording = ["Notes of an AI agent's session", "Notizen aus der Sitzung eines KI-Agenten"];
pub const OTHER_VERSION: Wording =
    ["An earlier or proposed version of an entry", "Frühere oder vorgeschlagene Fassung eines Eintrags"];
pub const CHECKPOINT: Wording = [
    "An agent's saved working state names you. It is in its program's own format.",
    "Ein gespeicherter Arbeitsstand eines Agenten nennt Sie. Er liegt im Format seines Programms vor.",
];

pub const RIGHTS: [Wording; 6] = [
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

pub fn source(source: SourceType) -> Wording {
    match source {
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

/// A computer answers in English. Its own words in a report begin a source, or stand for a checkpoint.
pub fn into_german(report: &mut AccessReport) {
    let of_types = SourceType::ALL.iter().map(|own| source(*own));
    let wordings: Vec<_> = of_types.chain([SESSION, OTHER_VERSION, CHECKPOINT]).collect();
    let checkpoints =
        report.other.iter_mut().map(|other| &mut other.text).filter(|text| *text == CHECKPOINT[0]);
    for text in report.sources.iter_mut().chain(checkpoints) {
        if let Some([english, german]) = wordings.iter().find(|[english, _]| text.starts_with(english)) {
            text.replace_range(..english.len(), german);
        }
    }
    report.rights = RIGHTS.iter().map(|[_, german]| (*german).into()).collect();
}

fn standing(memory: &Memory) -> Wording {
    match memory.state {
        State::Active if memory.withheld == Some(Withheld::Restricted) => ["Restricted", "Eingeschränkt"],
        State::Active if memory.withheld == Some(Withheld::Policy) => ["Blocked", "Gesperrt"],
        State::Active if memory.paused => ["Paused", "Pausiert"],
        State::Active => ["In use", "In Gebrauch"],
        State::Pending => ["Waiting for review", "Wartet auf Prüfung"],
        State::Archived => ["Archived", "Archiviert"],
        State::Superseded => ["Replaced", "Ersetzt"],
        State::Expired => ["Expired", "Abgelaufen"],
    }
}

fn why_left_out(reason: LeftOutFor) -> Wording {
    match reason {
        LeftOutFor::RightsOfOthers => {
            ["One entry, for the rights of others", "Ein Eintrag, wegen der Rechte anderer"]
        }
        LeftOutFor::TradeSecret => {
            ["One entry, for a trade secret", "Ein Eintrag, wegen eines Geschäftsgeheimnisses"]
        }
        LeftOutFor::LegalPrivilege => {
            ["One entry, for legal privilege", "Ein Eintrag, wegen eines Berufsgeheimnisses"]
        }
    }
}

/// Its text, and every label that the JSON has too.
fn all_it_says(memory: &Memory, page: &Page) -> String {
    let tags = Some(memory.tags.join(", ")).filter(|tags| !tags.is_empty());
    let labels = [
        (["said as", "Wortlaut"], &memory.quote),
        (["category", "Kategorie"], &memory.category),
        (["tags", "Schlagwörter"], &tags),
        (["key", "Schlüssel"], &memory.key),
        (["reference", "Fundstelle"], &memory.source.r#ref),
        (["session", "Sitzung"], &memory.session),
        (["written by", "geschrieben von"], &memory.author_name),
    ];
    let given = labels
        .into_iter()
        .filter_map(|(name, value)| Some(format!(" ({}: {})", page.word(name), value.as_ref()?)));
    memory.text.clone() + &given.collect::<String>()
}

pub fn render(report: &AccessReport, language: Language) -> String {
    let mut page = Page::new(language, ["Your personal data", "Ihre personenbezogenen Daten"]);
    let AccessReport { person, controller, .. } = report;
    let names: Vec<_> =
        person.name.iter().chain(&person.aliases).chain(&person.external_id).cloned().collect();
    page.element("p", &format!("{} · {}", names.join(", "), page.day(report.generated_at)));
    page.element("p", &page.word([
        "This is what our AI agents' memory holds about you, under Article 15 of the GDPR. What concerns other people is masked.",
        "Dies speichert das Gedächtnis unserer KI-Agenten über Sie, gemäß Artikel 15 DSGVO. Angaben zu anderen Personen sind unkenntlich gemacht.",
    ]));
    if let Some(count) = report.unanswered.filter(|count| *count > 0) {
        let lack =
            page.word(["Computers whose data is not in it yet:", "Computer, deren Daten noch fehlen:"]);
        page.element("p", &format!("{lack} {count}."));
    }
    if report.undecided > 0 {
        let lack = page.word([
            "Entries that may be about you, and are not in it until we have checked that:",
            "Einträge, die Sie betreffen könnten und bis zur Klärung fehlen:",
        ]);
        page.element("p", &format!("{lack} {}.", report.undecided));
    }
    if let Some(count) = report.personal_left_out.filter(|count| *count > 0) {
        let lack = page.word([
            "Computers on which an employee's private notes were not searched:",
            "Computer, auf denen private Notizen von Beschäftigten nicht durchsucht wurden:",
        ]);
        page.element("p", &format!("{lack} {count}."));
    }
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
        [
            all_it_says(memory, &page),
            page.word(source(memory.source.r#type)),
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
    if !report.left_out.is_empty() {
        let reasons = report.left_out.iter().map(|reason| page.word(why_left_out(*reason))).collect();
        page.section(["Left out", "Ausgelassen"], reasons);
    }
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
