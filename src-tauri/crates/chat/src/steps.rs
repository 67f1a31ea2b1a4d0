//! Running a model's tool calls, and keeping them for the turn's next request.

use lectern_prompt::{Layout, Prompt, Request, count, cut_to, step_tokens};
use lectern_types::{
    Code, Error, FileStatus, Manifest, ManifestFile, Message, Notice, NoticeKind, Part, Result, ToolCall, ToolResult,
};

use crate::gather::note;
use crate::{Call, Document, Offer, Outcome};

/// How many calls of one reply are run.
const MOST_CALLS: usize = 12;
/// The most tokens of one result. The results of one reply may together take half of what the prompt can spare.
const LONGEST_RESULT: usize = 4000;

/// A turn's tool calls and their results so far.
#[derive(Clone, Debug, Default)]
pub struct Steps {
    pub(crate) messages: Vec<Message>,
    /// The files that the results show, and what the student should know of them.
    files: Vec<ManifestFile>,
    notices: Vec<Notice>,
}

impl Steps {
    /// Runs the calls of `reply`, in a prompt that has `call.tokens` to spare. Returns the parts that they add to the
    /// turn, and whether a tool ended it.
    pub fn run(&mut self, reply: Message, offers: &[Offer], call: Call) -> (Vec<Part>, bool) {
        let mut parts: Vec<_> =
            reply.provider_data.iter().map(|data| Part::ProviderData { data: data.clone() }).collect();
        let (calls, mut room) = (reply.tool_calls.clone(), call.tokens.saturating_sub(step_tokens(&reply)) / 2);
        let mut ended = false;
        self.messages.push(reply);
        for (at, asked) in calls.iter().enumerate() {
            let call = Call { tokens: (room / (calls.len() - at)).min(LONGEST_RESULT), ..call };
            let outcome = offer(offers, asked, at).and_then(|offer| (offer.run)(&call, &asked.arguments));
            let result = outcome.and_then(|outcome| {
                ended |= outcome.ends_turn;
                let text = self.write(&outcome, call.tokens)?;
                Ok(ToolResult { text, ..outcome.into() })
            });
            let result = result.unwrap_or_else(|error| {
                let result = failure(format!("Could not use {}", asked.name), &error);
                ToolResult { text: cut_to(&result.text, call.tokens), ..result }
            });
            let message = Message::result(asked, result.text.clone());
            room = room.saturating_sub(step_tokens(&message));
            self.messages.push(message);
            parts.extend([Part::ToolCall { call: asked.clone() }, Part::ToolResult { result }]);
        }
        // Even beside a failure: asked again, a model would speak under its open question, or repeat it.
        (parts, ended)
    }

    /// For when the messages before the steps have changed. Returns whether that cost them any provider data.
    pub fn follow_an_edit(&mut self) -> bool {
        let before = self.messages.clone();
        for message in &mut self.messages {
            message.provider_data = message.provider_data.take().and_then(|data| data.after_edit());
        }
        before != self.messages
    }

    pub(crate) fn account(&self, manifest: &mut Manifest) {
        manifest.usage.files += self.files.iter().filter(|file| file.status != FileStatus::Omitted).count();
        manifest.files.extend_from_slice(&self.files);
        self.notices.iter().for_each(|notice| note(&mut manifest.notices, notice.kind, notice.text.clone()));
    }

    fn write(&mut self, outcome: &Outcome, tokens: usize) -> Result<String> {
        let mut text = cut_to(&outcome.text, tokens);
        let mut cut = text != outcome.text;
        if let Some(document) = &outcome.document {
            if !text.is_empty() {
                text = format!("{}\n\n", text.trim_end());
            }
            let Prompt { messages, manifest, .. } = block(document, tokens.saturating_sub(count(&text)))?;
            text.extend(messages.into_iter().map(|message| message.text));
            cut |= manifest.notices.iter().any(|notice| notice.kind == NoticeKind::Cut);
            self.notices.extend(manifest.notices.into_iter().filter(|notice| notice.kind == NoticeKind::Masked));
            self.files.extend(manifest.files);
        }
        if cut {
            let told = format!("{}: the result was cut to fit the budget.", outcome.label);
            note(&mut self.notices, NoticeKind::Shortened, told);
        }
        Ok(text)
    }
}

