//! One receipt for an erasure on all the computers.

use mempane_firm::signed;
use mempane_protocol::{
    Action, AnswerStanding, ComputerAnswer, FirmReceipt, Language, NamedFile, OfficeReceipt, OfficeReceipted,
    Receipt, RequestType, Result, errors,
};
use mempane_store::office;

use super::requests;
use crate::{
    context::{ReadContext, audit},
    methods::privacy::page::{Page, Wording},
    rules::{
        office::{answers, count_unfinished},
        own_keys,
    },
};

pub fn receipt(cx: &ReadContext, params: &OfficeReceipt) -> Result<OfficeReceipted> {
    let asked = requests::stored(cx, &params.id)?;
    if asked.r#type != RequestType::Erasure {
        return Err(errors::office_receipt_of_access());
    }
    let mut computers = answers(cx, &asked, &office::computers(cx.db)?)?;
    for answer in office::answers_to(cx.db, &asked.id)? {
        if let Some(computer) = computers.iter_mut().find(|computer| computer.fingerprint == answer.computer)
        {
            computer.receipt = office::answer_content(cx.db, &answer.id)?.receipt;
        }
    }
    let sum = |count: fn(&Receipt) -> u32| {
        computers
            .iter()
            .filter_map(|computer| computer.receipt.as_ref())
            .map(count)
            .fold(0, u32::saturating_add)
    };
    let receipt = FirmReceipt {
        request: asked.request.clone(),
        issued_at: asked.issued_at,
        made_at: cx.now,
        complete: count_unfinished(&computers) == 0
            && computers.iter().any(|computer| computer.receipt.is_some()),
        memories: sum(|receipt| receipt.memories),
        sessions: sum(|receipt| receipt.sessions),
        undecided: sum(|receipt| receipt.undecided.unwrap_or(0)),
        computers,
    };
    let key = own_keys::of_office(cx)?.signing;
    audit::entry(Action::Export).code("office.receipt").target(&asked.id).log_read(cx)?;
    Ok(OfficeReceipted {
        file: NamedFile {
            name: format!("receipt-{}.txt", asked.request),
            content: signed::write(&receipt, &key),
        },
        html: params.html.map(|language| render(&receipt, &key.public().fingerprint(), language)),
        receipt,
    })
}

fn standing(standing: AnswerStanding) -> Wording {
    match standing {
        AnswerStanding::Silent => ["No answer", "Keine Antwort"],
        AnswerStanding::Declined => ["Declined", "Abgelehnt"],
        AnswerStanding::Partly => ["Partly erased", "Teilweise gelöscht"],
        AnswerStanding::Fulfilled => ["All that was found is erased", "Alles Gefundene ist gelöscht"],
        AnswerStanding::Retired => ["Out of use, no answer", "Außer Betrieb, keine Antwort"],
    }
}

fn row(computer: &ComputerAnswer, page: &Page) -> [String; 7] {
    let of_receipt = |count: fn(&Receipt) -> u32| {
        computer.receipt.as_ref().map(|own| count(own).to_string()).unwrap_or_default()
    };
    let gap = ["Its user's private notes were not searched.", "Private Notizen wurden nicht durchsucht."];
    let gap = if computer.personal_left_out { format!("\n{}", page.word(gap)) } else { String::new() };
    [
        format!("{}\n{}", computer.name, computer.fingerprint),
        page.word(standing(computer.standing)) + &gap,
        computer.answered_at.map(|at| page.day(at)).unwrap_or_default(),
        of_receipt(|receipt| receipt.memories.saturating_add(receipt.sessions)),
        of_receipt(|receipt| receipt.kept.iter().map(|kept| kept.count).fold(0, u32::saturating_add)),
        of_receipt(|receipt| receipt.undecided.unwrap_or(0)),
        of_receipt(|receipt| receipt.remaining.saturating_add(receipt.transcripts.unwrap_or(0))),
    ]
}

fn render(receipt: &FirmReceipt, signer: &str, language: Language) -> String {
    let mut page = Page::new(language, ["Receipt for an erasure", "Nachweis einer Löschung"]);
    let request = page.word(["Request", "Antrag"]);
    page.element(
        "p",
        &format!(
            "{request} {} · {} – {}",
            receipt.request,
            page.day(receipt.issued_at),
            page.day(receipt.made_at)
        ),
    );
    page.element(
        "p",
        &page.word(match receipt.complete {
            true => [
                "Every computer in use has erased all that it found.",
                "Jeder Computer in Betrieb hat alles Gefundene gelöscht.",
            ],
            false => ["The erasure is not complete.", "Die Löschung ist nicht vollständig."],
        }),
    );
    let header = [
        ["Computer", "Computer"],
        ["Result", "Ergebnis"],
        ["Date", "Datum"],
        ["Erased", "Gelöscht"],
        ["Kept", "Behalten"],
        ["Undecided", "Offen"],
        ["Places that still have the name", "Stellen, die den Namen noch haben"],
    ];
    page.table(header, receipt.computers.iter().map(|computer| row(computer, &page)).collect());
    let remaining = [
        "A place that was searched can still have the name because it was kept, is undecided, is about a namesake, or is a transcript.",
        "Eine durchsuchte Stelle kann den Namen noch haben, weil sie behalten wurde, offen ist, eine andere Person gleichen Namens betrifft oder ein Gesprächsverlauf ist.",
    ];
    page.element("p", &page.word(remaining));
    let proof = page.word([
        "This page is for reading. The evidence is the file that goes with it, signed with the key",
        "Diese Seite dient dem Lesen. Der Nachweis ist die zugehörige Datei, signiert mit dem Schlüssel",
    ]);
    page.element("p", &format!("{proof} {signer}."));
    page.finish()
}
