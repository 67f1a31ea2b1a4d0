//! The error messages of a request to a model.

mod cause;
mod refusal;

use std::error::Error as StdError;
use std::iter;

use lectern_types::{Code, Error, ProviderKind, clipped, one_line};
use url::{Position, Url};

use self::cause::Cause;
pub(crate) use self::refusal::{Refusal, figure_after};
use crate::endpoint::{Server, is_loopback};
use crate::providers::profile;

const MAX_QUOTED_CHARS: usize = 600;

/// What a model was asked, as far as it explains a refusal.
#[derive(Clone, Copy)]
pub(crate) struct Asked<'a> {
    pub model: &'a str,
    pub prompt_tokens: usize,
    pub has_tools: bool,
}

/// Makes the errors of one request. They give no more of the address than its host, and never hold the key.
pub(crate) struct Failures<'a> {
    server: &'a Server,
    /// `None` in a request for the list of models.
    asked: Option<Asked<'a>>,
    /// The server, as the student knows it.
    name: String,
    is_local: bool,
}

impl<'a> Failures<'a> {
    pub fn new(server: &'a Server, asked: Option<Asked<'a>>, base: &Url) -> Self {
        let host = &base[Position::BeforeHost..Position::AfterPort];
        let profile = profile(server.kind);
        let name = match server.kind {
            ProviderKind::Compatible => host.to_owned(),
            _ if profile.address == Some(base.as_str()) => profile.name.to_owned(),
            _ => format!("{} at {host}", profile.name),
        };
        Self { server, asked, name, is_local: is_loopback(base) }
    }

    pub fn cut(&self) -> Error {
        Error::new(Code::StreamCut, format!("{} broke off before the answer was finished.", self.name))
            .hint(if self.is_local { "Check that the server is still running, then try again." } else { "Try again." })
    }

    pub fn not_a_model_server(&self) -> Error {
        let wanted = if self.asked.is_some() { "a model's answer" } else { "a list of models" };
        Error::new(Code::ModelFailed, format!("{} replied, but not with {wanted}.", self.name))
            .hint(self.check_address())
    }

    pub fn blocked(&self, reason: &str) -> Error {
        let lead = format!("The content filter of {} stopped the answer", self.name);
        Error::new(Code::Blocked, self.quoting(&lead, reason))
            .hint("Word the question differently, or send other files.")
    }

    pub fn gave_up(&self, reason: &str) -> Error {
        Error::new(Code::ModelFailed, self.quoting("The model gave up before its answer was finished", reason))
            .hint("Try again, or use another model.")
    }

    /// A failure of the connection, not of the request.
    pub fn broken(&self, cause: &reqwest::Error) -> Error {
        if cause.is_timeout() && !cause.is_connect() {
            let hint = if self.asked.is_some() {
                "Try again with fewer files, or with a smaller model."
            } else {
                "Try again."
            };
            return Error::new(Code::Timeout, format!("{} has sent nothing for a long time.", self.name)).hint(hint);
        }
        if !cause.is_connect() && !cause.is_request() {
            return self.cut();
        }
        // Only the innermost cause says what happened; the outer ones quote the whole address.
        let root = iter::successors(cause.source(), |&error| error.source()).last();
        let message =
            self.quoting(&format!("Could not reach {}", self.name), &root.map(ToString::to_string).unwrap_or_default());
        Error::new(Code::ModelUnreachable, message).hint(match self.server.kind {
            ProviderKind::Ollama if self.is_local => "Start Ollama: open its app, or run `ollama serve`.",
            ProviderKind::LmStudio if self.is_local => {
                "Start the server in LM Studio's Developer tab, or run `lms server start`."
            }
            _ if self.is_local => "Start the model server, and check that it listens on that port.",
            _ => "Check your connection and the server's address.",
        })
    }

