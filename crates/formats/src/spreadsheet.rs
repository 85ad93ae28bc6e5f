//! CSV that a spreadsheet opens correctly, and in which no cell becomes a formula.

/// Without it, Excel reads UTF-8 as the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

fn needs_guard(cell: &str) -> bool {
    cell.starts_with(['\t', '\r'])
        || cell
            .trim_start_matches('\'')
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Takes back the apostrophe that `rows` puts before a would-be formula.
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

pub fn header<const N: usize>(names: [&str; N]) -> String {
    BYTE_ORDER_MARK.to_owned() + &rows([names.map(String::from)])
}

pub fn rows<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    // Quoted throughout, since where Excel splits at semicolons a formula could start inside a cell.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(Vec::new());
    for row in rows {
        let cells = row.map(|cell| if needs_guard(&cell) { format!("'{cell}") } else { cell });
        writer.write_record(cells).expect("writing to memory does not fail");
    }
    String::from_utf8(writer.into_inner().expect("writing to memory does not fail"))
        .expect("the cells are text")
}
