//! CSV with any usual delimiter, headed in English or German, perhaps under a title.

use mempane_protocol::{Kind, PersonRef, Result, Source, SourceType, State, errors};

use crate::{
    File, Record, dates, spreadsheet,
    text::{Ahead, Text},
};

const TITLE_LINES: usize = 12;
pub const LONGEST_ROW: usize = 1 << 20;
/// Each may cost a pass over the longest row.
const MOST_UNCLOSED_QUOTES: usize = 100;

/// Each field, and the headings that mean it, in lower case and without spaces or signs.
const COLUMNS: &[(&str, &str)] = &[
    ("text", "text memory memories content fact inhalt erinnerung"),
    ("note", "note notiz"),
    (
        "expires",
        "expiresat expires expiry expirydate expiration expirationdate ablauf ablaufdatum läuftab gültigbis",
    ),
    ("date", "observedat date datum"),
    ("created", "createdat created erstellt erstelltam"),
    ("source", "source sourcetype quelle"),
    ("reference", "sourceref ref reference referenz"),
    ("category", "category kategorie"),
    ("tags", "tags tag schlagwörter stichwörter"),
    ("kind", "kind art"),
    ("key", "key schlüssel"),
    ("people", "people subjects person personen"),
    ("project", "project projekt"),
    ("state", "state status zustand"),
    ("paused", "paused pausiert"),
    // Only Mempane's own export has these.
    ("review", "reviewat"),
    ("because", "expiresbecause"),
    ("restricted", "restricted"),
];

const STATES: &str = "active aktiv pending expired superseded archived archiviert deleted gelöscht rejected abgelehnt paused pausiert \
    inactive inaktiv disabled deaktiviert";
const NAMES: &str =
    "name fullname kunde kundin customer client contact kontakt ansprechpartner ansprechpartnerin";
/// With these, a name is a person's.
const CONTACT_DETAILS: &str = "email emailaddress emailadresse mail phone telefon telefonnummer tel mobile handy firma company \
    address adresse anschrift vorname nachname firstname lastname surname kundennummer";

pub struct Header {
    offset: usize,
    delimiter: u8,
    fields: Vec<Option<&'static str>>,
    headings: Vec<String>,
    /// The field that has its text.
    own: &'static str,
    /// For each column that is no field: whether it becomes part of the text.
    tells: Vec<bool>,
    person_column: Option<usize>,
}

