//! Seeing one message through to its answer: the requests, the tools between them, the waits and the second tries.

use std::sync::Arc;

use lectern_chat::{
    Answer, Arrived, Call, Context, Offer, Prepared, Purpose, Reader, Steps, add_steps, parts_of, read_blocks, stream,
};
use lectern_llm::{Endpoint, Finish, Request};
use lectern_types::{
    Cancel, Code, Draft, Error, Message, Notice, NoticeKind, Part, ReportedUsage, Result, Role, Tool, ToolCall, TurnId,
    TurnStatus, answer_text, grouped,
};

use super::Chats;
use super::waits::{sit_out, wait_after};
use crate::models::Model;

/// How many replies a turn may take. In the last the model must answer, as it must once the budget is nearly spent.
const MOST_REPLIES: usize = 6;
const LEAST_FOR_TOOLS: usize = 200;

pub(crate) struct Answering {
    app: Arc<Chats>,
    turn: TurnId,
    context: Context,
    draft: Draft,
    pub model: Model,
    cap: usize,
    cancel: Cancel,
    steps: Steps,
    /// Whether the last request declared tools.
    had_tools: bool,
    parts: Vec<Part>,
    /// How many parts came before the last lookup. “Let me see” among them is no answer.
    looked_up: usize,
    reported: Option<ReportedUsage>,
    /// The refusals that were met with a second try.
    refusals: Vec<Error>,
}

/// A request that is ready to go.
pub(crate) struct Round {
    pub prepared: Prepared,
    pub tools: Vec<Tool>,
    offers: Vec<Offer>,
    reader: Option<Reader>,
    endpoint: Endpoint,
}

