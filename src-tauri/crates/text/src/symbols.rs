//! Characters that documents use for their looks, turned into the ones that people type and search for.

use unicode_normalization::UnicodeNormalization;

/// What stands on both sides of text that is struck out.
pub const STRUCK: &str = "~~";

/// The Symbol font from code 0x20 on.
const SYMBOL_LOW: &str =
    " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
/// The Symbol font from code 0xA0 on.
const SYMBOL_HIGH: &str =
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭";

/// Whether Office uses this private character for a glyph of Symbol or Wingdings.
pub fn is_font_specific(c: char) -> bool {
    matches!(c, '\u{f020}'..='\u{f0ff}')
}

/// Spells out ligatures, mathematical italics and the like, and gives symbol fonts' glyphs their meaning.
pub fn plain(text: &str, font: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}' => {}
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' => plain.push(' '),
            '\u{2010}' | '\u{2011}' => plain.push('-'),
            // Double-struck letters are left alone: 𝔼 is not E.
            'ℎ'
            | 'ĳ'
            | '\u{2f00}'..='\u{2fdf}'
            | '\u{fb00}'..='\u{fdff}'
            | '\u{fe70}'..='\u{fefc}'
            | '\u{1d400}'..='\u{1d49b}'
            | '\u{1d5a0}'..='\u{1d7d7}' => plain.extend(c.nfkc()),
            _ if is_font_specific(c) => plain.push(in_font(c as usize & 0xff, font)),
            _ => plain.push(c),
        }
    }
    plain
}

fn in_font(code: usize, font: &str) -> char {
    let known = match (font.contains("Symbol"), code) {
        (_, 0x20) => Some(' '),
        (true, 0x20..0xa0) => SYMBOL_LOW.chars().nth(code - 0x20),
        (true, 0xa0..) => SYMBOL_HIGH.chars().nth(code - 0xa0),
        (false, 0xdf | 0xe7) => Some('←'),
        (false, 0xe0 | 0xe8) => Some('→'),
        (false, 0xf0) => Some('⇒'),
        (false, 0xf3) => Some('⇔'),
        (false, 0xfb) => Some('✗'),
        (false, 0xfc) => Some('✓'),
        _ => None,
    };
    known.unwrap_or('•')
}

/// Marks each line as struck out. Markdown wants the marks close to the words, so spaces stay outside them.
pub fn struck(text: &str) -> String {
    let line = |line: &str| match line.trim() {
        "" => line.to_owned(),
        words => line.replacen(words, &format!("{STRUCK}{words}{STRUCK}"), 1),
    };
    text.split_inclusive('\n').map(line).collect()
}

/// A superscript (`^`) or subscript (`_`) as LaTeX writes it.
pub fn script(sign: char, text: &str) -> String {
    match text.chars().count() {
        0 => String::new(),
        1 => format!("{sign}{text}"),
        _ => format!("{sign}{{{text}}}"),
    }
}

/// As [`script`], but what is raised only by the custom of prose stays plain: `2nd`, `Java™`, `f′`.
pub fn script_in_prose(sign: char, text: &str) -> String {
    let customary = matches!(text, "st" | "nd" | "rd" | "th") || text.chars().all(|c| "′″'’®™©°,. ".contains(c));
    if customary { text.to_owned() } else { script(sign, text) }
}