    pub fn refused(&self, refusal: &Refusal) -> Error {
        let cause = Cause::of(refusal, self.server.kind, self.asked);
        let (lead, hint) = self.wording(cause, refusal);
        let may_pass = matches!(cause, Cause::RateLimit | Cause::Overload | Cause::ServerFault);
        let message = refusal.message();
        // Gemini ends with a delay even where no wait will help.
        let words = message.split_once("Please retry in").filter(|_| !may_pass).map_or(message.as_str(), |it| it.0);
        Error {
            may_pass,
            wait_seconds: refusal.wait_seconds().filter(|_| may_pass),
            overflow: (cause == Cause::Overflow).then(|| Box::new(refusal.overflow())),
            ..Error::new(cause.code(), self.quoting(&lead, words)).hint(hint)
        }
    }

    fn wording(&self, cause: Cause, refusal: &Refusal) -> (String, String) {
        let name = &self.name;
        let model = self.asked.map_or("this model", |asked| asked.model);
        let (lead, hint) = match cause {
            Cause::PromptOverRate => (
                format!("The prompt is more than {name} lets you send in a minute"),
                "Send fewer files, or lower the chat's cap.",
            ),
            Cause::RateLimit => (format!("{name} is limiting your requests"), "Wait a little and try again."),
            Cause::NotOnPlan => {
                (format!("Your plan with {name} has no quota for {model}"), "Use another model, or change the plan.")
            }
            Cause::DailyQuota => (
                format!("Today's quota for {model} on {name} is spent"),
                "Use another model or Copy prompt, or wait until tomorrow.",
            ),
            Cause::SpendingLimit => (
                format!("A spending limit with {name} has been reached"),
                "Raise the limit there, or use another provider or Copy prompt.",
            ),
            Cause::LittleCredit => (
                format!("Your account with {name} has too little credit for this request"),
                "Add credit there, send fewer files, or use a cheaper model.",
            ),
            Cause::NoCredit => {
                (format!("Your account with {name} has no credit left"), "Add credit there, or use another model.")
            }
            Cause::Overload => {
                (format!("{name} is too busy to answer"), "Try again in a moment, or use another model.")
            }
            Cause::Moderation => (
                format!("The content filter of {name} refused the prompt"),
                "Word the question differently, or send other files.",
            ),
            Cause::AccountPolicy => (
                format!("Your privacy or guardrail settings with {name} rule out this request"),
                "Use another model, or look over those settings there.",
            ),
            Cause::BadKey if self.server.usable_key().is_none() => {
                (format!("{name} needs an API key"), "Give Lectern a key for this server.")
            }
            Cause::BadKey => (
                format!("{name} refused the API key"),
                "Check that the key is complete, has not expired, and may use this model.",
            ),
            Cause::Forbidden => (format!("{name} does not let you use {model}"), "Use another model."),
            Cause::Overflow => (
                "The prompt is too long for the model".to_owned(),
                "Set the window size to the one the server really uses, or send fewer files.",
            ),
            Cause::NoTools => (format!("{model} cannot call tools"), "Use another model for this."),
            Cause::NoSuchModel => {
                let hint = match self.server.kind {
                    ProviderKind::Ollama => format!("Download it with `ollama pull {model}`, or use another model."),
                    ProviderKind::Compatible => format!("Check the model's name. {}", self.check_address()),
                    _ => "It may have been withdrawn. Pick another from the provider's list.".to_owned(),
                };
                return (format!("{name} has no model “{model}”"), hint);
            }
            Cause::ServerFault | Cause::Unknown => {
                let lead = match refusal.status {
                    Some(status) => format!("{name} answered with an error (HTTP {status})"),
                    None => format!("{name} reported an error"),
                };
                let is_misaddressed = matches!(refusal.status, Some(300..400 | 404 | 405));
                (lead, if is_misaddressed { self.check_address() } else { "Try again, or use another model." })
            }
        };
        (lead, hint.to_owned())
    }

    fn check_address(&self) -> &'static str {
        match self.server.kind {
            ProviderKind::Compatible => "Check the server's address, which usually ends in /v1.",
            _ => "Check the server's address.",
        }
    }

    /// `lead: words`, on one line of bounded length, without the key: some servers echo it.
    fn quoting(&self, lead: &str, words: &str) -> String {
        let words = self.server.usable_key().map_or_else(|| words.to_owned(), |key| words.replace(key, "[key]"));
        let line = clipped(&one_line(&words), MAX_QUOTED_CHARS);
        if line.is_empty() { format!("{lead}.") } else { format!("{lead}: {line}") }
    }
}
