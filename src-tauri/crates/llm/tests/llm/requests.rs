use std::env;
use std::process::Command;

use lectern_llm::Endpoint;
use lectern_test_servers::ModelServer;
use lectern_types::{Cancel, Code, Message, Role};
use serde_json::json;

use crate::fixture::{KEY, ask, at, endpoint, stream};

#[test]
fn the_request_holds_the_messages_unchanged_and_nothing_else() {
    let server = ModelServer::start();
    let messages = [
        (Role::System, " Be brief.\n"),
        (Role::User, "blå 漢 <|endoftext|>\r\n\t"),
        (Role::Assistant, "<think>hm</think> Yes.\n\n"),
        (Role::User, "And?"),
    ]
    .map(|(role, text)| Message::new(role, text));

    stream(&endpoint(&server), &messages, &Cancel::default(), &mut |_| {}).unwrap();

    let sent = messages.map(|message| json!({ "role": message.role, "content": message.text }));
    let body =
        json!({ "model": "tutor", "messages": sent, "stream": true, "stream_options": { "include_usage": true } });
    assert_eq!(server.requests()[0].body, body);
}

#[test]
fn a_models_name_is_sent_unchanged_and_changes_nothing_else() {
    let server = ModelServer::start();
    let names = ["tutor", "ollama::llama3", "qwen-max", "o3-mini-high", "claude-opus", "gpt-6", "org/model:Q4_K_M"];

    for name in names {
        ask(&Endpoint { model: name.into(), ..endpoint(&server) }).1.unwrap();
    }

    let requests = server.requests();
    for (name, request) in names.iter().zip(&requests) {
        let mut expected = requests[0].body.clone();
        expected["model"] = json!(name);
        assert_eq!(request.body, expected);
    }
}

#[test]
fn a_key_is_sent_as_a_bearer_token_without_stray_spaces() {
    let server = ModelServer::start();
    ask(&at(&server.base_url(), Some(&format!(" {KEY}\n")))).1.unwrap();
    assert_eq!(server.requests()[0].authorization, Some(format!("Bearer {KEY}")));
}

#[test]
fn a_key_that_cannot_be_one_is_not_sent() {
    let server = ModelServer::start();
    let error = ask(&at(&server.base_url(), Some("sk-12…89"))).1.unwrap_err();
    assert_eq!((error.code, server.requests()), (Code::ModelAuthFailed, vec![]));
}

#[test]
fn no_key_means_no_authorization_header() {
    let server = ModelServer::start();
    for key in [None, Some("")] {
        ask(&at(&server.base_url(), key)).1.unwrap();
    }
    assert_eq!(server.requests().into_iter().map(|request| request.authorization).collect::<Vec<_>>(), [None, None]);
}

/// The environment belongs to the process, so the test above is run again in one of its own.
#[test]
fn the_environment_supplies_neither_a_key_nor_a_proxy_for_loopback() {
    let proxy = ModelServer::start();

    let output = Command::new(env::current_exe().unwrap())
        .args(["--exact", "requests::no_key_means_no_authorization_header"])
        .env("OPENAI_API_KEY", KEY)
        .envs(["HTTP_PROXY", "http_proxy", "ALL_PROXY"].map(|name| (name, proxy.base_url())))
        .env_remove("NO_PROXY")
        .env_remove("no_proxy")
        .output()
        .unwrap();

    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}
