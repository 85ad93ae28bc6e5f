//! Card, bank account and government numbers, in a folded view.

use mempane_domain::text::View;
use mempane_protocol::Rule;

use super::{Hit, after, before, pattern};

const IBAN_LENGTHS: &str = "ad24 ae23 al28 at20 az28 ba20 be16 bg22 bh22 br29 by28 ch21 cr22 cy28 cz24 de22 dk18 do28 \
    ee20 eg29 es24 fi18 fo18 fr27 gb22 ge22 gi23 gl18 gr27 gt28 hr21 hu28 ie22 il23 iq23 is26 it27 jo30 kw30 kz20 lb28 \
    li21 lt20 lu20 lv21 mc27 md24 me22 mk19 mr27 mt31 mu30 nl18 no15 pk24 pl28 ps29 pt25 qa29 ro24 rs22 sa24 se24 si19 \
    sk24 sm27 tn24 tr26 ua29 va22 vg24 xk20";

/// Payment providers publish these for tests. They charge nobody.
const TEST_CARDS: &str = "4242424242424242 4111111111111111 4012888888881881 4000056655665556 4917610000000000 5555555555554444 \
    5105105105105100 5200828282828210 5454545454545454 2223003122003222 378282246310005 371449635398431 6011111111111117 \
    6011000990139424 3056930009020004 3566002020360505 3530111333300000 6200000000000005";

pattern! {
    DIGIT_GROUPS = r"\d+(?:[ .-]\d{2,})*";
    CARD_WORD = r"\b(?:cards?|cc|ccn|pan|visa|mastercard|amex|maestro|diners|jcb|discover|debit|credit)\b|karte|kreditk";
    CARD_LABEL = r"(?:(?:credit|debit) card|card (?:number|no\.?|#)|kreditkarte|kartennummer)(?: number)?(?: is| ist| lautet|:)? $";
    /// Numbers of other kinds pass a checksum one time in ten.
    OTHER_LABEL = r"(?:\b(?:order|ticket|tracking|invoice|serial|imei|isbn|ean|sku|run|build|job|id|trace|timestamp|epoch|part|item
        |article|issue|case|version|commit|release|reference|ref|phone|tel|port|snowflake|message|shipment|parcel)s?
        |(?:bestell|auftrag|rechnung|sendung|artikel|serien|kunden|ticket|vorgang|telefon)\w*)(?: (?:number|no\.?|nr\.?|id|is|ist|lautet))*[ :#=]*$";
    IBAN = r"\b[a-z]{2}\d\d(?:[ -]?[a-z0-9]){11,30}";
    LABEL = r"(\b(?:bank account|(?:checking|savings|current) account|account (?:number|no)|acct|routing (?:number|no)|sort code)\b
        |kontonummer|konto-?nr|bankkonto|girokonto|bankverbindung)
        |\b(?:ssn|social security|social insurance|national insurance|nino|ni number|nhs (?:number|no)|national id(?:entity)?
        |tax ?(?:payer)? ?(?:id|identification|number|reference|file)|itin|tin|utr|employer identification|passport
        |driv(?:er'?s?'?|ing) licen[cs]e|identity card|id card|government id|ahv|avs|svnr|sv-?n(?:umme)?r|idnr|rvnr)\b
        |steuer-?(?:id|n(?:umme)?r)|steuerliche identifikationsn|(?:sozial|renten|kranken)versich\w*n(?:umme)?r|versichertennummer
        |reisepass|passn(?:umme)?r|personalausweis|ausweisn(?:umme)?r|f(?:u|ue)hrerschein|f(?:u|ue)hrerausweis";
    LABELLED_NUMBER = r"^[\w-]*[.:#=)']* ?(?:[^\s\d]*[^\s\d.] |n[or]\. ){0,6}?[#(]?((?:[a-z]{1,2} )?[a-z]{0,5}-?\d[a-z0-9]*(?:[ ./-](?:[a-z]?\d[a-z0-9]*|[a-z]\b))*)";
    NOT_AN_ID = r"^(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}|\d{4}[-/]\d{4}$|\d{1,3}(?:\.000)+$)";
    /// Shapes that need no label: a US social security number, a UK national insurance number,
    /// a Swiss AHV number and a German pension insurance number.
    SHAPE = r"\b(?:[0-8]\d\d-\d\d-\d{4}|[a-ceghj-pr-tw-z][a-ceghj-npr-tw-z] ?\d\d ?\d\d ?\d\d ?[a-d]
        |756\.?\d{4}\.?\d{4}\.?\d\d|\d\d ?[0-3]\d[01]\d{3} ?[a-z] ?\d\d ?\d)\b";
}

