//! Which refusals pass and which are final, in each provider's own words.

use lectern_llm::Request;
use lectern_test_servers::Reply;
use lectern_types::ProviderKind::{self, Anthropic, Compatible, Gemini, OpenAi, OpenRouter};
use lectern_types::{Code, Error};
use serde_json::{Value, json};

use crate::fixture::{Served, events, question, tools};

fn refused(kind: ProviderKind, status: u16, error: &Value) -> Error {
    Served::by(kind).failure(Reply::raw(status, [json!({ "error": error }).to_string()]))
}

#[track_caller]
fn check_final(kind: ProviderKind, status: u16, error: &Value, code: Code, lead: &str) {
    let failure = refused(kind, status, error);
    assert_eq!((failure.code, failure.may_pass, failure.wait_seconds), (code, false, None), "{failure:?}");
    assert!(failure.message.starts_with(lead), "{failure:?}");
    assert!(failure.message.ends_with(error["message"].as_str().unwrap()), "{failure:?}");
}

#[test]
fn a_spending_limit_is_final() {
    let anthropics = json!({ "error_code": "enforced_spend_limit_reached" });
    for (kind, status, error) in [
        (OpenAi, 429, json!({ "code": "project_spend_limit_exceeded", "message": "No more." })),
        (OpenAi, 429, json!({ "code": "organization_usage_limit_exceeded", "message": "No more." })),
        (Anthropic, 429, json!({ "type": "rate_limit_error", "message": "No more.", "details": anthropics })),
        (Anthropic, 400, json!({ "message": "You have reached your specified API usage limits." })),
        (Gemini, 429, json!({ "message": "Your project has exceeded its monthly spending cap." })),
        (OpenRouter, 403, json!({ "message": "Key limit exceeded (daily limit)." })),
        (Compatible, 400, json!({ "type": "budget_exceeded", "message": "Current cost: 5.1, Max budget: 5.0" })),
    ] {
        check_final(kind, status, &error, Code::QuotaSpent, "A spending limit");
    }
}

#[test]
fn geminis_limit_on_tokens_passes_only_if_the_prompt_is_within_it() {
    let quota = "Quota exceeded for metric: generate_content_free_tier_input_token_count, limit: 16000, model: gemma";
    let mut served = Served::by(Gemini);
    for (prompt_tokens, code, wait, ending) in
        [(9000, Code::RateLimited, Some(23), "retry in 22.4s."), (17_000, Code::QuotaSpent, None, "model: gemma")]
    {
        served.endpoint.prompt_tokens = prompt_tokens;
        let error = served.failure(Reply::status(429, &format!("{quota}\nPlease retry in 22.4s.")));
        assert_eq!((error.code, error.may_pass, error.wait_seconds), (code, wait.is_some(), wait));
        assert!(error.message.contains(quota) && error.message.ends_with(ending), "{error:?}");
    }
}

#[test]
fn geminis_own_words_are_quoted_for_a_spent_day_and_a_closed_model() {
    let mut served = Served::by(Gemini);
    assert!(served.failure(Reply::DailyQuota).message.ends_with("check your plan and billing details."));
    served.endpoint.model = "gemini-2.5-flash".into();
    let error = served.failure(Reply::text("Never said."));
    assert!(error.code == Code::ModelNotFound && error.message.ends_with("available to new users."), "{error:?}");
}

#[test]
fn openrouters_402_passes_only_while_credit_is_held_for_other_requests() {
    let served = Served::by(OpenRouter);
    let held = served.failure(Reply::CreditHeld { seconds: 7 });
    assert_eq!((held.code, held.may_pass, held.wait_seconds), (Code::RateLimited, true, Some(7)));

    // Inside a stream there is no header.
    let error = json!({ "code": 402, "message": "Later.", "metadata": { "reason": "in_flight_budget_exhausted" } });
    assert!(served.failure(events([json!({ "error": error })])).may_pass);
    check_final(OpenRouter, 402, &json!({ "message": "Insufficient credits." }), Code::NoCredit, "Your account");
}

#[test]
fn openrouters_403_is_no_bad_key_and_its_404_may_be_a_privacy_setting() {
    let flagged = json!({ "reasons": ["violence"], "flagged_input": "kill the process that is over its quota" });
    let policy = "No endpoints available matching your guardrail restrictions and data policy.";
    for (status, error, code, lead) in [
        (403, json!({ "message": "Flagged.", "metadata": flagged }), Code::Blocked, "The content filter"),
        (403, json!({ "message": "This model is not available in your region." }), Code::ModelFailed, "OpenRouter"),
        (404, json!({ "message": policy }), Code::Blocked, "Your privacy or guardrail settings"),
        (404, json!({ "message": "No endpoints found for tutor." }), Code::ModelNotFound, "OpenRouter"),
    ] {
        check_final(OpenRouter, status, &error, code, lead);
    }
}

#[test]
fn a_servers_own_fault_may_pass_and_a_bad_request_does_not() {
    let served = Served::by(Compatible);
    for status in [400, 408, 409, 422, 500, 502, 504, 524] {
        let error = served.failure(Reply::status(status, "Oh dear."));
        assert_eq!((error.code, error.may_pass), (Code::ModelFailed, !matches!(status, 400 | 422)), "{status}");
    }
    for (kind, event) in [
        (Anthropic, json!({ "type": "error", "error": { "type": "api_error", "message": "Oh dear." } })),
        (OpenAi, json!({ "type": "response.failed", "response": { "error": { "code": "server_error" } } })),
    ] {
        assert!(Served::by(kind).failure(events([event])).may_pass, "{kind:?}");
    }
}

#[test]
fn a_gateways_refusal_of_tools_is_known_in_any_wording() {
    let served = Served::by(Compatible);
    let code_with_tools = |message| {
        served.server.push(Reply::status(400, message));
        served.send(&Request { tools: &tools(), ..Request::new(&question()) }).1.unwrap_err().code
    };
    for message in [
        "Function tools with reasoning_effort are not supported for tutor in /v1/chat/completions.",
        "UnsupportedParamsError: this backend does not support parameters: ['tools']",
        "Unknown parameter: 'tools'.",
        "body.tools: Extra inputs are not permitted",
    ] {
        assert_eq!(code_with_tools(message), Code::NoTools, "{message}");
        assert_eq!(served.failure(Reply::status(400, message)).code, Code::ModelFailed, "no tools were sent");
    }
    for message in ["Unsupported value: 'temperature'.", "This tool_choice is not supported.", "A tool has no name."] {
        assert_eq!(code_with_tools(message), Code::ModelFailed, "{message}");
    }
}

#[test]
fn claudes_reason_for_declining_is_quoted() {
    let delta = json!({ "stop_reason": "refusal", "stop_details": { "explanation": "It asks for an exploit." } });
    let error = Served::by(Anthropic).failure(events([json!({ "type": "message_delta", "delta": delta })]));
    assert!(error.code == Code::Blocked && error.message.ends_with("It asks for an exploit."), "{error:?}");
}
