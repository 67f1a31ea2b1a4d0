//! An Excel or OpenDocument workbook, sheet by sheet.

mod sheet;
mod values;

use std::io::Cursor;

use calamine::{
    Data, Ods, OdsError, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, XlsOptions, Xlsx, XlsxError,
};
use lectern_types::{Division, Unsendable, one_line};

use self::sheet::Sheet;
use super::package::OLE_SIGNATURE;
use crate::parts::{numbered, printable};

/// In bytes of text. A sheet that has more is a data set, whose beginning shows what it holds.
const LARGEST_SHEET: usize = 100_000;
const LARGEST_WORKBOOK: usize = 500_000;
/// An `.xls` file is held in memory whole, with its empty cells.
const MOST_XLS_CELLS: usize = 17_000_000;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

pub fn text(bytes: &[u8]) -> Result<String, Unsendable> {
    let mut workbook = open(bytes)?;
    let mut listed = workbook.sheets_metadata().to_vec();
    listed.retain(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let mut room = LARGEST_WORKBOOK;
    let mut is_read = false;
    let mut parts = Vec::new();
    for calamine::Sheet { name, .. } in listed {
        let body = read(&mut workbook, &name, room.min(LARGEST_SHEET)).map(Sheet::written);
        is_read |= body.is_some();
        let body = body.unwrap_or_else(|| "[This sheet could not be read]".to_owned());
        room = room.saturating_sub(body.len());
        parts.push((Some(one_line(&printable(&name))), body));
    }
    if is_read { Ok(numbered(Division::Sheet, parts)) } else { Err(Unsendable::Broken) }
}

/// By its content, since people rename these files freely.
fn open(bytes: &[u8]) -> Result<Workbook<'_>, Unsendable> {
    match Xlsx::new(Cursor::new(bytes)) {
        Ok(workbook) if !workbook.sheets_metadata().is_empty() => return Ok(Sheets::Xlsx(workbook)),
        Err(XlsxError::Password) => return Err(Unsendable::Encrypted),
        _ => {}
    }
    if bytes.starts_with(OLE_SIGNATURE) {
        let mut options = XlsOptions::default();
        options.max_cells = MOST_XLS_CELLS;
        return Xls::new_with_options(Cursor::new(bytes), options).map(Sheets::Xls).map_err(|error| match error {
            XlsError::Password => Unsendable::Encrypted,
            XlsError::CellLimitExceeded { .. } => Unsendable::TooDemanding,
            _ => Unsendable::Broken,
        });
    }
    Ods::new(Cursor::new(bytes)).map(Sheets::Ods).map_err(|error| match error {
        OdsError::Password => Unsendable::Encrypted,
        OdsError::CellLimitExceeded { .. } => Unsendable::TooDemanding,
        _ => Unsendable::Broken,
    })
}

/// As many of a sheet's rows as have room in some bytes.
fn read(workbook: &mut Workbook<'_>, name: &str, room: usize) -> Option<Sheet> {
    let mut sheet = Sheet::new(room);
    if let Sheets::Xlsx(workbook) = workbook {
        // Cell by cell, so that neither a long sheet nor a stray cell in its far corner costs anything.
        let mut cells = workbook.worksheet_cells_reader(name).ok()?;
        while !sheet.is_full()
            && let Some((cell, style)) = cells.next_cell_with_style_id().ok()?
        {
            sheet.add(
                cell.get_position(),
                values::shown(&Data::from(cell.get_value().clone()), cells.styles().get(style)),
            );
        }
    } else {
        let range = workbook.worksheet_range(name).ok()?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            if sheet.is_full() {
                break;
            }
            sheet.add((top + row as u32, left + column as u32), values::shown(value, None));
        }
    }
    Some(sheet)
}
