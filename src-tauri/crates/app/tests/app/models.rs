use lectern_app::{App, Environment, ModelChoice, ModelEdit, ModelView, ProviderDraft, RepoEdit, WindowSource};
use lectern_test_servers::{ModelServer, Provider, Reply, until};
use lectern_types::{Cancel, Code, Mode, ModelId, ProviderKind};
use serde_json::json;
use tempfile::TempDir;

use crate::Desk;

const KEY: &str = "key-3Jd8Qw1Zx";

/// An app with no model, whose vault never reaches for this computer's keyring.
struct Bare {
    app: std::sync::Arc<App>,
    _home: TempDir,
}

impl Bare {
    fn new(environment: Environment) -> Self {
        let home = tempfile::tempdir().unwrap();
        let passphrase = Some("correct horse battery".into());
        Self {
            app: App::open(Environment { home: home.path().to_owned(), passphrase, ..environment }).unwrap(),
            _home: home,
        }
    }

    /// With one model from that provider's list.
    fn with(kind: ProviderKind, name: &str) -> (Self, ModelServer, ModelId) {
        let (bare, server) = (Self::new(Environment::default()), serve(kind));
        let provider = bare.app.models.add_provider(kind, draft(&server, None)).unwrap();
        let id = bare.app.models.add_model(provider, name.to_owned()).unwrap();
        (bare, server, id)
    }

    fn model(&self) -> ModelView {
        self.app.settings().unwrap().models.remove(0)
    }

    /// Asks the default model a question of about this many tokens, and gives the last prompt's count and its budget.
    fn ask(&self, words: usize) -> (usize, usize) {
        let asked = self.app.chats.ask(&"word ".repeat(words), ModelChoice::default(), &Cancel::default(), &mut |_| {});
        let usage = asked.unwrap().manifest.usage;
        (usage.total, usage.budget.unwrap())
    }
}

fn serve(kind: ProviderKind) -> ModelServer {
    ModelServer::of(serde_json::from_value::<Provider>(json!(kind)).unwrap())
}

fn draft(server: &ModelServer, key: Option<&str>) -> ProviderDraft {
    ProviderDraft { address: server.base_url(), key: key.map(Into::into), test: true }
}

#[test]
fn a_provider_is_stored_only_once_its_key_has_worked_and_the_key_is_never_shown() {
    let (Bare { app, _home }, server) = (Bare::new(Environment::default()), serve(ProviderKind::Gemini));
    server.require_key(KEY);
    assert_eq!(
        app.models.add_provider(ProviderKind::Gemini, draft(&server, Some("wrong"))).unwrap_err().code,
        Code::ModelAuthFailed
    );
    assert!(app.settings().unwrap().providers.is_empty() && app.secrets.credentials().unwrap().is_empty());

    let run = |name: &str, args| crate::call(&app, json!({ "name": name, "args": args })).unwrap();
    let replies = [
        run(
            "add_provider",
            json!({ "kind": "gemini", "draft": { "address": server.base_url(), "key": KEY, "test": true } }),
        ),
        run("list_models", json!({ "provider": "gemini" })),
        run("add_model", json!({ "provider": "gemini", "name": "gemini-flash-latest" })),
        run("test_model", json!({ "model": null })),
        json!(app.settings().unwrap()),
    ];

    assert!(!json!(replies).to_string().contains(KEY));
    assert_eq!(server.requests()[0].authorization.as_deref(), Some(KEY));
    let model = &replies[4]["models"][0];
    assert_eq!(
        json!([model["label"], model["window"], replies[4]["default_model"]]),
        json!(["Gemini Flash Latest", 1_048_576, "gemini/gemini-flash-latest"])
    );
    assert_eq!(app.models.add_provider(ProviderKind::Gemini, draft(&server, None)).unwrap_err().code, Code::NameTaken);
}

#[test]
fn a_key_neither_follows_a_provider_to_another_server_nor_outlasts_it() {
    let (bare, first, id) = Bare::with(ProviderKind::OpenRouter, "openrouter/auto");
    let (app, second) = (&bare.app, serve(ProviderKind::OpenRouter));
    app.models.edit_provider(id.provider().into(), draft(&first, Some(KEY))).unwrap();

    app.models.edit_provider(id.provider().into(), draft(&second, None)).unwrap();
    app.models.test_model(Some(id.clone())).unwrap();
    assert_eq!(second.requests()[0].authorization, None);

    app.models.edit_provider(id.provider().into(), draft(&first, None)).unwrap();
    app.models.remove_provider(id.provider().into()).unwrap();
    let settings = app.settings().unwrap();
    assert!(settings.models.is_empty() && settings.default_model.is_none() && settings.credentials.is_empty());
}

