//! Seeing one message through to its answer: the requests, the tools between them, the waits and the retries.

mod stream;
mod waits;

use lectern_llm::{Endpoint, Finish, Request};
use lectern_types::{
    Cancel, Code, Error, Message, Notice, NoticeKind, Part, ReportedUsage, Result, Role, TurnStatus, answer_text,
    grouped,
};

use self::stream::{Progress, Reply, stream};
use self::waits::{sleep, wait_after};
use crate::blocks::parts_of;
use crate::input::{Prepared, Recipient, TurnInput};
use crate::sent::SentFiles;
use crate::tools::{Steps, ToolContext, add_steps, carries_lesson, run_blocks};

/// How many replies a turn may take. In the last one the model must answer.
const MOST_REPLIES: usize = 6;
/// With fewer tokens to spare than this, the model must answer too.
const LEAST_FOR_TOOLS: usize = 200;

/// The model that a turn talks to. `tokens` is Lectern's own count of a prompt.
pub trait TurnModel: Send {
    fn label(&self) -> &str;

    fn recipient(&self) -> Recipient;

    fn endpoint(&self, tokens: usize, cancel: &Cancel) -> Result<Endpoint>;

    /// Learns from a reply. Returns its cost in US dollars, if that is known.
    fn note_reply(&self, tokens: usize, finish: &Finish) -> Option<f64>;

    /// Learns from a refusal. Returns whether the next request would differ: be smaller, or have no tools.
    fn adjust_to(&mut self, tokens: usize, refusal: &Error) -> bool;
}

/// A turn whose first request is ready. It runs on any thread, and stores nothing.
pub struct ActiveTurn {
    input: TurnInput,
    model: Box<dyn TurnModel>,
    cancel: Cancel,
    request: Prepared,
    endpoint: Endpoint,
    steps: Steps,
    parts: Vec<Part>,
    /// The first part after the last lookup. Text before it, such as "Let me see", is no answer.
    answer_start: usize,
    reported: Option<ReportedUsage>,
    /// The kinds of refusal that have been retried. Each is retried once.
    retried: Vec<Code>,
}

