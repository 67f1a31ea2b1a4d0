//! What stands in where a search falls short: the README, a repository's contents, and the documents it could not read.

use lectern_library::{Hit, Scope};
use lectern_prompt::Verdict;
use lectern_search::Query;
use lectern_store::RepoRow;
use lectern_types::{Facts, Format, LineRange, Result, counted, some_files};

const MOST_ENTRIES: usize = 25;

/// The start of the README nearest the top, in about `room` tokens.
pub(super) fn readme(Scope { snapshot, files }: &Scope, scope: usize, room: usize) -> Result<Option<Hit>> {
    let path = |file: usize| snapshot.files().path(file).to_lowercase();
    let is_readme = |&file: &usize| {
        let name = lectern_prompt::file_name(snapshot.files().path(file)).to_lowercase();
        name.starts_with("readme") || name == "index.md"
    };
    let best =
        files.iter().copied().filter(is_readme).min_by_key(|&file| (path(file).matches('/').count(), path(file).len()));
    snapshot.learn(best.as_slice())?;
    Ok(best.and_then(|file| match snapshot.files().facts(file)? {
        Facts::Text(size) if size.lines > 0 => {
            let lines = start(LineRange { first: 1, last: size.lines }, size.tokens, room);
            Some(Hit { scope, file, lines, score: 1.0, why: "The README gives the overview".to_owned() })
        }
        _ => None,
    }))
}

/// As many of some lines, which take `tokens`, as take about `room`.
pub(super) fn start(lines: LineRange, tokens: usize, room: usize) -> LineRange {
    LineRange { last: lines.last.min(lines.first + (lines.last - lines.first) * room / tokens.max(1)), ..lines }
}

/// What lies at the top of a repository, within its filter.
pub(super) fn contents(alias: &str, Scope { snapshot, files }: &Scope) -> String {
    let top = |&file: &usize| snapshot.files().path(file).split_inclusive('/').next();
    let mut entries: Vec<&str> = files.iter().filter_map(top).filter(|name| !name.starts_with('.')).collect();
    entries.dedup();
    let more = if entries.len() > MOST_ENTRIES { ", …" } else { "" };
    entries.truncate(MOST_ENTRIES);
    let all = counted(files.len(), "file");
    format!("The question names nothing in particular in {alias}, which holds {all}: {}{more}", entries.join(", "))
}

/// The documents that the question seems to name, and that have no text to search.
pub(super) fn unreadable(row: &RepoRow, Scope { snapshot, files }: &Scope, query: &Query) -> Option<String> {
    let (filtered, path) = (snapshot.filtered(&row.rules), |file: usize| snapshot.files().path(file));
    let is_document =
        |file: usize| Format::of(path(file)) != Format::Plain && !snapshot.files().in_clutter_folder(file);
    let unread = (0..snapshot.entries().len()).filter_map(|file| match filtered.verdict(file) {
        Verdict::Never(why) if is_document(file) => Some((path(file), why, query.in_path(path(file)))),
        _ => None,
    });
    let mut unread: Vec<_> = unread.collect();
    let best = unread.iter().map(|&(.., score)| score).fold(0.0, f32::max);
    // No file that could be searched may have a name that fits better.
    if best < 1.0 || files.iter().any(|&file| query.in_path(path(file)) > best) {
        return None;
    }
    unread.retain(|&(.., score)| score >= best);
    let named =
        unread.iter().map(|(path, why, _)| format!("{}/{} ({why})", row.alias, path.replace(char::is_control, "?")));
    Some(format!("Could not be searched: {}.", some_files(named)))
}