fn digits(text: &[u8]) -> Vec<u32> {
    text.iter().filter_map(|byte| char::from(*byte).to_digit(10)).collect()
}

fn passes_luhn(digits: &[u32]) -> bool {
    let doubled =
        |(place, digit): (usize, &u32)| if place % 2 == 1 { digit * 2 / 10 + digit * 2 % 10 } else { *digit };
    digits.iter().rev().enumerate().map(doubled).sum::<u32>() % 10 == 0
}

fn is_test_card(digits: &[u32]) -> bool {
    let number: String = digits.iter().map(u32::to_string).collect();
    // Stripe has one for each way to fail, and each is mostly zeros.
    mempane_domain::text::among(TEST_CARDS, &number)
        || (number.starts_with("400000") && number.matches('0').count() >= 10)
}

fn has_issuer(digits: &[u32]) -> bool {
    matches!(
        (digits[0] * 10 + digits[1], digits.len()),
        (40..=49, 13 | 16 | 19) | (22..=27 | 35 | 51..=55 | 60 | 62 | 64 | 65, 16) | (34 | 37, 15) | (30 | 36 | 38, 14)
    )
}

/// Not a piece of a hash, a UUID, a path or a decimal number.
fn stands_alone(text: &[u8], start: usize, end: usize) -> bool {
    let joins = |near: Option<&u8>, far: Option<&u8>| {
        near.is_some_and(|near| {
            near.is_ascii_alphanumeric() || (b"-_.".contains(near) && far.is_some_and(u8::is_ascii_hexdigit))
        })
    };
    !joins(text.get(start.wrapping_sub(1)), text.get(start.wrapping_sub(2)))
        && !joins(text.get(end), text.get(end + 1))
}

fn cards(text: &[u8], hits: &mut Vec<Hit>) {
    for run in DIGIT_GROUPS.find_iter(text).filter(|run| run.len() >= 12) {
        // A run may take in the expiry date or a house number, so try it from and to each space.
        let spaces = || run.range().filter(|at| text[*at] == b' ');
        let starts = std::iter::once(run.start()).chain(spaces().map(|at| at + 1)).take(3);
        let mut pieces = starts.flat_map(|start| {
            spaces().chain([run.end()]).filter(move |end| *end > start).take(6).map(move |end| start..end)
        });
        let card = pieces.find(|piece| {
            let number = digits(&text[piece.clone()]);
            let lead = before(text, piece.start, 60);
            let is_decimal = piece.len() == number.len() + 1 && text[piece.clone()].contains(&b'.');
            if !(12..=19).contains(&number.len()) || !stands_alone(text, piece.start, piece.end) {
                return false;
            }
            let is_whole = *piece == run.range();
            let near_card_word = CARD_WORD.is_match(lead) || CARD_WORD.is_match(after(text, piece.end, 30));
            let plausible = has_issuer(&number) && !is_decimal && (is_whole || number.len() >= 15)
                || (near_card_word && is_whole);
            (is_whole && CARD_LABEL.is_match(lead))
                || (passes_luhn(&number) && plausible && !OTHER_LABEL.is_match(lead))
        });
        let card = card.filter(|piece| !is_test_card(&digits(&text[piece.clone()])));
        hits.extend(card.map(|range| Hit { rule: Rule::Card, range }));
    }
}

