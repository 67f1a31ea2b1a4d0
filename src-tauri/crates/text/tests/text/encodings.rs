use encoding_rs::*;
use lectern_types::Format::Plain;
use lectern_types::Unsendable;

use crate::{read, refused};

const NORWEGIAN: &str = "Løsningen må være ferdig før påske.\nØv på å gå gjennom den.\n";
const RUSSIAN: &str = "Решение нужно сдать до пятницы.\nЕё проверит преподаватель.\n";
const POLISH: &str = "Rozwiązanie należy przesłać do piątku.\nPóźniej będzie za późno.\n";
const JAPANESE: &str = "// 締め切りまでに課題を提出してください。\n";
const CHINESE: &str = "// 请在截止日期之前提交作业。\n";
const KOREAN: &str = "// 마감일 전에 과제를 제출하세요.\n";

fn saved(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let (bytes, _, lost) = encoding.encode(text);
    assert!(!lost);
    bytes.into_owned()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn utf32(text: &str, unit: fn(u32) -> [u8; 4]) -> Vec<u8> {
    text.chars().map(u32::from).flat_map(unit).collect()
}

#[test]
fn every_unicode_form_gives_the_same_text_with_or_without_a_mark() {
    for text in [NORWEGIAN, RUSSIAN, JAPANESE, CHINESE, KOREAN, "一二三四五六七八九十\n", "ok 🙂\n", "x\n"]
    {
        for file in [text.to_owned(), format!("\u{feff}{text}")] {
            let wide = [utf16(&file, u16::to_le_bytes), utf16(&file, u16::to_be_bytes)];
            let wider = [utf32(&file, u32::to_le_bytes), utf32(&file, u32::to_be_bytes)];
            for bytes in [file.into_bytes()].iter().chain(&wide).chain(&wider) {
                assert_eq!(read(Plain, bytes), text, "{bytes:?}");
            }
        }
    }
}

#[test]
fn every_kind_of_line_end_gives_the_same_text() {
    for end in ["\r\n", "\r", "\r\r\n"] {
        assert_eq!(read(Plain, NORWEGIAN.replace('\n', end)), NORWEGIAN);
    }
    assert_eq!(read(Plain, NORWEGIAN.trim_end()), NORWEGIAN);
    assert_eq!(read(Plain, format!("{NORWEGIAN}\x1a")), NORWEGIAN);
}

#[test]
fn legacy_encodings_are_recognised() {
    for (text, encoding) in [
        (NORWEGIAN, WINDOWS_1252),
        (NORWEGIAN, MACINTOSH),
        (POLISH, WINDOWS_1250),
        (RUSSIAN, WINDOWS_1251),
        (RUSSIAN, KOI8_R),
        (JAPANESE, SHIFT_JIS),
        (JAPANESE, EUC_JP),
        (JAPANESE, ISO_2022_JP),
        (CHINESE, GBK),
        ("// 請在截止日期之前繳交作業。\n", BIG5),
        (KOREAN, EUC_KR),
    ] {
        assert_eq!(read(Plain, saved(text, encoding)), text, "{}", encoding.name());
    }
}

#[test]
fn one_western_letter_or_sign_is_enough() {
    for line in ["// Bjørn", "blå", "naïve", "Größe", "è vero", "¿Qué?", "20 °C", "5 €", "it’s", "“a” – b", "2 m³"]
    {
        let text = format!("int x;\n{line}\n");
        assert_eq!(read(Plain, saved(&text, WINDOWS_1252)), text);
    }
}

#[test]
fn a_declared_encoding_settles_a_doubtful_file() {
    let text = "# -*- coding: cp1250 -*-\n# mleč\n";
    assert_eq!(read(Plain, saved(text, WINDOWS_1250)), text);
    let stale = "<meta charset=\"utf-8\">\nblå\n";
    assert_eq!(read(Plain, saved(stale, WINDOWS_1252)), stale);
}

#[test]
fn lines_saved_by_different_editors_are_each_read_their_own_way() {
    for (text, encoding) in [(NORWEGIAN, WINDOWS_1252), (POLISH, WINDOWS_1250), (RUSSIAN, WINDOWS_1251), (CHINESE, GBK)]
    {
        for (new, old) in [(1, 5), (5, 1)] {
            let bytes = [text.repeat(new).into_bytes(), saved(&text.repeat(old), encoding)].concat();
            assert_eq!(read(Plain, bytes), text.repeat(6), "{}", encoding.name());
        }
    }
}

#[test]
fn a_stray_byte_does_not_garble_its_line() {
    assert_eq!(read(Plain, ["på kaf".as_bytes(), b"\xe9\n"].concat()), "på kafé\n");
    assert_eq!(read(Plain, &"提出してください".as_bytes()[..23]), "提出してくださ\u{fffd}\n");
}

#[test]
fn legacy_letters_that_happen_to_be_utf8_stay_legacy() {
    let text = "schön\nist groß“\n";
    assert_eq!(read(Plain, saved(text, WINDOWS_1252)), text);
}

#[test]
fn lines_that_powershell_has_appended_are_read() {
    let bytes = [b"# Labs\n", &utf16("på.log\r\n\r\n*.tmp\r\n", u16::to_le_bytes)[..], b"done\n"].concat();
    assert_eq!(read(Plain, bytes), "# Labs\npå.log\n\n*.tmp\ndone\n");
}

#[test]
fn stray_byte_order_marks_go_unless_a_program_quotes_one() {
    assert_eq!(read(Plain, "\u{feff}\u{feff}a\n\u{feff}b\n"), "a\nb\n");
    assert_eq!(read(Plain, [b"\xef\xbb\xbf", &saved(NORWEGIAN, WINDOWS_1252)[..]].concat()), NORWEGIAN);
    assert_eq!(read(Plain, "strip('\u{feff}')\n"), "strip('\u{feff}')\n");
}

#[test]
fn an_empty_file_stays_empty() {
    assert_eq!([read(Plain, ""), read(Plain, "\u{feff}")], ["", ""]);
}

#[test]
fn binaries_are_not_taken_for_text() {
    let without_zeros: Vec<u8> = (1..=255).collect();
    let samples: Vec<u8> = (0..500_u16).flat_map(u16::to_le_bytes).collect();
    let late_zero = [&[b'a'; 9000][..], b"\0"].concat();
    let files = [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], b"%PDF-1.4\n", b"somewordsthenazero\n\0", &[0; 64]];
    for bytes in files.into_iter().chain([&without_zeros[..], &samples, &late_zero]) {
        assert_eq!(refused(Plain, bytes), Unsendable::Binary);
    }
}