#[test]
fn a_key_from_the_environment_goes_only_where_it_is_meant() {
    let provider_keys = vec![(ProviderKind::Gemini, "geminis".into()), (ProviderKind::OpenAi, "openais".into())];
    let Bare { app, _home } =
        Bare::new(Environment { provider_keys, api_key: Some("named".into()), ..Environment::default() });
    let (gemini, first, second) = (serve(ProviderKind::Gemini), ModelServer::start(), ModelServer::start());
    app.models
        .add_model(app.models.add_provider(ProviderKind::Gemini, draft(&gemini, None)).unwrap(), "flash".into())
        .unwrap();
    for server in [&first, &second] {
        app.models.add_default_model(&server.base_url(), "m", 9000).unwrap();
    }

    app.settings().unwrap().models.into_iter().for_each(|model| drop(app.models.test_model(Some(model.id)).unwrap()));

    let keys = [gemini, first, second].map(|server| server.requests().remove(0).authorization);
    assert_eq!(keys, [None, None, Some("Bearer named".to_owned())]);
    let variables: Vec<_> =
        app.models.provider_presets().unwrap().into_iter().filter_map(|it| it.key_variable).collect();
    assert_eq!(variables, ["GEMINI_API_KEY", "OPENAI_API_KEY"]);
}

#[test]
fn local_servers_are_offered_until_they_are_added() {
    let (ollama, other) = (serve(ProviderKind::Ollama), serve(ProviderKind::Compatible));
    let local_servers = vec![(ProviderKind::Ollama, ollama.base_url()), (ProviderKind::LmStudio, other.base_url())];
    let Bare { app, _home } = Bare::new(Environment { local_servers, ..Environment::default() });
    let found: Vec<_> = app.models.find_providers().unwrap().into_iter().map(|it| (it.kind, it.models)).collect();
    assert_eq!(found, [(ProviderKind::Ollama, 3)]);

    app.models
        .add_provider(ProviderKind::Ollama, ProviderDraft { address: String::new(), key: None, test: true })
        .unwrap();

    assert_eq!(app.models.find_providers().unwrap(), []);
}

#[test]
fn the_students_window_overrules_the_providers_within_what_the_model_can_take() {
    let (bare, server, id) = Bare::with(ProviderKind::Ollama, "llama3.2:3b");
    let set = |window| bare.app.models.edit_model(id.clone(), vec![ModelEdit::Window(window)]);
    assert_eq!([Some(128), Some(200_000)].map(|window| set(window).unwrap_err().code), [Code::InvalidInput; 2]);

    for (window, used) in [(Some(32_768), 32_768), (None, 16_384)] {
        set(window).unwrap();
        bare.app.models.list_models(id.provider().into()).unwrap();
        bare.ask(1);
        assert_eq!(server.requests().pop().unwrap().body["options"]["num_ctx"], used);
    }
}

#[test]
fn no_other_model_stands_in_for_a_default_that_was_removed() {
    let (bare, server, id) = Bare::with(ProviderKind::Ollama, "llama3.2:3b");
    let other = bare.app.models.add_model(id.provider().into(), "smollm2:135m".into()).unwrap();
    bare.app.models.remove_model(id.clone()).unwrap();
    assert_eq!([None, Some(id)].map(|id| bare.app.models.test_model(id).unwrap_err().code), [Code::NoModel; 2]);

    bare.app.models.set_default_model(other).unwrap();
    bare.app.models.test_model(None).unwrap();
    assert_eq!(server.requests()[0].body["model"], "smollm2:135m");
}

#[test]
fn an_answer_may_be_as_long_as_the_model_allows_at_no_cost_to_the_budget() {
    for (name, longest, budget) in
        [("claude-sonnet-4-5", 64_000, 64_000), ("claude-3-haiku", 4096, 15_360), ("claude-unlisted", 64_000, 15_360)]
    {
        let (bare, server, _) = Bare::with(ProviderKind::Anthropic, name);
        assert_eq!(bare.ask(1).1, budget);
        assert_eq!(server.requests()[0].body["max_tokens"], longest);
    }
}

#[test]
fn the_prompt_and_the_answers_limit_fit_the_window_together() {
    let (bare, server, _) = Bare::with(ProviderKind::OpenRouter, "example/model-1");
    for (words, least) in [(10, 30_000), (18_000, 8192)] {
        let counted = bare.ask(words).0;
        let limit = server.requests().pop().unwrap().body["max_tokens"].as_u64().unwrap() as usize;
        assert!(limit >= least && counted * 13 / 10 + limit <= 32_768, "{counted} and {limit}");
    }
}

