//! TeX draws `é` as two glyphs, one over the other.

use super::glyphs::Glyph;

/// Makes each accent a combining mark of the glyph that it stands on.
pub fn attached(glyphs: Vec<Glyph>) -> Vec<Glyph> {
    let mut attached: Vec<Glyph> = Vec::with_capacity(glyphs.len());
    let mut glyphs = glyphs.into_iter().peekable();
    while let Some(glyph) = glyphs.next() {
        let Some(mark) = combining(&glyph.text) else {
            attached.push(glyph);
            continue;
        };
        if let Some(next) = glyphs.peek_mut().filter(|next| stands_on(&glyph, next)) {
            next.follows_space |= glyph.follows_space;
            add(next, mark);
        } else if let Some(last) = attached.last_mut().filter(|last| stands_on(&glyph, last)) {
            add(last, mark);
        } else {
            attached.push(glyph);
        }
    }
    attached
}

fn stands_on(accent: &Glyph, base: &Glyph) -> bool {
    // The stroke that makes ≠ of = has no width, and is drawn from where its base begins.
    let nudge = if accent.text == "\u{338}" { accent.size / 4.0 } else { 0.0 };
    let middle = accent.x + accent.width / 2.0 + nudge;
    let margin = base.width / 20.0;
    (base.x + margin..base.right() - margin).contains(&middle) && (accent.y - base.y).abs() < base.size * 0.7
}

fn add(base: &mut Glyph, mark: char) {
    base.text = base.text.replace('ı', "i").replace('ȷ', "j");
    base.text.push(mark);
}

fn combining(text: &str) -> Option<char> {
    Some(match text.parse().ok()? {
        '`' | 'ˋ' => '\u{300}',
        '´' | 'ˊ' => '\u{301}',
        'ˆ' | '^' => '\u{302}',
        '˜' | '~' => '\u{303}',
        '¯' | 'ˉ' => '\u{304}',
        '˘' => '\u{306}',
        '˙' => '\u{307}',
        '¨' => '\u{308}',
        '˚' => '\u{30a}',
        '˝' => '\u{30b}',
        'ˇ' => '\u{30c}',
        '¸' => '\u{327}',
        '˛' => '\u{328}',
        mark @ ('\u{300}'..='\u{36f}' | '\u{20d7}') => mark,
        _ => return None,
    })
}
