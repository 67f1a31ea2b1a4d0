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
fn utf8_and_marked_utf16_give_the_same_text() {
    for text in [NORWEGIAN, RUSSIAN, JAPANESE, CHINESE, KOREAN, "一二三四五六七八九十\n", "ok 🙂\n", "x\n"]
    {
        let marked = format!("\u{feff}{text}");
        for bytes in [text.into(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into()] {
            assert_eq!(read(Plain, &bytes), text, "{bytes:?}");
        }
    }
}

#[test]
fn utf32_and_unmarked_utf16_are_listed_as_binary() {
    for text in [NORWEGIAN, RUSSIAN, JAPANESE, CHINESE, KOREAN] {
        let marked = format!("\u{feff}{text}");
        let unmarked = [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes), utf32(text, u32::to_le_bytes)];
        for bytes in unmarked.into_iter().chain([utf32(&marked, u32::to_le_bytes), utf32(&marked, u32::to_be_bytes)]) {
            assert_eq!(refused(Plain, bytes), Unsendable::Binary, "{text}");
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
        (POLISH, WINDOWS_1250),
        (RUSSIAN, WINDOWS_1251),
        (RUSSIAN, KOI8_R),
        (JAPANESE, SHIFT_JIS),
        (JAPANESE, EUC_JP),
        (CHINESE, GBK),
        ("// 請在截止日期之前繳交作業。\n", BIG5),
        (KOREAN, EUC_KR),
    ] {
        assert_eq!(read(Plain, saved(text, encoding)), text, "{}", encoding.name());
    }
}

#[test]
fn one_western_letter_or_sign_is_mostly_enough() {
    for line in ["// Bjørn", "blå", "Größe", "è vero", "¿Qué?", "20 °C", "5 €", "it’s", "“a” – b"] {
        let text = format!("int x;\n{line}\n");
        assert_eq!(read(Plain, saved(&text, WINDOWS_1252)), text);
    }
}

#[test]
fn files_that_mix_encodings_are_listed_as_binary() {
    let by_two_editors = [NORWEGIAN.repeat(5).into_bytes(), saved(NORWEGIAN, WINDOWS_1252)].concat();
    let wrongly_marked = [b"\xef\xbb\xbf", &saved(NORWEGIAN, WINDOWS_1252)[..]].concat();
    let by_powershell = [b"# Labs\n", &utf16("på.log\r\n", u16::to_le_bytes)[..]].concat();
    let cut_in_a_letter = "提出してください".as_bytes()[..23].to_vec();
    for bytes in [by_two_editors, wrongly_marked, by_powershell, cut_in_a_letter] {
        assert_eq!(refused(Plain, &bytes), Unsendable::Binary, "{bytes:?}");
    }
}

#[test]
fn legacy_letters_that_happen_to_be_utf8_stay_legacy() {
    let text = "schön\nist groß“\n";
    assert_eq!(read(Plain, saved(text, WINDOWS_1252)), text);
}

#[test]
fn stray_byte_order_marks_go_unless_a_program_quotes_one() {
    assert_eq!(read(Plain, "\u{feff}\u{feff}a\n\u{feff}b\n"), "a\nb\n");
    assert_eq!(read(Plain, "<pre>\u{feff}id,name\n"), "<pre>id,name\n");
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
