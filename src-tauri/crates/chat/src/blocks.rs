//! The fenced `lectern` blocks in which a model without tools writes for the app.

use lectern_types::{Part, ToolResult};

use crate::steps::failure;
use crate::{Call, Reader, add_steps};

const LANGUAGE: &str = "lectern";

/// An answer as its text and its blocks. While it is `growing`, a last line that may yet open a block is held back.
pub fn parts_of(answer: &str, growing: bool) -> Vec<Part> {
    let (mut parts, mut held) = (Vec::new(), String::new());
    // The marks of the fence that is open, and whether it is a block's. Ordinary code may show a block as an example.
    let mut open: Option<(&str, bool)> = None;
    for line in answer.split_inclusive('\n') {
        let (marks, info) = fence(line);
        let unfinished = growing && !line.ends_with('\n');
        match open {
            None if unfinished && LANGUAGE.starts_with(&info) && (!marks.is_empty() || info.is_empty()) => {}
            None if marks.len() >= 3 && info == LANGUAGE => {
                parts.push(Part::Text { text: std::mem::take(&mut held) });
                open = Some((marks, true));
            }
            None => {
                open = (marks.len() >= 3 && !info.contains('`')).then_some((marks, false));
                held += line;
            }
            Some((opening, is_block)) if marks.starts_with(opening) && info.is_empty() => {
                match is_block {
                    true => parts.push(Part::Block { json: std::mem::take(&mut held) }),
                    false => held += line,
                }
                open = None;
            }
            Some(_) => held += line,
        }
    }
    parts.push(if matches!(open, Some((_, true))) { Part::Block { json: held } } else { Part::Text { text: held } });
    parts.retain(|part| !matches!(part, Part::Text { text } if text.trim().is_empty()));
    parts
}

/// The backticks or tildes that a line begins with, and the rest of it in lower case.
fn fence(line: &str) -> (&str, String) {
    let line = line.trim();
    let rest = line.trim_start_matches(if line.starts_with('~') { '~' } else { '`' });
    (&line[..line.len() - rest.len()], rest.trim().to_lowercase())
}

/// A finished answer's parts, with what the reader made of each block after it.
pub fn read_blocks(answer: &str, reader: &Reader, call: &Call) -> Vec<Part> {
    let mut parts = Vec::new();
    for part in parts_of(answer, false) {
        let results: Vec<ToolResult> = match &part {
            Part::Block { json } => match reader(call, json) {
                Ok(outcomes) => outcomes.into_iter().map(Into::into).collect(),
                Err(error) => vec![failure("Could not use what the model wrote for Lectern".to_owned(), &error)],
            },
            _ => Vec::new(),
        };
        add_steps(&mut parts, [part]);
        parts.extend(results.into_iter().map(|result| Part::ToolResult { result }));
    }
    parts
}

/// An answer as later requests tell it. Tool calls are not sent again, but a model must know what the student saw.
pub(crate) fn recounted(parts: &[Part]) -> String {
    let told = parts.iter().filter_map(|part| match part {
        Part::Text { text } => Some(text.clone()).filter(|text| !text.trim().is_empty()),
        Part::Block { json } => Some(format!("```{LANGUAGE}\n{}\n```", json.trim_end())),
        Part::ToolResult { result } => {
            result.recap.clone().or_else(|| result.card.as_ref().map(|_| format!("[{}]", result.label)))
        }
        Part::ToolCall { .. } | Part::ProviderData { .. } => None,
    });
    told.collect::<Vec<_>>().join("\n\n")
}

#[cfg(test)]
mod tests {
    use lectern_types::{Code, Error, TurnId, answer_text};

    use super::*;
    use crate::Outcome;

    const ANSWER: &str = "Try this.\n```lectern\n{\"quiz\": 1}\n```\n`let` binds:\n```lean\nlet x\n```\n";

    #[test]
    fn a_block_is_taken_out_of_the_text() {
        let parts = parts_of(ANSWER, false);
        assert_eq!(parts[1], Part::Block { json: "{\"quiz\": 1}\n".to_owned() });
        assert_eq!(answer_text(&parts), "Try this.\n\n\n`let` binds:\n```lean\nlet x\n```\n");
    }

    #[test]
    fn no_part_of_a_block_shows_while_it_streams() {
        let whole = answer_text(&parts_of(ANSWER, false));
        let mut before = String::new();
        for end in 0..=ANSWER.len() {
            let shown = answer_text(&parts_of(&ANSWER[..end], true));
            assert!(whole.starts_with(&shown) && shown.starts_with(&before), "{shown:?} after {before:?}");
            before = shown;
        }
    }

    #[test]
    fn a_block_inside_other_code_is_only_an_example() {
        let answer = "````md\n```lectern\n{}\n```\n````";
        assert_eq!(parts_of(answer, false), [Part::Text { text: answer.to_owned() }]);
    }

    #[test]
    fn what_the_reader_makes_of_a_block_follows_it_and_the_model_is_reminded() {
        let reader: Reader = Box::new(|_, json| match json.trim() {
            "1" => Ok(vec![Outcome { recap: Some("[Asked]".to_owned()), ..Outcome::default() }]),
            _ => Err(Error::new(Code::InvalidInput, "Not a quiz.")),
        });
        let call = Call { turn: TurnId::random(), chat: None, tokens: 0, files: &[] };
        let parts = read_blocks("```lectern\n1\n```\n```lectern\n{", &reader, &call);
        assert!(
            matches!(&parts[3], Part::ToolResult { result } if result.failed && result.text == "Error: Not a quiz.")
        );
        assert_eq!(recounted(&parts), "```lectern\n1\n```\n\n[Asked]\n\n```lectern\n{\n```");
    }
}
