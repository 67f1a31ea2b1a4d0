//! How long an answer to ask for. Thinking counts towards the limit, so a low one can end an answer before its first word.

use lectern_types::{Code, Error, ProviderKind};

use crate::endpoint::Endpoint;
use crate::failure::figure_after;

/// What Anthropic advises for a model that thinks.
const ADVISED: usize = 64_000;
/// Every Claude model can write this many, and fewer are not worth paying for.
const LEAST: usize = 4096;
/// Tokens for the chat template that a server wraps around the messages.
const TEMPLATE: usize = 512;

/// The `max_tokens` of the first try. `None` for a provider that needs none.
pub(crate) fn first(endpoint: &Endpoint) -> Option<usize> {
    let listed = endpoint.longest_answer.unwrap_or(ADVISED);
    let allowed = match endpoint.server.kind {
        ProviderKind::Anthropic => listed,
        // OpenRouter reserves credit for the whole limit, and lists the whole window as many models' longest answer.
        ProviderKind::OpenRouter => listed.min(ADVISED),
        _ => return None,
    };
    Some(endpoint.window.map_or(allowed, |window| allowed.min(left_of(window, endpoint).max(reserved(endpoint)))))
}

/// A lower limit, if it was the limit that the server refused and not the prompt.
pub(crate) fn after_refusal(endpoint: &Endpoint, asked: usize, refusal: &Error) -> Option<usize> {
    let lower = match (refusal.code, refusal.overflow.as_deref()) {
        (Code::NoCredit, _) => figure_after(&refusal.message, &["can only afford"]).filter(|&most| most >= LEAST),
        (Code::ModelFailed, _) => figure_after(&refusal.message, &[format!("max_tokens: {asked} >").as_str()]),
        (_, Some(overflow)) => {
            let prompt = overflow.prompt_tokens.unwrap_or(endpoint.prompt_tokens);
            let left = overflow.window.map(|window| left_of(window, endpoint));
            let lower = left.filter(|left| (LEAST..asked).contains(left)).unwrap_or(reserved(endpoint));
            Some(lower).filter(|_| overflow.window.is_none_or(|window| prompt.saturating_add(lower) <= window))
        }
        _ => None,
    };
    lower.filter(|lower| (1..asked).contains(lower))
}

/// The prompt and the limit must fit the window together, and the server may count a quarter more than was estimated.
fn left_of(window: usize, endpoint: &Endpoint) -> usize {
    window.saturating_sub(endpoint.prompt_tokens + endpoint.prompt_tokens / 4 + TEMPLATE)
}

fn reserved(endpoint: &Endpoint) -> usize {
    endpoint.answer_room.unwrap_or(LEAST)
}
