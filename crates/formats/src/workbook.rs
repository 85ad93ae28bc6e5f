//! An Excel workbook. Each sheet is read as the CSV that it would be saved as.

use std::io::{self, Read, Seek};

use calamine::{Data, DataType, Reader, Xlsx};
use chrono::Timelike;
use mempane_protocol::{Error, Result, errors};

/// The library keeps all of its texts in memory.
const MOST_BYTES: u64 = 64 << 20;
const MOST_COLUMNS: usize = 256;

fn unreadable(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    errors::file_unreadable(io::Error::other(error))
}

/// It unpacks the parts, as an archive can lie about their sizes.
fn check_size(archive: &mut zip::ZipArchive<impl Read + Seek>) -> Result<()> {
    let mut left = MOST_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(errors::file_unreadable)?;
        left = left.checked_sub(size).ok_or_else(errors::workbook_too_large)?;
    }
    Ok(())
}

fn text_of(cell: &Data) -> String {
    match cell.is_datetime().then(|| cell.as_datetime()).flatten() {
        Some(time) if time.num_seconds_from_midnight() == 0 => time.date().to_string(),
        Some(time) => time.format("%Y-%m-%d %H:%M:%S").to_string(),
        None => cell.to_string(),
    }
}

fn as_csv(workbook: &mut Xlsx<impl Read + Seek>, sheet: &str) -> Result<String> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let mut csv = String::new();
    let (mut row, mut column) = (0, 0);
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let text = text_of(&cell.get_value().clone().into());
        let (own_row, own_column) = cell.get_position();
        if text.is_empty() {
            continue;
        }
        // Empty rows are kept, so that a line's number is its row's.
        let rows = own_row.saturating_sub(row).min(1 << 20) as usize;
        let columns = own_column.saturating_sub(if rows > 0 { 0 } else { column }) as usize;
        csv.extend(["\n".repeat(rows), ",".repeat(columns.min(MOST_COLUMNS))]);
        csv.extend(["\"", &text.replace('"', "\"\""), "\""]);
        (row, column) = (own_row, own_column);
        if csv.len() as u64 > MOST_BYTES {
            return Err(errors::workbook_too_large());
        }
    }
    Ok(csv)
}

pub fn each_sheet(
    name: &str,
    mut archive: zip::ZipArchive<impl Read + Seek>,
    visit: &mut dyn FnMut(&str, Result<String>) -> Result<()>,
) -> Result<()> {
    let mut workbook =
        match check_size(&mut archive).and_then(|()| Xlsx::new(archive.into_inner()).map_err(unreadable)) {
            Ok(workbook) => workbook,
            Err(problem) => return visit(name, Err(problem)),
        };
    for sheet in workbook.sheet_names() {
        let name = format!("{name}/{sheet}.csv");
        match as_csv(&mut workbook, &sheet) {
            Ok(csv) if csv.is_empty() => {}
            csv => visit(&name, csv)?,
        }
    }
    Ok(())
}
