//! How much is taken from a file or a pipe that the student names. A device or a pipe may never end.

use std::io::Read;

use lectern_prompt::Rules;
use lectern_prompt::mention::LONGEST_MESSAGE;
use lectern_types::{Code, Error, Result, grouped};

const MB: usize = 1_000_000;
/// Parsed, a value takes up to 400 bytes, and two bytes of a file can spell one.
const MOST_JSON_VALUES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Message,
    History,
    Rules,
    /// A token or an API key.
    Secret,
    Ledger,
    Canvas,
    Syllabus,
    /// A model's, from another chat.
    Answer,
}

impl Input {
    fn name(self) -> &'static str {
        match self {
            Self::Message => "message",
            Self::History => "history",
            Self::Rules => "file of rules",
            Self::Secret => "token or key",
            Self::Ledger => "ledger",
            Self::Canvas => "canvas file",
            Self::Syllabus => "syllabus",
            Self::Answer => "answer",
        }
    }

    fn most_bytes(self) -> usize {
        match self {
            Self::Message => LONGEST_MESSAGE,
            Self::Rules => Rules::MOST_BYTES,
            Self::Secret | Self::Answer => MB,
            Self::History | Self::Ledger | Self::Canvas | Self::Syllabus => 64 * MB,
        }
    }

    /// All of it, unless it is over the limit. Then no more of it is read than shows that.
    pub fn read(self, source: impl Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        source.take(self.most_bytes() as u64 + 1).read_to_end(&mut bytes).map_err(|cause| self.unreadable(cause))?;
        match bytes.len() > self.most_bytes() {
            true => Err(self.too_large(&format!("{} MB", self.most_bytes() / MB))),
            false => Ok(bytes),
        }
    }

    /// The same, of UTF-8.
    pub fn read_text(self, source: impl Read) -> Result<String> {
        String::from_utf8(self.read(source)?).map_err(|_| self.unreadable("it is not UTF-8"))
    }

    /// Refuses JSON that would take far more memory than its size suggests. It need not be valid.
    pub(crate) fn check_json(self, text: &str) -> Result<()> {
        match json_values(text) > MOST_JSON_VALUES {
            true => Err(self.too_large(&format!("{} JSON values", grouped(MOST_JSON_VALUES)))),
            false => Ok(()),
        }
    }

    fn unreadable(self, cause: impl std::fmt::Display) -> Error {
        Error::invalid(format!("Could not read the {}: {cause}.", self.name()))
    }

    fn too_large(self, limit: &str) -> Error {
        let (code, hint) = match self {
            Self::Message => (Code::MessageTooLong, "Save the long part as a file, add its folder, and mention it."),
            Self::History => (Code::TooLarge, "Leave out its oldest turns."),
            Self::Rules | Self::Secret | Self::Syllabus | Self::Answer => {
                (Code::TooLarge, "Nothing was changed. Check that it is the right file.")
            }
            Self::Ledger | Self::Canvas => (Code::TooLarge, "Nothing was changed. Split it, and import each part."),
        };
        Error::new(code, format!("The {} is over the limit of {limit}.", self.name())).hint(hint)
    }
}

/// Every value but the outermost follows a comma or is the first in its brackets.
fn json_values(text: &str) -> usize {
    let mut values = 1;
    let mut in_string = false;
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => _ = bytes.next(),
            b',' | b'[' | b'{' if !in_string => values += 1,
            _ => {}
        }
    }
    values
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    #[test]
    fn what_stands_in_a_string_is_no_value() {
        assert_eq!(json_values(r#"{"a,[": [1, "\",{\\", {"b": null}]}"#), 6);
    }

    #[test]
    fn the_limit_itself_is_within_it() {
        assert_eq!(Input::Rules.read(io::repeat(b'a').take(1_000_000)).unwrap().len(), 1_000_000);
        assert_eq!(Input::Rules.read(io::repeat(b'a').take(1_000_001)).unwrap_err().code, Code::TooLarge);
    }
}
