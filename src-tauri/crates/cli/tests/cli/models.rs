use lectern_test_servers::{ModelServer, Provider};
use serde_json::json;

use crate::Terminal;

#[test]
fn a_local_server_is_found_and_its_models_are_added_changed_and_removed() {
    let (mut terminal, ollama) = (Terminal::new(), ModelServer::of(Provider::Ollama));
    terminal.set("LECTERN_OLLAMA_URL", &ollama.base_url());
    let transcript = terminal.transcript(&[
        &["provider", "find"],
        &["provider", "add", "lmstudio"],
        &["provider", "add", "ollama"],
        &["provider", "models", "olama"],
        &["provider", "models", "ollama"],
        &["model", "add", "ollama/llama3.2:3b"],
        &["model", "add", "ollama/mistyped"],
        &["model", "use", "ollama/smollm2:135m"],
        &["model", "remove", "ollama/mistyped"],
        &["model", "edit", "ollama/llama3.2:3b", "--window", "32k", "--tools", "false"],
        &["model", "test"],
        &["provider", "list"],
        &["provider", "remove", "ollama"],
        &["model", "show"],
    ]);
    insta::assert_snapshot!(transcript.replace(&ollama.base_url(), "OLLAMA"));
}

#[test]
fn ask_goes_to_the_model_that_is_named_with_that_providers_key() {
    let (mut terminal, usual, anthropic) =
        (Terminal::new(), ModelServer::start(), ModelServer::of(Provider::Anthropic));
    terminal.set("LECTERN_PASSPHRASE", "correct horse battery");
    terminal.set("ANTHROPIC_API_KEY", "only-for-anthropics-own-host");
    terminal.json(&["model", "set", "--base-url", &usual.base_url(), "--model", "tutor", "--window", "8000"]);
    anthropic.require_key("sk-ant-mine");
    let add = ["provider", "add", "anthropic", "--base-url", &anthropic.base_url(), "--key"];
    assert!(terminal.piped(&add, "wrong\n").err.contains("refused the API key"));
    assert_eq!(terminal.piped(&add, "sk-ant-mine\n").status, 0);
    let listed = terminal.json(&["model", "add", "anthropic/claude-sonnet-4-5"]);
    assert_eq!(listed["models"][1]["window"], 200_000);

    terminal.json(&["ask", "Hello", "--model", "anthropic/claude-sonnet-4-5"]);
    assert_eq!(terminal.error(&["ask", "Hello", "--model", "anthropic/claude-3-haiku"]), "no-model");
    terminal.json(&["ask", "Hello", "--model", "tutor"]);

    let asked = [anthropic, usual]
        .map(|server| server.requests().remove(0))
        .map(|it| json!([it.body["model"], it.authorization]));
    assert_eq!(asked, [json!(["claude-sonnet-4-5", "sk-ant-mine"]), json!(["tutor", null])]);
}