fn offer<'a>(offers: &'a [Offer], asked: &ToolCall, place: usize) -> Result<&'a Offer> {
    if place >= MOST_CALLS {
        return Err(Error::new(Code::InvalidInput, format!("Only {MOST_CALLS} calls are run at a time.")));
    }
    offers.iter().find(|offer| offer.tool.name == asked.name).ok_or_else(|| {
        let names: Vec<_> = offers.iter().map(|offer| offer.tool.name.as_str()).collect();
        let hint =
            if names.is_empty() { "Answer without tools.".to_owned() } else { format!("Use {}.", names.join(" or ")) };
        Error::new(Code::NotFound, format!("There is no tool called {}.", asked.name)).hint(hint)
    })
}

/// A prompt of nothing but the document.
fn block(document: &Document, tokens: usize) -> Result<Prompt> {
    let (candidate, text) = document.candidate();
    let request = Request {
        instructions: "",
        sections: &[],
        tools: &[],
        history: &[],
        candidates: &[candidate],
        notices: &[],
        message: "",
        steps: &[],
        budget: Some(tokens),
        layout: Layout::Text,
    };
    lectern_prompt::build(&request, &|_| Ok(text.clone()), &|| Ok(Vec::new()))
}

pub(crate) fn failure(label: String, error: &Error) -> ToolResult {
    let text = format!("Error: {error} {}", error.hint).trim_end().to_owned();
    ToolResult { label, text, failed: true, ..ToolResult::default() }
}

impl From<Outcome> for ToolResult {
    fn from(Outcome { label, text, card, recap, .. }: Outcome) -> Self {
        Self { label, text, failed: false, card, recap }
    }
}

#[cfg(test)]
mod tests {
    use lectern_types::{ProviderData, TurnId};
    use serde_json::json;

    use super::*;

    fn reply(calls: usize, is_bound: bool) -> Message {
        let call = |id: usize| ToolCall { id: id.to_string(), name: "echo".to_owned(), arguments: json!({}) };
        let data = ProviderData { source: "model".to_owned(), items: vec![json!("sealed")], is_bound };
        Message::calling("", (0..calls).map(call).collect(), Some(data))
    }

    fn run(steps: &mut Steps, reply: Message, tokens: usize) -> Vec<Part> {
        let long = |_: &Call, _: serde_json::Value| Ok(Outcome { text: "word\n".repeat(9000), ..Outcome::default() });
        let call = Call { turn: TurnId::random(), chat: None, tokens, files: &[] };
        steps.run(reply, &[Offer::new("echo", "", json!({}), long)], call).0
    }

    #[test]
    fn every_call_gets_a_result_and_together_they_leave_room() {
        let mut steps = Steps::default();
        let parts = run(&mut steps, reply(20, false), 3000);
        let failed = parts.iter().filter(|part| matches!(part, Part::ToolResult { result } if result.failed));
        assert_eq!((steps.messages.len(), failed.count()), (21, 20 - MOST_CALLS));
        assert!(steps.messages.iter().map(step_tokens).sum::<usize>() < 1600);
    }

    #[test]
    fn an_edit_drops_only_the_provider_data_that_is_bound_to_what_changed() {
        let mut steps = Steps::default();
        assert!(matches!(run(&mut steps, reply(1, true), 500)[0], Part::ProviderData { .. }));
        run(&mut steps, reply(1, false), 500);
        assert!(steps.follow_an_edit() && !steps.follow_an_edit());
        assert_eq!([0, 2].map(|at| steps.messages[at].provider_data.is_some()), [false, true]);
    }
}
