use std::net::TcpListener;
use std::thread;

use lectern_test_servers::{Fault, GitServer, ModelServer, Reply};
use lectern_types::{Code, Error};

use crate::fixture::{DONE, KEY, ask, at, event, receive};

#[track_caller]
fn check(reply: Reply, code: Code, ends_with: &str) -> Error {
    let error = receive(reply).1.unwrap_err();
    assert!(error.code == code && error.message.ends_with(ends_with) && !error.hint.is_empty(), "{error:?}");
    error
}

#[test]
fn a_refusal_has_its_code_and_the_servers_own_words() {
    for (status, message, code) in [
        (401, "Incorrect API key provided.", Code::ModelAuthFailed),
        (400, "API key not valid. Please pass a valid API key.", Code::ModelAuthFailed),
        (404, "model \"tutor\" not found, try pulling it first", Code::ModelNotFound),
        (400, "tutor is not a valid model ID", Code::ModelNotFound),
        (429, "Slow down.", Code::RateLimited),
        (400, "This model's maximum context length is 8192 tokens.", Code::ContextOverflow),
        (400, "the request exceeds the available context size, try increasing it", Code::ContextOverflow),
        (400, "prompt is too long: 210000 tokens > 200000 maximum", Code::ContextOverflow),
        (402, "Insufficient credits.", Code::NoCredit),
        (503, "Loading model", Code::Overloaded),
    ] {
        check(Reply::status(status, message), code, message);
    }
}

#[test]
fn a_limit_on_tokens_a_minute_is_not_an_overflow() {
    let body = r#"{"error": {"message": "Request too large.", "type": "tokens", "code": "rate_limit_exceeded"}}"#;
    check(Reply::raw(413, [body]), Code::QuotaSpent, "Request too large.");
}

#[test]
fn the_servers_words_are_found_in_any_usual_shape() {
    for body in [
        r#"{"error": "Out of memory"}"#,
        r#"{"object": "error", "message": "Out of memory"}"#,
        r#"{"detail": "Out of memory"}"#,
        r#"[{"error": {"code": 500, "message": "Out of memory"}}]"#,
        "Out of\nmemory\n",
    ] {
        check(Reply::raw(500, [body]), Code::ModelFailed, "(HTTP 500): Out of memory");
    }
}

#[test]
fn a_web_page_is_not_quoted_and_a_long_message_is_shortened() {
    check(Reply::raw(502, ["<html><h1>Bad Gateway</h1></html>"]), Code::ModelFailed, "(HTTP 502).");
    assert!(check(Reply::status(500, &"å".repeat(9000)), Code::ModelFailed, "å…").message.chars().count() < 700);
}

#[test]
fn an_error_inside_a_stream_keeps_the_text_before_it() {
    let error = "data: {\"error\": {\"code\": 429, \"message\": \"Provider is busy\"}}\n\n";

    let (text, outcome) = receive(Reply::raw(200, [&event("A strict", None), error, DONE]));

    let error = outcome.unwrap_err();
    assert_eq!((text.as_str(), error.code), ("A strict", Code::RateLimited));
    assert!(error.message.ends_with("Provider is busy"));
}

#[test]
fn an_answer_that_a_filter_stopped_is_not_complete() {
    check(Reply::raw(200, [&event("", Some("content_filter")), DONE]), Code::Blocked, "stopped the answer.");
}

#[test]
fn a_reply_that_is_no_stream_points_at_the_address() {
    let error = check(Reply::raw(200, ["<html>Welcome</html>"]), Code::ModelFailed, "not with a model's answer.");
    assert!(error.hint.contains("/v1"));
}

#[test]
fn a_key_that_the_server_echoes_is_masked() {
    check(Reply::status(401, &format!("Bad key: {KEY}")), Code::ModelAuthFailed, "Bad key: [key]");
}

#[test]
fn a_missing_key_is_told_from_a_refused_one() {
    let server = ModelServer::start();
    server.push(Reply::status(401, "Unauthorized"));
    let error = ask(&at(&server.base_url(), None)).1.unwrap_err();
    assert!(error.code == Code::ModelAuthFailed && error.message.contains("needs an API key"), "{error:?}");
}

#[test]
fn a_server_that_does_not_answer_in_http_is_unreachable() {
    for scheme in ["http", "https"] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let host = listener.local_addr().unwrap().to_string();
        thread::spawn(move || drop(listener.accept()));

        let base_url = format!("{scheme}://{host}/v1?key={KEY}");
        let error = ask(&at(&base_url, None)).1.unwrap_err();

        assert_eq!(error.code, Code::ModelUnreachable, "{error:?}");
        assert!(error.message.contains(&host) && !error.message.contains(KEY), "{error:?}");
    }
}

#[test]
fn a_redirect_is_not_followed() {
    let (redirecting, elsewhere) = (GitServer::start(), GitServer::start());
    redirecting.set_fault(Fault::RedirectTo(format!("http://{}", elsewhere.host())));

    let error = ask(&at(&redirecting.host(), None)).1.unwrap_err();

    assert_eq!((error.code, elsewhere.requests()), (Code::ModelFailed, vec![]));
}