pub enum TurnEvent<'a> {
    /// A request after the first is about to be sent.
    Sending(&'a Prepared),
    /// The server's count of the last request, and its cost in US dollars.
    Counted {
        usage: Option<ReportedUsage>,
        cost: Option<f64>,
    },
    /// The answer so far, which has grown.
    Text(&'a [Part]),
    /// The answer so far, which is due to be stored.
    Checkpoint(&'a [Part]),
    /// The answer so far, after tools have run.
    ToolsRan(&'a [Part]),
    /// A refused request will be sent again after a wait.
    Waiting {
        seconds: u32,
        refusal: &'a Error,
    },
    Resuming,
}

/// What a turn produced, however it ended.
#[derive(Clone, Debug)]
pub struct Answer {
    pub text: String,
    pub parts: Vec<Part>,
    pub status: TurnStatus,
    pub error: Option<Error>,
    /// Of all its requests.
    pub reported: Option<ReportedUsage>,
}

type OnEvent<'a> = &'a mut dyn FnMut(TurnEvent<'_>);

impl ActiveTurn {
    /// Prepares the first request, and sends nothing.
    pub fn new(mut input: TurnInput, model: impl TurnModel + 'static, cancel: Cancel) -> Result<Self> {
        let mut steps = Steps::default();
        let request = input.prepare_after(&mut steps, &model.recipient())?;
        Ok(Self {
            endpoint: model.endpoint(request.prompt.manifest.usage.total, &cancel)?,
            input,
            model: Box::new(model),
            cancel,
            request,
            steps,
            parts: Vec::new(),
            answer_start: 0,
            reported: None,
            retried: Vec::new(),
        })
    }

    pub fn first_request(&self) -> &Prepared {
        &self.request
    }

    pub fn model_label(&self) -> &str {
        self.model.label()
    }

    pub fn run(mut self, on: OnEvent<'_>) -> Answer {
        let outcome = self.converse(on).and_then(|status| self.require_answer(status));
        let (status, error) = match outcome {
            Ok(status) => (status, None),
            Err(error) if error.code == Code::Cancelled => (TurnStatus::Stopped, None),
            Err(error) => (TurnStatus::Failed, Some(error)),
        };
        Answer { text: answer_text(&self.parts), parts: self.parts, status, error, reported: self.reported }
    }

    fn converse(&mut self, on: OnEvent<'_>) -> Result<TurnStatus> {
        let mut replies = 1;
        loop {
            let must_answer = replies == MOST_REPLIES || self.request.prompt.spare < LEAST_FOR_TOOLS;
            let Reply { text, finish } = self.send(must_answer, on);
            self.add_text(&text, matches!(finish, Ok(Finish { cut_off: false, .. })));
            match finish {
                Err(refusal) if text.is_empty() => self.retry(refusal)?,
                Err(error) => return Err(error),
                Ok(finish) => {
                    let cost = self.model.note_reply(self.tokens(), &finish);
                    self.reported = total_usage([self.reported, finish.usage]);
                    on(TurnEvent::Counted { usage: finish.usage, cost });
                    if finish.cut_off {
                        return Ok(TurnStatus::CutOff);
                    }
                    if finish.tool_calls.is_empty() || must_answer {
                        return Ok(TurnStatus::Done);
                    }
                    self.cancel.check()?;
                    self.run_tools(Message::calling(text, finish.tool_calls, finish.provider_data));
                    if self.steps.ends_turn {
                        return Ok(TurnStatus::Done);
                    }
                    on(TurnEvent::ToolsRan(&self.parts));
                    replies += 1;
                    self.prepare_next(&no_room_for_answer())?;
                }
            }
            self.cancel.check()?;
            on(TurnEvent::Sending(&self.request));
        }
    }

    /// Sends the request, and again after each refusal that a wait may cure.
    fn send(&self, must_answer: bool, on: OnEvent<'_>) -> Reply {
        let Prepared { prompt, tools, .. } = &self.request;
        let request = Request { tools, must_answer, ..Request::new(&prompt.messages) };
        let mut waits = 0;
        loop {
            let reply = stream(&self.endpoint, &request, &self.cancel, &mut |progress, text| {
                let parts = [self.parts.clone(), self.parts_of(text, true)].concat();
                on(if progress == Progress::Grown { TurnEvent::Text(&parts) } else { TurnEvent::Checkpoint(&parts) });
            });
            let Some(refusal) = reply.finish.as_ref().err().filter(|_| reply.text.is_empty()) else { return reply };
            let waited = wait_after(refusal, waits).and_then(|seconds| {
                on(TurnEvent::Waiting { seconds, refusal });
                sleep(seconds, &self.cancel)
            });
            if let Err(error) = waited {
                return Reply { finish: Err(error), ..reply };
            }
            on(TurnEvent::Resuming);
            waits += 1;
        }
    }

    /// The blocks of a reply are run only if it arrived whole.
    fn add_text(&mut self, text: &str, is_whole: bool) {
        let parts = match self.request.blocks.as_ref().filter(|_| is_whole) {
            Some(handler) => {
                let sent = &SentFiles::of(&self.request.prompt);
                run_blocks(text, handler, ToolContext { readable: &self.input.readable, sent })
            }
            None => self.parts_of(text, false),
        };
        self.parts.extend(parts);
    }

    /// Blocks are taken out of the text only where a feature reads them.
    fn parts_of(&self, text: &str, growing: bool) -> Vec<Part> {
        match self.request.blocks {
            Some(_) => parts_of(text, growing),
            None if text.is_empty() => Vec::new(),
            None => vec![Part::Text { text: text.to_owned() }],
        }
    }

    fn run_tools(&mut self, reply: Message) {
        let Prepared { prompt, tools, handlers, .. } = &self.request;
        if !reply.tool_calls.iter().all(|call| carries_lesson(tools, call)) {
            self.answer_start = self.parts.len();
        }
        let context = ToolContext { readable: &self.input.readable, sent: &SentFiles::of(prompt) };
        add_steps(&mut self.parts, self.steps.run(reply, handlers, context, prompt.spare));
    }

    /// Prepares a request that may avoid a refusal. If there is none, the refusal is the turn's error.
    fn retry(&mut self, refusal: Error) -> Result<()> {
        if !self.model.adjust_to(self.tokens(), &refusal) || self.retried.contains(&refusal.code) {
            return Err(refusal);
        }
        self.retried.push(refusal.code);
        if !self.model.recipient().takes_tools {
            self.steps = Steps::default();
        }
        self.prepare_next(&refusal)?;
        // Without its tools the model would begin again, below the text that the student has been shown.
        if self.request.tools.is_empty() && !answer_text(&self.parts).is_empty() { Err(refusal) } else { Ok(()) }
    }

    /// Fails with `no_room` if the parts of the prompt that are never cut exceed the budget.
    fn prepare_next(&mut self, no_room: &Error) -> Result<()> {
        let recipient = self.model.recipient();
        let explain = |error: Error| if error.code == Code::MessageTooLong { no_room.clone() } else { error };
        let mut next = self.input.prepare_after(&mut self.steps, &recipient).map_err(explain)?;
        let has_changed = before_steps(&next) != before_steps(&self.request) || next.tools != self.request.tools;
        if has_changed && self.steps.drop_bound_provider_data() {
            next = self.input.prepare_after(&mut self.steps, &recipient).map_err(explain)?;
        }
        let model = self.model.label();
        let budget = grouped(recipient.budget.unwrap_or_default());
        next.prompt.manifest.notices.extend(self.retried.iter().map(|refusal| {
            let text = match refusal {
                Code::NoTools => format!("{model} takes no tools, so it was asked again without them."),
                _ => format!("The prompt was too long for {model}, so it was sent again within {budget} tokens."),
            };
            Notice { kind: NoticeKind::Retried, text }
        }));
        self.request = next;
        self.endpoint = self.model.endpoint(self.tokens(), &self.cancel)?;
        Ok(())
    }

    fn require_answer(&self, status: TurnStatus) -> Result<TurnStatus> {
        let has_answered = self.parts[self.answer_start..].iter().any(|part| match part {
            Part::Text { text } => !text.trim().is_empty(),
            Part::ToolResult { result } => result.card.is_some(),
            _ => false,
        });
        let (message, hint) = match status {
            _ if has_answered => return Ok(status),
            TurnStatus::CutOff => (
                "The model ran out of room before it began its answer.",
                "Its thinking takes room too. Ask for less at a time, send fewer files, or use another model.",
            ),
            _ => ("The model finished without writing an answer.", "Try again, or try another model."),
        };
        Err(Error::new(Code::ModelFailed, message).hint(hint))
    }

    fn tokens(&self) -> usize {
        self.request.prompt.manifest.usage.total
    }
}

/// The messages before the tool calls.
fn before_steps(request: &Prepared) -> &[Message] {
    let messages = &request.prompt.messages;
    &messages[..messages.iter().rposition(|message| message.role == Role::User).map_or(0, |at| at + 1)]
}

fn no_room_for_answer() -> Error {
    Error::new(Code::ContextOverflow, "The model's tool calls leave no room in the budget for its answer.")
        .hint("Raise the chat's cap, or use a model with a larger window.")
}

pub fn total_usage(counts: impl IntoIterator<Item = Option<ReportedUsage>>) -> Option<ReportedUsage> {
    counts.into_iter().flatten().reduce(|sum, more| ReportedUsage {
        prompt_tokens: sum.prompt_tokens + more.prompt_tokens,
        answer_tokens: sum.answer_tokens + more.answer_tokens,
    })
}
