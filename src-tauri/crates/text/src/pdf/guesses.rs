//! Fonts that do not say what their glyphs mean, as TeX's bitmap fonts do not, or that say it wrongly.

use std::collections::HashMap;

use hayro_interpret::hayro_syntax::object::{Array, Dict, Object};
use hayro_interpret::hayro_syntax::page::Page;

use super::glyphs::{EM, Glyph, UNKNOWN};

/// The codes that glyphs had in TeX, where a converter has renumbered them and kept the old number as their name.
///
/// `hayro` does not say which font a glyph is from, so it is known by its new code and its width.
#[derive(Default)]
pub struct OldCodes {
    /// A table for each font, the one that last had a glyph first.
    fonts: Vec<HashMap<(u32, i32), u32>>,
}

impl OldCodes {
    pub fn of(page: &Page<'_>) -> Self {
        let fonts = &page.resources().fonts;
        let mut names: Vec<_> = fonts.keys().collect();
        names.sort_by(|a, b| a.as_str().cmp(b.as_str()));
        Self { fonts: names.into_iter().filter_map(|name| Self::table(&fonts.get(name)?)).collect() }
    }

    fn table(font: &Dict<'_>) -> Option<HashMap<(u32, i32), u32>> {
        let mut table = HashMap::new();
        let scale = font.get::<Array<'_>>(b"FontMatrix").and_then(|matrix| matrix.iter::<f64>().next());
        let widths: Vec<f64> = font.get::<Array<'_>>(b"Widths")?.iter().collect();
        let first = font.get::<u32>(b"FirstChar")?;
        let mut code = 0;
        for entry in font.get::<Dict<'_>>(b"Encoding")?.get::<Array<'_>>(b"Differences")?.iter() {
            match entry {
                Object::Number(number) => code = number.as_f64() as u32,
                Object::Name(name) => {
                    let old = name.as_str().trim_start_matches(['a', 'c', 'C']).parse().ok().filter(|&old| old < 256);
                    let width = code.checked_sub(first).and_then(|at| widths.get(at as usize));
                    if let (Some(old), Some(width)) = (old, width) {
                        table.insert((code, (width * scale.map_or(1.0, |scale| scale * EM)).round() as i32), old);
                    }
                    code = code.checked_add(1)?;
                }
                _ => {}
            }
        }
        Some(table)
    }

    /// Reads a code in OT1 or T1, which agree on ASCII letters and keep their ligatures in different places.
    pub fn guess(&mut self, code: u32, width: f64) -> String {
        const LIGATURES: [&str; 5] = ["ff", "fi", "fl", "ffi", "ffl"];
        let key = (code, width.round() as i32);
        let code = self.fonts.iter().position(|font| font.contains_key(&key)).map_or(code, |font| {
            self.fonts[..=font].rotate_right(1);
            self.fonts[0][&key]
        });
        match (code, char::from_u32(code)) {
            (0, _) => "−".into(),
            (11..=15, _) => LIGATURES[code as usize - 11].into(),
            (27..=31, _) => LIGATURES[code as usize - 27].into(),
            (16, _) => "“".into(),
            (17, _) => "”".into(),
            (21 | 22, _) => "–".into(),
            (136, _) => "•".into(),
            (255, _) => "ß".into(),
            (32..127 | 192..255, Some(c)) => c.into(),
            _ => UNKNOWN.into(),
        }
    }
}

pub fn is_maths_letter(c: char) -> bool {
    matches!(c, '\u{1d400}'..='\u{1d7ff}')
}

/// Office gives each letter of a formula twice, and often the wrong one. The glyph's number in Cambria Math is right.
pub fn cambria_math_letter(stated: &str, number: u32) -> Option<char> {
    /// The first glyph of a run of letters, its letter, and the length of the run.
    const ALPHABETS: [(u32, char, u32); 5] =
        [(1827, 'A', 26), (1853, 'a', 26), (2009, 'α', 25), (2157, 'A', 26), (2183, 'a', 26)];
    let [letter, again] = stated.chars().collect::<Vec<_>>()[..] else { return None };
    let alphabet = ALPHABETS.iter().find(|(first, _, length)| (*first..first + length).contains(&number));
    let by_number = alphabet.and_then(|&(first, start, _)| char::from_u32(u32::from(start) + number - first));
    (letter == again && is_maths_letter(letter)).then(|| by_number.unwrap_or(letter))
}

/// Where a converter has kept no trace of the old codes, guesses spell no words: few of them are small letters.
pub fn drop_bad_guesses(glyphs: &mut [Glyph]) {
    let guesses = || glyphs.iter().filter(|glyph| glyph.is_guessed);
    let likely = guesses().filter(|glyph| glyph.text.starts_with(|c| matches!(c, 'a'..='z' | '0'..='9' | '.'))).count();
    if guesses().count() >= 50 && likely * 100 < guesses().count() * 45 {
        glyphs.iter_mut().filter(|glyph| glyph.is_guessed).for_each(|glyph| glyph.text = UNKNOWN.into());
    }
}
