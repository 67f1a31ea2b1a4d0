//! `lectern repo`.

use std::path::Path;
use std::{fs, io};

use lectern_app::{App, FileVerdict, Input, Repo, RepoEdit, RepoState};
use lectern_types::{Code, Error, Result, counted, grouped};
use serde_json::{Value, json};

use crate::args::{Address, RepoCommand};
use crate::asking::unlocking;
use crate::output::{Output, table, warning};
use crate::waiting::{INTERRUPT, pulling};

/// What scripts may rely on. The window's own view of a repository is free to change.
fn listed(repo: &Repo) -> Value {
    json!({
        "id": repo.id,
        "alias": repo.alias,
        "url": repo.url,
        "state": repo.state,
        "commit": repo.commit,
        "branch": repo.pulled_branch,
        "pulled_at": repo.pulled_at,
        "rules": repo.rules,
        "auto_pull": repo.auto_pull,
        "error": repo.error,
        "stale": repo.stale,
    })
}

pub fn run(app: &App, command: RepoCommand, output: Output) -> Result<()> {
    match command {
        RepoCommand::Add(Address { url, alias, branch }) => {
            let repo =
                pulling(app, |watch| app.repos.add_pulled_repo(&url, alias.as_deref(), branch.as_deref(), watch))?;
            if let Err(error) = unlocking(app, || app.secrets.save_pasted_tokens(&INTERRUPT)) {
                warning(&format!("The token in the URL was used, but not stored. {error} {}", error.hint));
            }
            output.result(&listed(&repo), || format!("Added {}. Mention it as @git:{}", repo.url, repo.alias))
        }
        RepoCommand::Pull { alias } => {
            let repo = app.repos.global_repo(&alias)?;
            let report = pulling(app, |watch| app.repos.pull(repo.id, watch))?;
            output.result(&report, || match report.changed.len() {
                0 => format!("{} is up to date.", repo.alias),
                changed => {
                    format!("{}: {} changed.\n  {}", repo.alias, counted(changed, "file"), report.changed.join("\n  "))
                }
            })
        }
        RepoCommand::List => {
            let repos = app.repos.global_repos()?;
            output.result(&repos.iter().map(listed).collect::<Value>(), || table(repos.iter().map(row)))
        }
        RepoCommand::Filter { alias, rules } => {
            let repo = app.repos.global_repo(&alias)?;
            let saved = app.repos.import_rules(repo.id, &rules, &read(&rules)?)?;
            saved.iter().for_each(|problem| warning(&format!("Line {}: {}", problem.line, problem.message)));
            let warnings: Vec<_> = saved.iter().map(|it| json!({ "line": it.line, "message": it.message })).collect();
            output.result(&json!({ "alias": repo.alias, "warnings": warnings }), || {
                format!("Set the rules of {}.", repo.alias)
            })
        }
        RepoCommand::AutoPull { alias, on } => {
            app.repos.edit_repo(app.repos.global_repo(&alias)?.id, RepoEdit::AutoPull(on))?;
            let repo = app.repos.global_repo(&alias)?;
            output.result(&listed(&repo), || {
                format!("Auto Pull is {} for {}.", if on { "on" } else { "off" }, repo.alias)
            })
        }
        RepoCommand::Files { alias } => {
            let files = app.repos.files(app.repos.global_repo(&alias)?.id)?;
            output.result(&files, || file_list(&files))
        }
        RepoCommand::Remove { alias } => {
            let repo = app.repos.global_repo(&alias)?;
            let kept = app.repos.remove_repo(repo.id)?;
            kept.iter().for_each(crate::storage::warn_of_kept);
            output.result(&json!({ "id": repo.id, "alias": repo.alias, "kept": kept }), || {
                format!("Removed {}.", repo.alias)
            })
        }
    }
}

fn row(repo: &Repo) -> [String; 5] {
    let state = match repo.state {
        RepoState::Unpulled => "unpulled",
        RepoState::Pulling => "pulling",
        RepoState::Pulled if repo.stale.is_some() => "stale",
        RepoState::Pulled => "pulled",
        RepoState::Error => "error",
    };
    let commit = repo.commit.as_deref().unwrap_or("-").chars().take(7).collect();
    let error = repo.error.as_ref().or(repo.stale.as_ref()).map(|error| format!("  ({error})")).unwrap_or_default();
    let branch = repo.pulled_branch.clone().unwrap_or_else(|| "-".to_owned());
    [repo.alias.clone(), state.to_owned(), branch, commit, format!("{}{error}", repo.url)]
}

fn file_list(files: &[FileVerdict]) -> String {
    let line = |file: &FileVerdict| match file.tokens {
        Some(tokens) => format!("in  {:>9}  {}\n", grouped(tokens), file.path),
        None => format!("out {:>9}  {}  ({})\n", "", file.path, file.reason),
    };
    let tokens: Vec<usize> = files.iter().filter_map(|file| file.tokens).collect();
    let share = format!("{} of {}", grouped(tokens.len()), counted(files.len(), "file"));
    files.iter().map(line).chain([format!("{share} in, {}", counted(tokens.iter().sum(), "token"))]).collect()
}

fn read(path: &Path) -> Result<Vec<u8>> {
    if path == "-" {
        return Input::Rules.read(io::stdin());
    }
    let unreadable = |cause| Error { code: Code::InvalidInput, ..Error::io("read", path, cause) };
    Input::Rules.read(fs::File::open(path).map_err(unreadable)?)
}
