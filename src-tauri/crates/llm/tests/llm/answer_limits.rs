//! How long an answer is asked for.

use lectern_test_servers::Reply;
use lectern_types::Code;
use lectern_types::ProviderKind::{self, Anthropic, Compatible, Gemini, Ollama, OpenAi, OpenRouter};

use crate::fixture::{Served, ask, event};

fn served(kind: ProviderKind, longest_answer: Option<usize>, window: usize, prompt_tokens: usize) -> Served {
    let mut served = Served::by(kind);
    served.endpoint.longest_answer = longest_answer;
    served.endpoint.window = Some(window);
    served.endpoint.prompt_tokens = prompt_tokens;
    served.endpoint.answer_room = Some(8192);
    served
}

fn limits(served: &Served) -> Vec<u64> {
    served.server.requests().iter().filter_map(|request| request.body["max_tokens"].as_u64()).collect()
}

fn affording(tokens: usize) -> Reply {
    Reply::status(402, &format!("You requested up to 64000 tokens, but can only afford {tokens}. To increase, visit"))
}

#[test]
fn the_limit_is_what_the_model_allows_and_the_window_has_left() {
    for (kind, longest, window, prompt, limit) in [
        (Anthropic, Some(128_000), 1_000_000, 100_000, 128_000),
        (Anthropic, Some(4096), 200_000, 191_000, 4096),
        (Anthropic, None, 200_000, 1000, 64_000),
        (Anthropic, Some(64_000), 200_000, 140_000, 24_488),
        (Anthropic, Some(64_000), 200_000, 191_808, 8192),
        (OpenRouter, Some(1_000_000), 1_000_000, 1000, 64_000),
        (OpenRouter, None, 32_768, 4000, 27_256),
    ] {
        let served = served(kind, longest, window, prompt);
        ask(&served.endpoint).1.unwrap();
        assert_eq!(limits(&served), [limit], "{kind:?} {longest:?} {window} {prompt}");
    }
}

#[test]
fn a_provider_that_needs_no_limit_is_given_none() {
    for kind in [Gemini, OpenAi, Ollama, Compatible] {
        let served = served(kind, Some(65_536), 200_000, 1000);
        ask(&served.endpoint).1.unwrap();
        assert!(!served.sent().to_string().contains("max"), "{}", served.sent());
    }
}

#[test]
fn a_limit_that_is_refused_is_lowered() {
    for (kind, refusal, lower) in [
        (OpenRouter, affording(30_104), 30_104),
        (OpenRouter, Reply::Overflow { window: 40_000 }, 38_238),
        (OpenRouter, Reply::status(400, "The input and the output exceed the context window."), 8192),
        (
            Anthropic,
            Reply::status(400, "input length and `max_tokens` exceed context limit: 1000 + 64000 > 50000"),
            8192,
        ),
        (
            Anthropic,
            Reply::status(400, "max_tokens: 64000 > 32000, which is the maximum allowed number of output tokens"),
            32_000,
        ),
    ] {
        let served = served(kind, None, 200_000, 1000);
        served.receive(refusal).1.unwrap();
        assert_eq!(limits(&served), [64_000, lower]);
    }
}

#[test]
fn a_lower_limit_is_not_tried_where_it_cannot_help() {
    for (kind, refusal, code) in [
        (OpenRouter, affording(900), Code::NoCredit),
        (OpenRouter, Reply::Overflow { window: 40_000 }, Code::ContextOverflow),
        (Anthropic, Reply::Overflow { window: 100_000 }, Code::ContextOverflow),
    ] {
        let served = served(kind, None, 200_000, 50_000);
        assert_eq!((served.failure(refusal).code, limits(&served).len()), (code, 1));
    }
}

#[test]
fn the_limit_is_lowered_twice_at_most_and_never_after_text() {
    let served = served(OpenRouter, None, 200_000, 1000);
    [50_000, 40_000].into_iter().for_each(|tokens| served.server.push(affording(tokens)));
    assert!(served.failure(affording(30_000)).message.contains("too little credit"));
    assert_eq!(limits(&served), [64_000, 50_000, 40_000]);

    let late = "data: {\"error\": {\"code\": 402, \"message\": \"You can only afford 9000.\"}}\n\n";
    let (text, outcome) = served.receive(Reply::raw(200, [&event("A strict", None), late]));
    assert_eq!((text.as_str(), outcome.unwrap_err().code, limits(&served).len()), ("A strict", Code::NoCredit, 4));
}

#[test]
fn an_answer_that_the_credit_cut_short_says_so() {
    let served = served(OpenRouter, None, 200_000, 1000);
    served.server.push(affording(5000));
    let (text, outcome) = served.receive(Reply::raw(200, [event("A strict", Some("length"))]));
    assert_eq!((text.as_str(), outcome.unwrap_err().code), ("A strict", Code::NoCredit));
}
