//! Runs git servers, a model server and a model hub for tests that are not written in Rust.
//!
//! It prints one line of JSON with their addresses. Then it answers each [`Command`] on standard input, one line of
//! JSON each, with `{"ok": value}` (or `{"error": text}` if it cannot read it), and ends when the input does.

#[cfg(unix)]
use std::cell::OnceCell;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;

#[cfg(target_os = "linux")]
use lectern_test_servers::NotificationService;
#[cfg(unix)]
use lectern_test_servers::SshServer;
use lectern_test_servers::{Fault, GitServer, Hub, HubFault, KeyKind, ModelServer, Provider, Reply, TestKey};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Command {
    Commit {
        repo: String,
        files: BTreeMap<String, String>,
    },
    Git {
        repo: String,
        args: Vec<String>,
    },
    Fault {
        fault: Fault,
    },
    HubFault {
        fault: HubFault,
    },
    Reply {
        reply: Reply,
        model: Option<String>,
    },
    /// Starts another model server, which speaks this provider's format and wants this key.
    Provider {
        provider: Provider,
        key: Option<String>,
    },
    Release,
    Requests,
    /// Starts an SSH server for the same repositories, unless it runs already.
    #[cfg(unix)]
    Ssh,
    #[cfg(unix)]
    Authorize {
        public: String,
    },
    /// Starts a notification service on this session bus.
    #[cfg(target_os = "linux")]
    Notifications {
        bus: String,
    },
    Keygen,
    RequireToken {
        token: Option<String>,
    },
}

struct Servers {
    #[cfg(unix)]
    ssh: OnceCell<SshServer>,
    git: GitServer,
    model: ModelServer,
    providers: RefCell<Vec<ModelServer>>,
    hub: Hub,
    #[cfg(target_os = "linux")]
    notifications: OnceCell<NotificationService>,
}

fn main() -> io::Result<()> {
    let (git, model, hub) = (GitServer::start(), ModelServer::start(), Hub::start());
    println!(
        "{}",
        json!({ "git_host": git.host(), "git_root": git.root(), "model_url": model.base_url(), "hub_url": hub.url() })
    );
    let servers = Servers {
        #[cfg(unix)]
        ssh: OnceCell::new(),
        git,
        model,
        providers: RefCell::default(),
        hub,
        #[cfg(target_os = "linux")]
        notifications: OnceCell::new(),
    };
    for line in io::stdin().lines() {
        let answer = match serde_json::from_str(&line?) {
            Ok(command) => json!({ "ok": run(command, &servers) }),
            Err(cause) => json!({ "error": cause.to_string() }),
        };
        println!("{answer}");
    }
    Ok(())
}

fn run(command: Command, servers: &Servers) -> Value {
    let Servers { git, model, .. } = servers;
    #[cfg(unix)]
    let ssh = || servers.ssh.get_or_init(|| SshServer::serving(git.root()));
    match command {
        Command::Commit { repo, files } => {
            let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text)).collect();
            return json!(git.repo(&repo).commit(&files));
        }
        Command::Git { repo, args } => {
            return json!(git.repo(&repo).git(&args.iter().map(String::as_str).collect::<Vec<_>>()));
        }
        Command::Provider { provider, key } => {
            let server = ModelServer::of(provider);
            key.inspect(|key| server.require_key(key));
            let base_url = server.base_url();
            servers.providers.borrow_mut().push(server);
            return json!(base_url);
        }
        Command::Requests => return json!(model.requests()),
        #[cfg(unix)]
        Command::Ssh => {
            return json!({ "host": ssh().host(), "fingerprint": ssh().fingerprint(), "url_prefix": ssh().url_prefix() });
        }
        #[cfg(unix)]
        Command::Authorize { public } => ssh().authorize(&public),
        #[cfg(target_os = "linux")]
        Command::Notifications { bus } => _ = servers.notifications.get_or_init(|| NotificationService::on(&bus)),
        Command::Keygen => {
            let key = TestKey::generate(KeyKind::Ed25519);
            return json!({ "private": key.private(), "public": key.public() });
        }
        Command::RequireToken { token } => git.require_token(token.as_deref()),
        Command::Fault { fault } => git.set_fault(fault),
        Command::HubFault { fault } => servers.hub.set_fault(fault),
        Command::Reply { reply, model: None } => model.push(reply),
        Command::Reply { reply, model: Some(name) } => model.push_for(&name, reply),
        Command::Release => model.release(),
    }
    Value::Null
}
