//! Which of a snapshot's files are a course's documents, and which of those cannot be read.

use std::collections::BTreeMap;

use itertools::Itertools;
use lectern_course::dates::is_markdown;
use lectern_course::page;
use lectern_course::schedule::Indexed;
use lectern_library::Snapshot;
use lectern_prompt::{Clutter, Verdict, folder_rule, in_clutter_folder};
use lectern_store::{RepoRow, Unread};
use lectern_types::{Code, Entry, EntryKind, Error, Format, Result, Unsendable, file_name, folders_of};

/// In bytes, with the pictures that are pasted into it.
const LARGEST_PAGE: u64 = 16 << 20;
const MOST_NAMED: usize = 5;

/// The files that count as a course's documents, and that `wanted` allows. Those that prove to have no text are out.
pub(super) fn document_files(snapshot: &Snapshot, wanted: impl Fn(&Entry) -> bool) -> Result<Vec<usize>> {
    let counts = |&file: &usize| {
        let entry = &snapshot.entries()[file];
        let is_page = is_markdown(&entry.path) && entry.size <= LARGEST_PAGE;
        (is_page || Format::of(&entry.path) != Format::Plain) && wanted(entry)
    };
    let rules = rules(snapshot);
    let files = || snapshot.included(&rules).into_iter().filter(counts).collect::<Vec<_>>();
    snapshot.learn(&files())?;
    let mut readable = Vec::new();
    for file in files() {
        let Entry { path, size, .. } = &snapshot.entries()[file];
        if !is_markdown(path) || *size <= page::LONGEST as u64 || text(snapshot, file)?.len() <= page::LONGEST {
            readable.push(file);
        }
    }
    Ok(readable)
}

/// Clutter is out as everywhere. But a page is not clutter for its size, which may be that of one pasted picture, nor
/// for a mark in `.gitattributes`: staff generate pages too.
fn rules(snapshot: &Snapshot) -> String {
    let by_default = snapshot.filtered("");
    let rule = |(file, Entry { path, .. }): (usize, &Entry)| match by_default.verdict(file) {
        Verdict::Clutter(Clutter::LargeText | Clutter::Generated | Clutter::Vendored) if is_markdown(path) => {
            Some(format!("{}\n", folder_rule(path).trim_end_matches('/')))
        }
        _ => None,
    };
    format!("*\n{}!.github/", snapshot.entries().iter().enumerate().filter_map(rule).collect::<String>())
}

/// A document's text, as its dates and fields are read from it.
pub(super) fn text(snapshot: &Snapshot, file: usize) -> Result<String> {
    snapshot.text(file).map(|text| page::words(&text))
}

/// The pages that are there and are not among `files`, the readable ones; likewise the folders that may hold pages, and
/// any document that is `known`.
pub(super) fn unread(
    snapshot: &Snapshot,
    files: &[usize],
    wanted: impl Fn(&Entry) -> bool,
    known: &[&Indexed],
) -> Vec<Unread> {
    let filtered = snapshot.filtered(&rules(snapshot));
    let why = |file: usize| match filtered.verdict(file) {
        _ if files.binary_search(&file).is_ok() || !wanted(&snapshot.entries()[file]) => None,
        Verdict::In(_) => Some(Unsendable::TooLarge),
        // What a link leads to is read where it lies.
        Verdict::Never(why) if !matches!(why, Unsendable::Symlink | Unsendable::Submodule) => Some(why),
        _ => None,
    };
    let mut unread = BTreeMap::new();
    let may_have_dates = |Entry { path, kind, .. }: &Entry| match kind {
        EntryKind::Withheld(Unsendable::Unreadable) => true,
        EntryKind::Withheld(Unsendable::PerhapsIgnored) if !file_name(path).contains('.') => true,
        _ => is_markdown(path),
    };
    for (file, Entry { path, .. }) in snapshot.entries().iter().enumerate().filter(|(_, it)| may_have_dates(it)) {
        unread.extend(why(file).filter(|_| !is_by_product(path)).map(|why| (path.as_str(), (why, false))));
    }
    for path in known.iter().map(|indexed| indexed.document.path.as_str()) {
        if let Some(file) = snapshot.files().find(path) {
            unread.extend(why(file).map(|why| (path, (why, true))));
        } else if let Some(folder) = folders_of(path).find_map(|folder| snapshot.files().find(folder)) {
            // A folder that cannot be opened is listed as one file.
            if let EntryKind::Withheld(why @ (Unsendable::Unreadable | Unsendable::PerhapsIgnored)) =
                snapshot.entries()[folder].kind
            {
                unread.insert(path, (why, true));
            }
        }
    }
    let unread =
        unread.into_iter().map(|(path, (why, kept))| Unread { path: path.to_owned(), why: why.to_string(), kept });
    unread.collect()
}

/// What the student is told of them, if there are any.
pub(super) fn unread_problem(all: &[Unread]) -> Option<Error> {
    let named = all.iter().take(MOST_NAMED).map(|it| format!("{} is {}", it.path, it.why));
    let more = (all.len() > MOST_NAMED).then(|| format!("and {} more cannot be read", all.len() - MOST_NAMED));
    let message = format!("Dates may be missing: {}.", named.chain(more).join("; "));
    let kept = if all.iter().any(|it| it.kept) { "What was read before is kept, and may be out of date. " } else { "" };
    let hint = format!("{kept}To leave a page out, add a deadline hint such as !{}", all.first()?.path);
    Some(Error::new(Code::FileExcluded, message).hint(hint))
}

/// If the repository was added by the address of a folder, that folder is the course, as long as its filter names it.
/// Other filter rules only choose what a model is sent. Empty for the whole repository.
pub(super) fn course_folders(row: &RepoRow) -> Vec<String> {
    let added = row.pulled.iter().flat_map(|pulled| &pulled.folders);
    added.filter(|folder| row.rules.lines().any(|rule| rule == folder_rule(folder))).cloned().collect()
}

/// Editors and file managers leave hidden files wherever a student has only looked.
pub(super) fn is_by_product(path: &str) -> bool {
    in_clutter_folder(path) || path.split('/').any(|name| name.starts_with('.'))
}
