/// A number with its thousands set apart: `12,400`.
pub fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A number and a noun whose plural ends in s: `1 file`, `1,200 files`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The first few of some files' names: `a, b, c and 9 other files`.
pub fn some_files(names: impl ExactSizeIterator<Item = String>) -> String {
    const NAMED: usize = 5;
    let more = names.len().saturating_sub(NAMED);
    let named = names.take(NAMED).collect::<Vec<_>>().join(", ");
    if more == 0 { named } else { format!("{named} and {}", counted(more, "other file")) }
}

/// With each run of spaces and line breaks turned into one space, and without control codes and direction overrides.
pub fn one_line(text: &str) -> String {
    let is_code = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_whitespace() && !line.is_empty() && !line.ends_with(' ') {
            line.push(' ');
        } else if !c.is_whitespace() && !is_code(c) {
            line.push(c);
        }
    }
    line.truncate(line.trim_end().len());
    line
}

/// The first so many characters of a text, with an ellipsis if there were more.
pub fn clipped(text: &str, characters: usize) -> String {
    let cut = text.char_indices().nth(characters);
    cut.map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", text[..end].trim_end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_read_as_prose() {
        assert_eq!(counted(0, "file"), "0 files");
        assert_eq!(counted(1, "file"), "1 file");
        assert_eq!(counted(1_002_030, "token"), "1,002,030 tokens");
    }

    #[test]
    fn one_line_keeps_single_spaces_and_no_codes() {
        assert_eq!(one_line(" \u{7} Lab\u{202e}4 \u{1b}\r\n\u{a0}is\tdue \u{0} "), "Lab4 is due");
        assert_eq!(one_line("\n\u{7}"), "");
    }
}