fn ibans(text: &[u8], hits: &mut Vec<Hit>) {
    let mut from = 0;
    while let Some(run) = IBAN.find_at(text, from) {
        from = run.start() + 4;
        let country = IBAN_LENGTHS.split(' ').find(|entry| entry.as_bytes()[..2] == run.as_bytes()[..2]);
        let Some(length) = country.and_then(|entry| entry[2..].parse::<usize>().ok()) else { continue };
        let places: Vec<_> =
            run.range().filter(|at| text[*at].is_ascii_alphanumeric()).take(length).collect();
        let values =
            places[4..].iter().chain(&places[..4]).filter_map(|at| char::from(text[*at]).to_digit(36));
        let remainder = values.fold(0, |rest, value| (rest * if value > 9 { 100 } else { 10 } + value) % 97);
        let is_labelled = before(text, run.start(), 24).windows(4).any(|word| word == b"iban");
        let end = places[places.len() - 1] + 1;
        if is_labelled
            || (places.len() == length
                && remainder == 1
                && !text.get(end).is_some_and(u8::is_ascii_alphanumeric))
        {
            hits.push(Hit { rule: Rule::BankAccount, range: run.start()..end });
        }
    }
}

fn labelled(text: &[u8], hits: &mut Vec<Hit>) {
    for label in LABEL.captures_iter(text) {
        let end = label.get_match().end();
        let Some(number) = LABELLED_NUMBER.captures(after(text, end, 110)).and_then(|found| found.get(1))
        else {
            continue;
        };
        let between = &text[end..end + number.start()];
        let enough_digits = digits(number.as_bytes()).len() >= 6
            || (number.len() == 9 && digits(number.as_bytes()).len() >= 3 && between.len() < 20);
        let names_another = between.len() > 14 && OTHER_LABEL.is_match(between);
        if enough_digits && !NOT_AN_ID.is_match(number.as_bytes()) && !names_another {
            let rule = if label.get(1).is_some() { Rule::BankAccount } else { Rule::GovernmentId };
            hits.push(Hit { rule, range: end + number.start()..end + number.end() });
        }
    }
}

fn has_valid_shape(number: &[u8]) -> bool {
    let all = digits(number);
    let letter =
        number.iter().find(|byte| byte.is_ascii_alphabetic()).map(|letter| u32::from(letter - b'a' + 1));
    match (all.len(), letter) {
        (9, _) => all[..3] != [0; 3] && all[..3] != [6; 3] && all[3..5] != [0; 2] && all[5..] != [0; 4],
        (13, _) => {
            all.iter().zip([1, 3].iter().cycle()).map(|(digit, weight)| digit * weight).sum::<u32>() % 10 == 0
        }
        (11, Some(letter)) => {
            let places = all[..8].iter().copied().chain([letter / 10, letter % 10, all[8], all[9]]);
            let products =
                places.zip([2, 1, 2, 5, 7, 1, 2, 1, 2, 1, 2, 1]).map(|(digit, weight)| digit * weight);
            products.map(|product| product / 10 + product % 10).sum::<u32>() % 10 == all[10]
        }
        // Words such as "at" and "to" also come before six digits.
        _ => !number.contains(&b' ') || number.len() == 13,
    }
}

pub fn find(view: &View) -> Vec<Hit> {
    let text = view.bytes();
    let mut hits = Vec::new();
    if text.iter().filter(|byte| byte.is_ascii_digit()).count() < 3 {
        return hits;
    }
    ibans(text, &mut hits);
    cards(text, &mut hits);
    labelled(text, &mut hits);
    for found in SHAPE.find_iter(text) {
        let unlabelled = !OTHER_LABEL.is_match(before(text, found.start(), 40));
        if unlabelled && stands_alone(text, found.start(), found.end()) && has_valid_shape(found.as_bytes()) {
            hits.push(Hit { rule: Rule::GovernmentId, range: found.range() });
        }
    }
    hits
}