fn plain(heading: &str) -> String {
    heading.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

fn is_among(headings: &str, heading: &str) -> bool {
    let heading = plain(heading);
    headings.split_whitespace().any(|known| known == heading)
}

impl Header {
    fn new(offset: usize, delimiter: u8, row: &csv::StringRecord) -> Self {
        let headings: Vec<_> = row.iter().map(|heading| crate::markdown::shortened(heading.trim())).collect();
        let fields: Vec<_> = row.iter().map(field).collect();
        let [has_text, is_own_export] = ["text", "review"].map(|field| fields.contains(&Some(field)));
        // A `text` stands alone, but for whom it is about.
        let tells = fields.iter().zip(&headings).map(|(field, heading)| {
            let is_of_person = is_among(NAMES, heading) || is_among(CONTACT_DETAILS, heading);
            field.is_none() && !is_own_export && (is_of_person || !has_text)
        });
        let has_details = headings.iter().any(|heading| is_among(CONTACT_DETAILS, heading));
        Self {
            own: if has_text { "text" } else { "note" },
            tells: tells.collect(),
            person_column: headings
                .iter()
                .position(|heading| is_among(NAMES, heading))
                .filter(|_| has_details),
            offset,
            delimiter,
            fields,
            headings,
        }
    }

    /// "Name: Ada; Company: Kiln Ltd; Note: Prefers calls", or the text alone if no other column tells anything.
    fn text_of(&self, row: &csv::StringRecord) -> Result<String> {
        let own = Some(self.own);
        let cells =
            row.iter().map(|cell| spreadsheet::unguard(cell.trim())).take(self.fields.len()).enumerate();
        // "Status" may be a machine's, and not a memory's.
        let is_other_sense = |at: usize, cell: &str| match self.fields[at] {
            Some("kind") => cell.to_lowercase().parse::<Kind>().is_err(),
            Some("state") => !is_among(STATES, cell),
            _ => false,
        };
        let is_told = |(at, cell): &(usize, &str)| {
            !cell.is_empty()
                && (self.fields[*at] == own
                    || self.tells[*at]
                    || (self.own != "text" && is_other_sense(*at, cell)))
        };
        let told: Vec<_> = cells.filter(is_told).collect();
        let labelled = |(at, cell): &(usize, &str)| match self.headings[*at].as_str() {
            "" => (*cell).to_owned(),
            heading => format!("{heading}: {cell}"),
        };
        match told.as_slice() {
            [] => Err(errors::row_has_no_text()),
            [(_, text), ..] if told.iter().all(|(at, _)| self.fields[*at] == own) => Ok((*text).into()),
            _ => Ok(told.iter().map(labelled).collect::<Vec<_>>().join("; ")),
        }
    }
}

/// A row of data has numbers, addresses or sentences.
fn could_be_headings(row: &csv::StringRecord) -> bool {
    let is_label = |cell: &str| {
        cell.split_whitespace().count() < 5
            && cell.contains(char::is_alphabetic)
            && !cell.contains('@')
            && cell.matches(char::is_numeric).count() < 5
    };
    let filled = || row.iter().filter(|cell| !cell.trim().is_empty());
    filled().count() > 1 && filled().all(is_label)
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

fn field(heading: &str) -> Option<&'static str> {
    let heading = plain(heading);
    COLUMNS
        .iter()
        .find(|(_, headings)| headings.split(' ').any(|known| known == heading))
        .map(|(field, _)| *field)
}

/// Prose can open with "Note, ...", so unless the file is named like a table, two headings must be known.
pub fn find_header(text: &str, is_named_so: bool) -> Option<Header> {
    let mut offset = 0;
    let mut headers = Vec::new();
    let mut rows = Vec::new();
    let text = &text[..text.floor_char_boundary(LONGEST_ROW)];
    for line in text.split_inclusive('\n').take(TITLE_LINES) {
        for delimiter in *b",;\t|" {
            let row = reader(line, delimiter).records().next().and_then(Result::ok).unwrap_or_default();
            let fields: Vec<_> = row.iter().map(field).collect();
            let known = fields.iter().flatten().count();
            let is_bare = text[..offset].trim().is_empty()
                && row.iter().any(|heading| heading.trim().eq_ignore_ascii_case("text"));
            let is_markdown = line.starts_with('|') && !is_named_so;
            let has_text = fields.contains(&Some("text")) || fields.contains(&Some("note"));
            if has_text && (known > 1 || is_named_so || is_bare) && !is_markdown {
                headers.push((known, Header::new(offset, delimiter, &row)));
            }
            rows.push((row.iter().filter(|cell| !cell.trim().is_empty()).count(), offset, delimiter, row));
        }
        offset += line.len();
    }
    let with_text = headers.into_iter().rev().max_by_key(|(known, _)| *known).map(|(_, header)| header);
    with_text.or_else(|| {
        let (_, offset, delimiter, widest) = rows.into_iter().rev().max_by_key(|(cells, ..)| *cells)?;
        (is_named_so && could_be_headings(&widest)).then(|| Header::new(offset, delimiter, &widest))
    })
}

pub fn state(word: &str, record: &mut Record) -> bool {
    match word.trim().to_lowercase().as_str() {
        "deleted" | "gelöscht" | "rejected" | "abgelehnt" => return false,
        "paused" | "pausiert" | "inactive" | "inaktiv" | "disabled" | "deaktiviert" => record.paused = true,
        "archiviert" => record.state = State::Archived,
        other => record.state = other.parse().unwrap_or_default(),
    }
    true
}

fn record(file: &File, header: &Header, row: &csv::StringRecord) -> Result<Option<Record>> {
    let cell = |field: &str| {
        let own = header.fields.iter().zip(row).filter(|(known, _)| **known == Some(field));
        own.map(|(_, cell)| spreadsheet::unguard(cell.trim())).find(|cell| !cell.is_empty())
    };
    let is_header = row.iter().map(plain).eq(header.headings.iter().map(|heading| plain(heading)));
    if is_header || row.iter().all(|cell| cell.trim().is_empty()) {
        return Ok(None);
    }
    let text = if header.fields.len() == 1 && row.len() > 1 {
        row.iter().collect::<Vec<_>>().join(&char::from(header.delimiter).to_string())
    } else if row.iter().skip(header.fields.len()).any(|cell| !cell.trim().is_empty()) {
        return Err(errors::row_has_extra_cells());
    } else {
        header.text_of(row)?
    };
    let date = |field| dates::parse(field, cell(field).unwrap_or_default(), file.told.date_order);
    let list = |field, separators: &[char]| {
        cell(field).map(|cell| cell.split(separators).map(|item| item.trim().to_owned()).collect::<Vec<_>>())
    };
    let mut record = Record::new("csv", text).dated(date("date")?.or(date("created")?));
    let claimed = cell("source").and_then(|source| source.to_lowercase().parse::<SourceType>().ok());
    let r#type = crate::no_higher_than_import(claimed);
    let write = &mut record.write;
    write.source = Some(Source {
        r#type,
        r#ref: cell("reference").or(cell("source").filter(|_| claimed.is_none())).map(String::from),
    });
    // A lifetime that Mempane wrote out must not come back as a date that erases.
    let is_chosen = !header.fields.contains(&Some("review"))
        || cell("because").is_some_and(|why| why.eq_ignore_ascii_case("chosen"));
    let end = if is_chosen { &mut write.expires_at } else { &mut record.lapses_at };
    *end = date("expires")?;
    write.kind = cell("kind").and_then(|kind| kind.to_lowercase().parse::<Kind>().ok());
    write.category = cell("category").map(String::from);
    write.key = cell("key").map(String::from);
    write.tags = list("tags", &[',', ';']);
    write.subjects = list("people", &[';'])
        .map(|names| names.into_iter().filter(|name| !name.is_empty()).map(PersonRef::IdOrName).collect());
    let person = header
        .person_column
        .and_then(|column| row.get(column))
        .map(str::trim)
        .filter(|name| !name.is_empty());
    write.subjects = write.subjects.take().or(person.map(|name| vec![PersonRef::IdOrName(name.into())]));
    let restricted = list("restricted", &[';']).unwrap_or_default().into_iter().map(PersonRef::IdOrName);
    record.restricted =
        restricted.filter(|person| write.subjects.iter().flatten().any(|own| own == person)).collect();
    record.project = cell("project").map(String::from);
    record.paused = cell("paused")
        .is_some_and(|word| ["true", "yes", "1", "x", "ja", "wahr"].contains(&word.to_lowercase().as_str()));
    state(cell("state").unwrap_or_default(), &mut record)
        .then_some(Some(record))
        .ok_or_else(errors::skipped_deleted)
}

/// Whether each cell that opens with a quote also ends with one. The inch mark of a later row does not close it.
fn closes_its_quotes(row: &str, delimiter: u8) -> bool {
    let ends_cell = |byte: &u8| [delimiter, b'\n'].contains(byte);
    let mut bytes = row.bytes().peekable();
    let mut starts_cell = true;
    while let Some(byte) = bytes.next() {
        if byte == b'"' && starts_cell {
            loop {
                if !bytes.any(|byte| byte == b'"') {
                    return false;
                } else if bytes.next_if_eq(&b'"').is_none() {
                    break;
                }
            }
            while bytes.next_if_eq(&b' ').is_some() {}
            if !bytes.peek().is_none_or(ends_cell) {
                return false;
            }
        }
        starts_cell = ends_cell(&byte);
    }
    true
}

/// Reads the rows that end within a window. Returns how many bytes those take, or `None` if no more are to be read.
fn read_rows(file: &mut File, window: Ahead, header: &Header, unclosed: &mut usize) -> Result<Option<usize>> {
    let text = window.text;
    let mut line = window.line;
    let mut rows = reader(text, header.delimiter);
    let mut row = csv::StringRecord::new();
    let mut at = 0;
    let mut base = 0;
    while rows.read_record(&mut row).unwrap_or(false) {
        let mut end = base + rows.position().byte() as usize;
        let raw = text[at..end].trim_start_matches('\n');
        let start = end - raw.len();
        line += (start - at) as u32;
        // A quote that is never closed takes in the rows after it, so those are read again.
        let first_break = raw.trim_end().find('\n').filter(|_| !closes_its_quotes(raw, header.delimiter));
        if end == text.len() && !window.is_all && (start > 0 || first_break.is_none()) {
            return Ok(Some(start));
        }
        if let Some(first_break) = first_break {
            *unclosed += 1;
            if *unclosed > MOST_UNCLOSED_QUOTES {
                return file.problem(line, errors::quotes_unclosed()).map(|()| None);
            }
            file.problem(line, errors::quote_unclosed())?;
            end = start + first_break + 1;
            rows = reader(&text[end..], header.delimiter);
            base = end;
            line += 1;
        } else {
            file.report(line, record(file, header, &row))?;
            line += raw.matches('\n').count() as u32;
        }
        at = end;
    }
    Ok(Some(text.len()).filter(|_| !window.is_all))
}

pub fn read(file: &mut File, text: &mut Text, header: &Header) -> Result<()> {
    text.skip(header.offset);
    let is_own_export = header.fields.contains(&Some("review"));
    let is_left_out =
        |at: &usize| header.fields[*at].is_none() && !header.tells[*at] && !header.headings[*at].is_empty();
    for column in (0..header.fields.len()).filter(is_left_out).filter(|_| !is_own_export) {
        file.skip(text.line, errors::skipped_column(column + 1))?;
    }
    let mut unclosed = 0;
    while let Some(read) = read_rows(file, text.ahead(LONGEST_ROW), header, &mut unclosed)? {
        text.skip(read);
        file.tick()?;
        if read == 0 {
            file.too_long(text.line)?;
            text.skip_line(&mut || file.tick())?;
        }
    }
    Ok(())
}
