//! What a server's refusal means. Servers agree on neither statuses nor codes, so their words are searched too.

use lectern_types::{Code, ProviderKind};
use reqwest::header::RETRY_AFTER;

use super::{Asked, Refusal, figure_after};

const NO_CREDIT: &[&str] = &[
    "insufficient_quota",
    "credit balance is too low",
    "insufficient credits",
    "insufficient balance",
    "credits are depleted",
    "credit_balance_exhausted",
];
const SPENDING_LIMIT: &[&str] = &[
    "spend_limit",
    "spend limit",
    "spending limit",
    "spending cap",
    "api usage limits",
    "organization_usage_limit_exceeded",
    "billing_hard_limit",
    "key limit exceeded",
    "openrouter_key_limit",
    "budget limit",
    "budget_exceeded",
    "budget has been exceeded",
];
const ACCOUNT_POLICY: &[&str] = &["data policy", "guardrail", "no allowed providers"];
const RATE_LIMIT: &[&str] = &["rate limit", "rate_limit", "too many requests", "quota", "resource_exhausted"];
const DAILY: &[&str] = &["perday", "per day", "per-day", "per_day", "daily"];
const BAD_KEY: &[&str] = &[
    "invalid_api_key",
    "api_key_invalid",
    "api key not valid",
    "valid api key",
    "incorrect api key",
    "api key expired",
    "authentication_error",
];
const MODERATED: &[&str] = &["requires moderation", "flagged_input", "content_filter", "content_policy_violation"];
const OVERLOADED: &[&str] = &["overloaded", "high demand", "loading model", "server busy"];
const OVERFLOW: &[&str] = &[
    "context_length",
    "context length",
    "context_size",
    "context size",
    "context window",
    "context limit",
    "prompt is too long",
    "prompt too long",
    "maximum number of tokens",
    "maximum prompt length",
    "maximum model length",
];
const NO_TOOLS: &[&str] = &[
    "does not support tool",
    "support tool use",
    "tools is not supported",
    "tools are not supported",
    "tool calling is not supported",
    "tool use is not supported",
    "function calling is not enabled",
    "function calling is not supported",
    "does not support function calling",
    "tools param requires",
    "enable-auto-tool-choice",
    "unsupported param: tools",
    "request argument supplied: tools",
];
/// With the word "tool", in reply to a request that has tools, each of these means that tools are refused.
const UNSUPPORTED: &[&str] = &[
    "not support",
    "n't support",
    "unsupported",
    "not enabled",
    "not allowed",
    "not permitted",
    "extra_forbidden",
    "unrecognized",
    "unknown field",
    "unknown parameter",
];
/// The types that stand for a 500 inside a stream.
const SERVER_FAULT: &[&str] = &["server_error", "api_error"];
const NO_SUCH_MODEL: &[&str] =
    &["model_not_found", "model not found", "invalid model", "not a valid model", "unknown model", "no models loaded"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    NoCredit,
    /// The credit does not cover the longest answer that was asked for.
    LittleCredit,
    SpendingLimit,
    NotOnPlan,
    DailyQuota,
    /// The prompt alone is more than a minute's allowance.
    PromptOverRate,
    RateLimit,
    Moderation,
    AccountPolicy,
    BadKey,
    /// The key is good, but not for this.
    Forbidden,
    Overflow,
    NoTools,
    Overload,
    NoSuchModel,
    ServerFault,
    Unknown,
}

impl Cause {
    pub fn of(refusal: &Refusal, kind: ProviderKind, asked: Option<Asked<'_>>) -> Self {
        let text = refusal.text();
        let status = refusal.status.unwrap_or(0);
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        // OpenRouter holds credit for the requests that are running, and frees it as they end.
        let is_credit_held = refusal.headers.contains_key(RETRY_AFTER) || says(&["in_flight_budget_exhausted"]);
        match status {
            // This comes first, since it quotes the prompt, which may hold any of the other phrases.
            _ if says(MODERATED) => Self::Moderation,
            402 if is_credit_held => Self::RateLimit,
            _ if says(&["can only afford"]) => Self::LittleCredit,
            _ if says(SPENDING_LIMIT) => Self::SpendingLimit,
            _ if status == 402 || says(NO_CREDIT) => Self::NoCredit,
            // A limit on tokens a minute is worded much like an overflow, so it is ruled out before that.
            _ if status == 429 || says(RATE_LIMIT) => Self::of_limit(&text, asked),
            _ if says(ACCOUNT_POLICY) => Self::AccountPolicy,
            _ if status == 401 || says(BAD_KEY) => Self::BadKey,
            403 if kind == ProviderKind::OpenRouter && asked.is_some() => Self::Forbidden,
            403 => Self::BadKey,
            _ if status == 413 || says(OVERFLOW) => Self::Overflow,
            _ if says(NO_TOOLS) => Self::NoTools,
            _ if asked.is_some_and(|asked| asked.has_tools) && says(UNSUPPORTED) && names_tools(&text) => Self::NoTools,
            _ if matches!(status, 503 | 529) || says(OVERLOADED) => Self::Overload,
            _ if asked.is_some() && (status == 404 || says(NO_SUCH_MODEL)) => Self::NoSuchModel,
            408 | 409 | 500..600 => Self::ServerFault,
            0 if says(SERVER_FAULT) => Self::ServerFault,
            _ => Self::Unknown,
        }
    }

    /// Gemini has one status and one sentence for all of these. Only the quota that it names tells them apart.
    fn of_limit(text: &str, asked: Option<Asked<'_>>) -> Self {
        let tokens_a_minute = figure_after(text, &["input_token_count, limit:"]);
        let is_over = tokens_a_minute.zip(asked).is_some_and(|(most, asked)| asked.prompt_tokens > most);
        if figure_after(text, &["limit:"]) == Some(0) {
            Self::NotOnPlan
        } else if DAILY.iter().any(|phrase| text.contains(phrase)) {
            Self::DailyQuota
        } else if is_over || text.contains("request too large") {
            Self::PromptOverRate
        } else {
            Self::RateLimit
        }
    }

    pub fn code(self) -> Code {
        match self {
            Self::NoCredit | Self::LittleCredit => Code::NoCredit,
            Self::SpendingLimit | Self::NotOnPlan | Self::DailyQuota | Self::PromptOverRate => Code::QuotaSpent,
            Self::RateLimit => Code::RateLimited,
            Self::Moderation | Self::AccountPolicy => Code::Blocked,
            Self::BadKey => Code::ModelAuthFailed,
            Self::Overflow => Code::ContextOverflow,
            Self::NoTools => Code::NoTools,
            Self::Overload => Code::Overloaded,
            Self::NoSuchModel => Code::ModelNotFound,
            Self::Forbidden | Self::ServerFault | Self::Unknown => Code::ModelFailed,
        }
    }
}

fn names_tools(text: &str) -> bool {
    text.contains("function call")
        || text.split(|c: char| !c.is_alphabetic() && c != '_').any(|word| matches!(word, "tool" | "tools"))
}
