use lectern_llm::{address, owner_of, token_factor};
use lectern_types::Code;
use lectern_types::ProviderKind::{Compatible, Gemini, Ollama, OpenAi, OpenRouter};

use crate::fixture::{KEY, at};

#[test]
fn a_typed_address_is_tidied() {
    for (typed, tidy) in [
        (" https://api.openai.com/v1/ ", "https://api.openai.com/v1"),
        ("https://openrouter.ai/api/v1/chat/completions/", "https://openrouter.ai/api/v1"),
        ("api.openai.com", "https://api.openai.com/v1"),
        ("localhost:11434", "http://localhost:11434/v1"),
        ("192.168.1.20:8080/", "http://192.168.1.20:8080/v1"),
        ("[::1]:8080", "http://[::1]:8080/v1"),
        ("localhost.example.edu", "https://localhost.example.edu/v1"),
        ("llm.example.edu:80", "https://llm.example.edu:80/v1"),
        ("https://example.edu/openai/chat/completions?api-version=1#top", "https://example.edu/openai?api-version=1"),
    ] {
        assert_eq!(address(Compatible, typed).as_deref(), Ok(tidy));
        assert_eq!(address(Compatible, tidy).as_deref(), Ok(tidy));
    }
}

#[test]
fn what_is_no_servers_address_is_refused_without_being_quoted() {
    for typed in ["", "http://", "my secret", "ftp://example.edu", "https://ada:secret@example.edu/v1", "localhost:x"] {
        let error = address(Compatible, typed).unwrap_err();
        assert!(error.code == Code::InvalidUrl && !format!("{error:?}").contains("secret"), "{typed}: {error:?}");
    }
}

#[test]
fn an_address_is_tidied_for_its_kind() {
    for (kind, typed, tidy) in [
        (Ollama, "localhost:11434", "http://localhost:11434/api"),
        (Ollama, "http://localhost:11434/v1/", "http://localhost:11434/api"),
        (Gemini, "generativelanguage.googleapis.com", "https://generativelanguage.googleapis.com/v1beta"),
        (OpenRouter, "openrouter.ai", "https://openrouter.ai/api/v1"),
    ] {
        assert_eq!([address(kind, typed).unwrap(), address(kind, tidy).unwrap()], [tidy; 2]);
    }
}

#[test]
fn only_a_providers_own_scheme_host_and_port_are_its() {
    assert_eq!(owner_of("https://API.openai.com/v1"), Some(OpenAi));
    assert_eq!(owner_of("https://generativelanguage.googleapis.com/v1beta/openai"), Some(Gemini));
    for other in [
        "http://api.openai.com/v1",
        "https://api.anthropic.com:8443/v1",
        "https://api.openai.com.example.edu/v1",
        "https://api.openai.com@example.edu/v1",
        "https://example.edu/api.openai.com",
        "",
    ] {
        assert_eq!(owner_of(other), None, "{other}");
    }
}

#[test]
fn a_models_name_decides_its_token_factor() {
    for (factor, models) in [
        (1.0, &["gpt-4o-mini", "GPT-5", "o3", "openai/gpt-4.1", "openai/gpt-oss-20b"][..]),
        (1.05, &["llama3.2:3b", "meta-llama/Meta-Llama-3-8B-Instruct", "llama-3.3-70b"]),
        (1.6, &["claude-sonnet-4-5", "anthropic/claude-3.5-haiku"]),
        (1.3, &["gemini-2.5-flash", "gpt-4", "codellama-34b", "open_llama_3b", "tutor", ""]),
    ] {
        for model in models {
            assert_eq!(token_factor(model), factor, "{model}");
        }
    }
}

#[test]
fn an_endpoint_does_not_show_its_key() {
    let endpoint = at("http://localhost/v1", Some(KEY));
    assert!(!format!("{endpoint:?}").contains(KEY));
}