pub(crate) enum News<'a> {
    /// A request after the first is about to go.
    Sending(&'a Round),
    /// The server's count of the last request, and its cost.
    Counted(Option<ReportedUsage>, Option<f64>),
    /// The parts so far, of which the last text has grown.
    Text(Arrived, &'a [Part]),
    /// The parts so far, after tools have run.
    Stepped(&'a [Part]),
    /// A refusal is being waited out, for so many seconds.
    Waiting(u32, &'a Error),
    Resuming,
}

type Tell<'a> = &'a mut dyn FnMut(News<'_>);

impl Answering {
    pub fn new(
        app: &Arc<Chats>,
        turn: TurnId,
        context: Context,
        draft: Draft,
        model: Model,
        cap: usize,
        cancel: Cancel,
    ) -> Self {
        let (app, steps, parts, refusals) = (app.clone(), Steps::default(), Vec::new(), Vec::new());
        Self {
            app,
            turn,
            context,
            draft,
            model,
            cap,
            cancel,
            steps,
            had_tools: false,
            parts,
            looked_up: 0,
            reported: None,
            refusals,
        }
    }

    /// The next request, as things stand now.
    pub fn round(&mut self) -> Result<Round> {
        let budget = self.model.budget(self.cap).tokens();
        self.context.budget = Some(budget);
        self.context.model = Some(self.model.id.clone());
        let briefing = self.app.briefed(&self.context, &self.draft, self.model.takes_tools)?;
        // A provider may refuse calls of tools that the request does not declare.
        if self.had_tools && briefing.tools.is_empty() {
            self.steps = Steps::default();
        }
        self.had_tools = !briefing.tools.is_empty();
        let mut prepared = self.app.prepare(&self.context, &self.draft, &briefing, &self.steps, Purpose::Send)?;
        prepared.prompt.manifest.notices.extend(self.refusals.iter().map(|refusal| self.retried(refusal, budget)));
        let endpoint = self.app.models.endpoint(&self.model, prepared.prompt.manifest.usage.total, &self.cancel)?;
        Ok(Round { prepared, tools: briefing.declared(), offers: briefing.tools, reader: briefing.reader, endpoint })
    }

    pub fn run(mut self, first: Round, tell: Tell<'_>) -> Answer {
        let outcome = self.converse(first, tell);
        let has_answered = self.parts[self.looked_up..].iter().any(is_for_the_student);
        let (status, error) = match outcome {
            Ok(TurnStatus::CutOff) if !has_answered => {
                let error = Error::new(Code::ModelFailed, "The model ran out of room before it began its answer.");
                let hint =
                    "Its thinking takes room too. Ask for less at a time, send fewer files, or use another model.";
                (TurnStatus::Failed, Some(error.hint(hint)))
            }
            Ok(TurnStatus::Done) if !has_answered => {
                let error = Error::new(Code::ModelFailed, "The model finished without writing an answer.");
                (TurnStatus::Failed, Some(error.hint("Try again, or try another model.")))
            }
            Ok(status) => (status, None),
            Err(error) if error.code == Code::Cancelled => (TurnStatus::Stopped, None),
            Err(error) => (TurnStatus::Failed, Some(error)),
        };
        Answer { text: answer_text(&self.parts), parts: self.parts, status, error, reported: self.reported }
    }

    fn converse(&mut self, mut round: Round, tell: Tell<'_>) -> Result<TurnStatus> {
        let mut replies = 1;
        loop {
            let prompt = &round.prepared.prompt;
            let last = replies == MOST_REPLIES || prompt.spare < LEAST_FOR_TOOLS;
            let (text, finish) = self.request(&round, last, tell);
            let call =
                Call { turn: self.turn, chat: self.context.chat, tokens: prompt.spare, files: &prompt.manifest.files };
            self.parts.extend(match (&round.reader, &finish) {
                (Some(reader), Ok(Finish { cut_off: false, .. })) => read_blocks(&text, reader, &call),
                _ => round.parts_of(&text, false),
            });
            let refusal = match finish {
                Err(error) if text.is_empty() => Some(self.learn_from(error, &round)?),
                Err(error) => return Err(error),
                Ok(finish) => {
                    self.count(&finish, prompt.manifest.usage.total, tell);
                    if finish.cut_off || finish.tool_calls.is_empty() || last {
                        return Ok(if finish.cut_off { TurnStatus::CutOff } else { TurnStatus::Done });
                    }
                    self.cancel.check()?;
                    let teaches = |call: &ToolCall| round.offers.iter().any(|offer| offer.teaches_by(call));
                    if !finish.tool_calls.iter().all(teaches) {
                        self.looked_up = self.parts.len();
                    }
                    let reply = Message::calling(text, finish.tool_calls, finish.provider_data);
                    let (parts, ended) = self.steps.run(reply, &round.offers, call);
                    add_steps(&mut self.parts, parts);
                    if ended {
                        return Ok(TurnStatus::Done);
                    }
                    tell(News::Stepped(&self.parts));
                    replies += 1;
                    None
                }
            };
            let next = self.round_after(&round).map_err(|error| match (error.code, refusal.clone()) {
                (Code::MessageTooLong, Some(refusal)) => refusal,
                (Code::MessageTooLong, None) => Error::new(
                    Code::ContextOverflow,
                    "The model's tool calls leave no room in the budget for its answer.",
                )
                .hint("Raise the chat's cap, or use a model with a larger window."),
                _ => error,
            })?;
            // Without its tools the model would begin again, below the text that the student has been shown.
            if let Some(refusal) = refusal.filter(|_| next.tools.is_empty() && !answer_text(&self.parts).is_empty()) {
                return Err(refusal);
            }
            round = next;
            self.cancel.check()?;
            tell(News::Sending(&round));
        }
    }

    fn round_after(&mut self, before: &Round) -> Result<Round> {
        let next = self.round()?;
        let edited = next.opening() != before.opening() || next.tools != before.tools;
        if edited && self.steps.follow_an_edit() { self.round() } else { Ok(next) }
    }

    /// One request, sent again after each wait.
    fn request(&self, round: &Round, must_answer: bool, tell: Tell<'_>) -> (String, Result<Finish>) {
        let request = Request { tools: &round.tools, must_answer, ..Request::new(&round.prepared.prompt.messages) };
        let mut waits = 0;
        loop {
            let (text, finish) = stream(&round.endpoint, &request, &self.cancel, &mut |arrived, text| {
                tell(News::Text(arrived, &[self.parts.clone(), round.parts_of(text, true)].concat()));
            });
            let refusal = match finish {
                Err(refusal) if text.is_empty() => refusal,
                finish => return (text, finish),
            };
            let waited = wait_after(&refusal, waits).and_then(|seconds| {
                tell(News::Waiting(seconds, &refusal));
                sit_out(seconds, &self.cancel)
            });
            if let Err(error) = waited {
                return (text, Err(error));
            }
            tell(News::Resuming);
            waits += 1;
        }
    }

    /// Succeeds, giving the refusal back, if it is worth another try. Each kind is, once.
    fn learn_from(&mut self, error: Error, round: &Round) -> Result<Error> {
        let corrected = self.app.models.note_refusal(&self.model, round.prepared.prompt.manifest.usage.total, &error);
        let Some(model) = corrected.filter(|_| self.refusals.iter().all(|earlier| earlier.code != error.code)) else {
            return Err(error);
        };
        if !model.takes_tools {
            self.steps = Steps::default();
        }
        self.model = model;
        self.refusals.push(error.clone());
        Ok(error)
    }

    fn retried(&self, refusal: &Error, budget: usize) -> Notice {
        let model = &self.model.label;
        let text = match refusal.code {
            Code::NoTools => format!("{model} takes no tools, so it was asked again without them."),
            _ => {
                format!("The prompt was too long for {model}, so it was sent again within {} tokens.", grouped(budget))
            }
        };
        Notice { kind: NoticeKind::Retried, text }
    }

    fn count(&mut self, finish: &Finish, counted: usize, tell: Tell<'_>) {
        if let Some(reported) = finish.usage {
            self.app.models.note_usage(&self.model, counted, reported);
        }
        self.reported = total([self.reported, finish.usage]);
        tell(News::Counted(finish.usage, self.model.cost(finish)));
    }
}

impl Round {
    /// The messages before the tool calls.
    fn opening(&self) -> &[Message] {
        let messages = &self.prepared.prompt.messages;
        &messages[..messages.iter().rposition(|message| message.role == Role::User).map_or(0, |at| at + 1)]
    }

    /// Blocks are hidden only where something reads them.
    fn parts_of(&self, text: &str, growing: bool) -> Vec<Part> {
        match self.reader {
            Some(_) => parts_of(text, growing),
            None if text.is_empty() => Vec::new(),
            None => vec![Part::Text { text: text.to_owned() }],
        }
    }
}

fn is_for_the_student(part: &Part) -> bool {
    match part {
        Part::Text { text } => !text.trim().is_empty(),
        Part::ToolResult { result } => result.card.is_some(),
        _ => false,
    }
}

pub(crate) fn total(counts: impl IntoIterator<Item = Option<ReportedUsage>>) -> Option<ReportedUsage> {
    counts.into_iter().flatten().reduce(|sum, more| ReportedUsage {
        prompt_tokens: sum.prompt_tokens + more.prompt_tokens,
        answer_tokens: sum.answer_tokens + more.answer_tokens,
    })
}
