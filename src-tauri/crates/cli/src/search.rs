//! `lectern search` and `search-model`.

use indicatif::HumanBytes;
use lectern_app::{App, Installing, Watch};
use lectern_types::{IndexPhase, Indexing, Result, SearchModel};
use serde_json::json;

use crate::args::SearchModelCommand;
use crate::output::{Output, aside, warning};
use crate::waiting::{INTERRUPT, with_bar};

/// How much of a passage is shown to a person.
const SHOWN_LINES: usize = 6;

pub fn search(app: &App, alias: &str, query: &str, limit: usize, output: Output) -> Result<()> {
    let repo = app.repos.global_repo(alias)?.id;
    let results = with_bar(|bar| {
        let progress = |Indexing { phase, done, total }| {
            let (verb, unit) =
                if phase == IndexPhase::Reading { ("Reading", "files") } else { ("Embedding", "passages") };
            bar.show(verb, done, total, format!("{done}/{total} {unit}"));
        };
        app.repos.search_repo(repo, query, limit, Watch { cancel: INTERRUPT.clone(), progress: &progress })
    })?;
    results.notices.iter().for_each(|notice| warning(&notice.text));
    if app.settings()?.search.model.is_none() {
        aside("hint", "Run: lectern search-model install");
    }
    if results.hits.is_empty() && !output.json {
        warning("Nothing matches.");
    }
    output.result(&results.hits, || {
        let shown = results.hits.iter().map(|hit| {
            let lines = hit.text.lines().filter(|line| !line.trim().is_empty()).take(SHOWN_LINES);
            let lines: String = lines.map(|line| format!("    {}\n", &line[..line.floor_char_boundary(160)])).collect();
            format!("{}\n{lines}", hit.mention)
        });
        shown.collect::<Vec<_>>().join("\n")
    })
}

pub fn model(app: &App, command: SearchModelCommand, output: Output) -> Result<()> {
    match command {
        SearchModelCommand::Install { multilingual, folder } => {
            let offered = if multilingual { SearchModel::Multilingual } else { SearchModel::English };
            let model = folder.map_or(offered, |path| SearchModel::Folder { path });
            with_bar(|bar| {
                let progress = |Installing { done, total, .. }| {
                    let detail = format!("{}/{}", HumanBytes(done as u64), HumanBytes(total as u64));
                    bar.show("Receiving", done, total, detail);
                };
                app.repos.install_search_model(model, Watch { cancel: INTERRUPT.clone(), progress: &progress })
            })?;
        }
        SearchModelCommand::Remove => app.repos.remove_search_model()?,
        SearchModelCommand::Show => {}
    }
    let search = app.settings()?.search;
    let offer = search.offers.iter().find(|offer| Some(&offer.model) == search.model.as_ref());
    output.result(&json!({ "model": search.model }), || match (&search.model, offer) {
        (_, Some(offer)) => format!("Search uses keywords and {}.", offer.repository),
        (Some(SearchModel::Folder { path }), _) => format!("Search uses keywords and the model in {path}."),
        _ => "Search uses keywords only.".to_owned(),
    })
}
