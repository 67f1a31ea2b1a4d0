use lectern_types::Format::Pdf;

use crate::pdfs::page;
use crate::read;
use crate::samples::{pdf_with, shown};

/// "May 3" lies from 93.1 to 120.4.
fn line() -> String {
    shown(72, 700, "Due May 3 May 5")
}

#[test]
fn a_rule_through_words_strikes_them_out() {
    for rule in ["93 702.6 27.5 .5 re f", "93 703 m 123 703 l S", "93 702 27.5 .4 re 93 703.5 27.5 .4 re f"] {
        assert_eq!(page(&(line() + rule)), "Due ~~May 3~~ May 5\n", "{rule}");
    }
}

#[test]
fn an_underline_an_overline_and_a_line_that_passes_by_strike_nothing() {
    for rule in ["93 698.5 27.5 .5 re f", "93 708 27.5 .5 re f", "20 703 m 400 703 l S", "93 697 27.5 12 re f"] {
        assert_eq!(page(&(line() + rule)), "Due May 3 May 5\n", "{rule}");
    }
}

#[test]
fn an_annotation_strikes_out_what_it_covers() {
    for area in ["/Rect [0 0 600 800] /QuadPoints [93 709 121 709 93 697 121 697]", "/Rect [93 697 121 709]"] {
        let file = pdf_with(&[&line()], &format!("/Annots [<< /Subtype /StrikeOut {area} >>]"), &[]);
        assert_eq!(read(Pdf, file), "[Page 1]\nDue ~~May 3~~ May 5\n");
    }
}