#[test]
fn an_overflow_that_the_answers_limit_caused_teaches_nothing_of_the_window() {
    let (bare, server, _) = Bare::with(ProviderKind::Anthropic, "claude-sonnet-4-5");
    server.push(Reply::status(400, "The input and the output exceed the context window."));
    assert_eq!((bare.ask(5000).1, server.requests().len(), bare.model().window), (64_000, 2, 200_000));
}

#[test]
fn a_model_that_was_never_added_is_an_error_and_nothing_is_sent() {
    let (bare, cloud, _) = Bare::with(ProviderKind::OpenRouter, "anthropic/claude-sonnet-4.5");
    let (app, local) = (&bare.app, serve(ProviderKind::Ollama));
    let provider = app.models.add_provider(ProviderKind::Ollama, draft(&local, None)).unwrap();
    app.models.add_model(provider.clone(), "smollm2:135m".into()).unwrap();
    [provider, "openrouter".into()].into_iter().for_each(|it| drop(app.models.add_model(it, "twin".into()).unwrap()));
    let ask = |model: &str| {
        let choice = ModelChoice { model: Some(model.into()), ..ModelChoice::default() };
        app.chats.ask("Hello", choice, &Cancel::default(), &mut |_| {}).map(drop)
    };
    for (typed, hint) in [
        ("ollama/llama3.2:3b", "lectern model add ollama/llama3.2:3b"),
        ("olama/smollm2:135m", "lectern model list"),
        ("lmstudio/qwen3", "lectern model list"),
        ("llama3.2:3b", "lectern model list"),
        ("anthropic/claude-sonnet-4.5", "openrouter/anthropic/claude-sonnet-4.5?"),
        ("twin", "ollama/twin or openrouter/twin?"),
    ] {
        let error = ask(typed).unwrap_err();
        assert!(error.code == Code::NoModel && error.hint.contains(hint), "{error:?}");
    }
    assert!(cloud.requests().is_empty() && local.requests().is_empty());

    ask("smollm2:135m").unwrap();
    assert_eq!((cloud.requests().len(), local.requests().len()), (0, 1));
}

#[test]
fn reported_usage_lowers_the_budget_at_once_and_raises_it_slowly() {
    let (bare, server, _) = Bare::with(ProviderKind::Compatible, "tutor");
    let (counted, guessed) = bare.ask(10);
    let budget_after = |words: usize, ratio: f64| {
        server.push(Reply::Counted {
            text: "Yes.".into(),
            prompt_tokens: ((counted + words - 10) as f64 * ratio) as usize,
        });
        bare.ask(words);
        bare.ask(10).1
    };
    let room = |factor: f64| (6144.0 / factor) as usize;
    assert_eq!(guessed, room(1.3));

    assert_eq!(budget_after(10, 2.0), guessed, "a short prompt teaches nothing");
    assert_eq!(budget_after(2000, 0.1), guessed, "nor does a count of only what was not cached");
    assert_eq!(budget_after(2000, 2.0), room(2.1));
    assert_eq!(budget_after(2000, 1.0), room(1.75));
}

#[test]
fn an_overflow_teaches_the_window_until_the_student_sets_one() {
    let (bare, server, id) = Bare::with(ProviderKind::Compatible, "unlisted");
    assert_eq!((bare.model().window, bare.model().window_source), (32_768, WindowSource::Assumed));

    server.push(Reply::Overflow { window: 4096 });
    bare.ask(5000);
    assert_eq!((bare.model().window, bare.model().window_source), (4096, WindowSource::Overflow));

    bare.app.models.edit_model(id, vec![ModelEdit::Window(Some(9000))]).unwrap();
    assert_eq!((bare.model().window, bare.model().window_source), (9000, WindowSource::Student));
}

