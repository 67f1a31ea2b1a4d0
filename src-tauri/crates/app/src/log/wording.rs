//! How much of an error's own words the log may hold.

use std::fmt;

use lectern_git::without_credentials;
use lectern_types::{Code, Error};

/// In characters.
const LONGEST: usize = 240;
const MOST_FRAMES: usize = 8;

/// An error as the log has it: its code and, if the fault is the machine's, what the system said.
pub struct Cause<'a>(pub &'a Error);

impl fmt::Display for Cause<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Error { code, message, .. } = self.0;
        f.write_str(serde_json::json!(code).as_str().unwrap_or_default())?;
        // Any other may repeat what was typed, or what a server made of it.
        if matches!(code, Code::Storage | Code::DataTooNew | Code::DataDamaged | Code::Network | Code::Certificate) {
            write!(f, " cause={:?}", unquoted(message))?;
        }
        Ok(())
    }
}

/// The first line, up to where it begins to quote something, and with no credential in it.
pub(super) fn unquoted(text: &str) -> String {
    let opens_a_quote = |&(at, letter): &(usize, char)| match letter {
        '\'' => !text[..at].ends_with(char::is_alphanumeric),
        _ => letter.is_control() || "\"`“‘{[".contains(letter),
    };
    let end = text.char_indices().find(opens_a_quote).map_or(text.len(), |(at, _)| at);
    let words = text[..end].split_whitespace().take(LONGEST).map(|word| match word.contains("://") {
        true => without_credentials(word),
        false => word.to_owned(),
    });
    lectern_text::masked(words.collect::<Vec<_>>().join(" ")).chars().take(LONGEST).collect()
}

/// The `file:line:column` of each frame of a script's stack. Some engines put the message above them.
pub(super) fn frames(stack: &str) -> String {
    let places = stack.lines().filter_map(|line| Some(line.rsplit_once("/assets/")?.1.trim_end_matches(')')));
    let is_place = |place: &&str| place.len() < LONGEST && place.contains(".js:") && !place.contains(' ');
    places.filter(is_place).take(MOST_FRAMES).collect::<Vec<_>>().join(" < ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn logged(code: Code, message: &str) -> String {
        Cause(&Error::new(code, message)).to_string()
    }

    #[test]
    fn only_a_fault_of_the_machine_keeps_its_words() {
        assert_eq!(logged(Code::ModelFailed, "The server said: cannot answer my question"), "model-failed");
        assert_eq!(logged(Code::Storage, "The disk's full."), r#"storage cause="The disk's full.""#);
    }

    #[test]
    fn quotations_further_lines_and_logins_are_left_out() {
        assert_eq!(unquoted(r#"invalid type: string "my answer", expected u32"#), "invalid type: string");
        assert_eq!(unquoted("Unexpected token 'my answer'"), "Unexpected token");
        assert_eq!(unquoted("Failed.\nremote: my answer"), "Failed.");
        assert_eq!(unquoted("No https://me:hunter2@example.org/labs?key=1 here"), "No https://example.org/labs here");
    }

    #[test]
    fn a_stack_keeps_its_places_alone() {
        let webkit =
            "draw@tauri://localhost/assets/index-a1.js:9:120\nmap@[native code]\n@tauri://localhost/assets/b.js:1:2";
        assert_eq!(frames(webkit), "index-a1.js:9:120 < b.js:1:2");
        let chromium = "Error: my answer\n    at draw (http://tauri.localhost/assets/index-a1.js:9:120)";
        assert_eq!(frames(chromium), "index-a1.js:9:120");
    }
}
