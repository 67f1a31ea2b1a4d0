//! Files in, text out.
#![cfg(test)]

mod encodings;
mod named_secrets;
mod notebooks;
mod pdf_strikes;
mod pdf_tables;
mod pdfs;
mod properties;
mod samples;
mod secrets;
mod slides;
mod word;
mod workbooks;

use lectern_text::file_text;
use lectern_types::{Format, Unsendable};

const FORMATS: [Format; 6] =
    [Format::Plain, Format::Notebook, Format::Pdf, Format::Word, Format::Slides, Format::Workbook];

#[track_caller]
fn read(format: Format, bytes: impl AsRef<[u8]>) -> String {
    file_text(format, bytes.as_ref()).unwrap()
}

#[track_caller]
fn refused(format: Format, bytes: impl AsRef<[u8]>) -> Unsendable {
    file_text(format, bytes.as_ref()).unwrap_err()
}

#[test]
fn an_lfs_pointer_is_known_under_any_name() {
    let pointer = "version https://git-lfs.github.com/spec/v1\r\noid sha256:ab\r\nsize 9\r\n";
    assert_eq!(FORMATS.map(|format| refused(format, pointer)), [Unsendable::LfsPointer; 6]);
}

#[test]
fn a_web_page_saved_under_a_documents_name_is_broken() {
    for &format in &FORMATS[1..] {
        assert_eq!([refused(format, "<html>Please log in</html>"), refused(format, "")], [Unsendable::Broken; 2]);
    }
}