#[test]
fn a_guess_after_an_overflow_is_kept_only_if_it_worked_and_never_lowers_ollamas_window() {
    for (kind, name) in [(ProviderKind::Ollama, "llama3.2:3b"), (ProviderKind::Compatible, "unlisted")] {
        let (desk, server) = (Desk::new(), serve(kind));
        desk.origin().commit(&[("large.py", "value = compute()\n".repeat(9000))]);
        let (repo, chat) = desk.start(&desk.git.url("course/labs"));
        desk.edit(repo, RepoEdit::Mode(Mode::MentionsOnly));
        let provider = desk.app.models.add_provider(kind, draft(&server, None)).unwrap();
        desk.app.models.set_default_model(desk.app.models.add_model(provider.clone(), name.into()).unwrap()).unwrap();
        let room = || {
            let workspace = desk.workspace();
            (workspace.settings.models[1].window, workspace.chats[0].budget.tokens)
        };
        let overflowing = |times, message| {
            (0..times).for_each(|_| server.push(Reply::status(400, "the input length exceeds the context length")));
            desk.ask(chat, message).error.map(|error| error.code)
        };
        let before = room();

        assert_eq!((overflowing(1, "Hello"), room()), (Some(Code::ContextOverflow), before));
        assert_eq!((overflowing(2, "@git:labs:large.py"), room()), (Some(Code::ContextOverflow), before));
        assert_eq!(overflowing(1, "@git:labs:large.py"), None);
        assert!(room().1 < before.1 && (room().0 == before.0) == (kind == ProviderKind::Ollama), "{kind:?}");

        desk.app.models.list_models(provider).unwrap();
        assert_eq!(room().0, before.0);
    }
}

#[test]
fn a_window_that_is_set_during_an_answer_goes_before_that_answers_guess() {
    let (desk, server) = (Desk::new(), serve(ProviderKind::Compatible));
    desk.origin().commit(&[("large.py", "value = compute()\n".repeat(9000))]);
    let (_, chat) = desk.start(&desk.git.url("course/labs"));
    let provider = desk.app.models.add_provider(ProviderKind::Compatible, draft(&server, None)).unwrap();
    let model = desk.app.models.add_model(provider, "unlisted".into()).unwrap();
    desk.app.models.set_default_model(model.clone()).unwrap();
    server.push(Reply::status(400, "the input length exceeds the context length"));
    server.push(Reply::held("First half", " and the rest"));
    desk.app.chats.send(chat, "@git:labs:large.py".into()).unwrap();
    desk.wait(|event| matches!(event, lectern_app::Event::Answer { text, .. } if text == "First half").then_some(()));

    desk.app.models.edit_model(model, vec![ModelEdit::Window(Some(30_000))]).unwrap();
    server.release();

    assert_eq!(desk.ended_turn().error, None);
    assert_eq!(desk.workspace().settings.models[1].window, 30_000);
}

#[test]
fn an_address_that_holds_a_key_is_not_stored() {
    let (Bare { app, _home }, server) = (Bare::new(Environment::default()), serve(ProviderKind::Gemini));
    let address = format!("{}?key={KEY}", server.base_url());
    let added = app
        .models
        .add_provider(ProviderKind::Gemini, ProviderDraft { address: address.clone(), key: None, test: true });
    let set = app.models.add_default_model(&address, "m", 9000);
    for error in [added.unwrap_err(), set.unwrap_err()] {
        assert!(error.code == Code::InvalidUrl && !format!("{error:?}").contains(KEY), "{error:?}");
    }
}

#[test]
fn a_second_provider_on_a_server_cannot_replace_the_key_of_the_first() {
    let (Bare { app, _home }, server) = (Bare::new(Environment::default()), ModelServer::start());
    let first = app.models.add_provider(ProviderKind::Compatible, draft(&server, Some(KEY))).unwrap();
    let second = |key: &str| ProviderDraft { address: server.base_url() + "/b", key: Some(key.into()), test: false };
    assert_eq!(app.models.add_provider(ProviderKind::Compatible, second("another")).unwrap_err().code, Code::NameTaken);
    app.models.add_provider(ProviderKind::Compatible, second(KEY)).unwrap();

    server.require_key(KEY);
    app.models.list_models(first).unwrap();
}

#[test]
fn a_refusal_of_tools_is_remembered_until_the_student_turns_them_on() {
    let (bare, server, id) = Bare::with(ProviderKind::Compatible, "tutor");
    server.push(Reply::NoTools);
    bare.ask(1);
    bare.app.models.list_models(id.provider().into()).unwrap();
    assert!(!bare.model().takes_tools);

    bare.app.models.edit_model(id, vec![ModelEdit::Tools(true)]).unwrap();
    assert!(bare.model().takes_tools);
}

#[test]
fn lm_studios_window_is_read_again_once_a_question_has_loaded_the_model() {
    let (bare, server, _) = Bare::with(ProviderKind::LmStudio, "google/gemma-3-4b");
    assert_eq!(bare.model().window, 4096);
    let loaded = json!({ "type": "llm", "key": "google/gemma-3-4b", "loaded_instances": [{ "config": { "context_length": 20_000 } }] });
    server.set_list("/api/v1/models", json!({ "models": [loaded] }));

    bare.ask(1);

    until(|| bare.model().window == 20_000);
}
