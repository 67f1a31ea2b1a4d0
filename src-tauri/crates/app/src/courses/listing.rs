//! Which of a snapshot's files are a course's documents, and which of those cannot be read.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use itertools::Itertools;
use lectern_course::files::{FileKind, LARGEST_PAGE, may_hold_dates};
use lectern_course::paths::is_markdown;
use lectern_course::schedule::Indexed;
use lectern_course::{copies, page};
use lectern_library::Snapshot;
use lectern_prompt::{Clutter, Verdict, folder_rule, in_clutter_folder};
use lectern_store::{RepoRow, Unread};
use lectern_types::{Code, Entry, EntryKind, Error, Format, Result, Unsendable, file_name, folders_of};

const MOST_NAMED: usize = 5;

/// The files that are read for a course, and that `wanted` allows. Those that prove to have no text are out.
pub(super) fn document_files(snapshot: &Snapshot, wanted: impl Fn(&Entry) -> bool) -> Result<Vec<usize>> {
    let is_plain = |entry: &Entry| Format::of(&entry.path) == Format::Plain;
    let counts = |&file: &usize| {
        let entry = &snapshot.entries()[file];
        let is_read = || kind(entry).is_some_and(|kind| kind != FileKind::Opaque);
        wanted(entry) && (!is_plain(entry) || entry.size <= LARGEST_PAGE) && is_read()
    };
    let rules = rules(snapshot);
    let files = snapshot.included(&rules).into_iter().filter(counts).collect_vec();
    snapshot.learn_and_keep(&files)?;
    let filtered = snapshot.filtered(&rules);
    let mut readable = Vec::new();
    for file in files.into_iter().filter(|&file| filtered.verdict(file).is_in()) {
        let entry = &snapshot.entries()[file];
        if !is_plain(entry) || entry.size <= page::LONGEST as u64 || text(snapshot, file)?.len() <= page::LONGEST {
            readable.push(file);
        }
    }
    Ok(readable)
}

fn kind(Entry { path, size, .. }: &Entry) -> Option<FileKind> {
    FileKind::of(path, *size)
}

/// Clutter is out as everywhere. But a page is not clutter for its size, which may be that of one pasted picture, nor
/// for a mark in `.gitattributes`: staff generate pages too.
fn rules(snapshot: &Snapshot) -> String {
    let by_default = snapshot.filtered("");
    let rule = |(file, entry): (usize, &Entry)| {
        let is_page = match by_default.verdict(file) {
            Verdict::Clutter(Clutter::LargeText | Clutter::LargeData) => kind(entry).is_some(),
            Verdict::Clutter(Clutter::Generated | Clutter::Vendored) => is_markdown(&entry.path),
            _ => false,
        };
        is_page.then(|| format!("{}\n", folder_rule(&entry.path).trim_end_matches('/')))
    };
    format!("*\n{}!.github/", snapshot.entries().iter().enumerate().filter_map(rule).collect::<String>())
}

/// A document's text, as its dates and fields are read from it.
pub(super) fn text(snapshot: &Snapshot, file: usize) -> Result<String> {
    snapshot.kept_text(file).map(|text| page::words(snapshot.files().path(file), &text))
}

/// The pages that are there and are not among `files`, the readable ones; likewise the folders that may hold pages, and
/// any document that is `known`. `malformed` are the files that proved unreadable, each with why.
pub(super) fn unread(
    snapshot: &Snapshot,
    files: &[usize],
    wanted: impl Fn(&Entry) -> bool,
    known: &[&Indexed],
    malformed: &[(String, String)],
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
    let may_be_folder = |Entry { path, kind, .. }: &Entry| match kind {
        EntryKind::Withheld(Unsendable::Unreadable) => true,
        EntryKind::Withheld(Unsendable::PerhapsIgnored) => !file_name(path).contains('.'),
        _ => false,
    };
    // Judging a name is slow, and most files are either read or not wanted, so that comes last.
    let is_listed = |entry: &Entry| (may_be_folder(entry) || kind(entry).is_some()) && !is_by_product(&entry.path);
    let listed = snapshot.entries().iter().filter(|it| is_listed(it));
    let sources = LazyCell::new(|| copies::sources(listed.map(|it| it.path.as_str())));
    let is_read = |path: &str| snapshot.files().find(path).is_some_and(|file| files.binary_search(&file).is_ok());
    for (file, entry @ Entry { path, .. }) in snapshot.entries().iter().enumerate() {
        let is_copy = || sources.get(path.as_str()).is_some_and(|source| is_read(source));
        let Some(why) = why(file).filter(|_| is_listed(entry) && !is_copy()) else { continue };
        if kind(entry) == Some(FileKind::Opaque) {
            unread.insert(path.as_str(), ("in a form that Lectern cannot read".to_owned(), false));
        } else if may_be_folder(entry) || may_hold_dates(path, why == Unsendable::Scanned) {
            unread.insert(path, (why.to_string(), false));
        }
    }
    for (path, why) in malformed {
        let is_known = known.iter().any(|it| it.document.path == *path);
        unread.extend((is_known || may_hold_dates(path, false)).then(|| (path.as_str(), (why.clone(), is_known))));
    }
    for path in known.iter().map(|indexed| indexed.document.path.as_str()) {
        if let Some(file) = snapshot.files().find(path) {
            unread.extend(why(file).map(|why| (path, (why.to_string(), true))));
        } else if let Some(folder) = folders_of(path).find_map(|folder| snapshot.files().find(folder)) {
            // A folder that cannot be opened is listed as one file.
            if let EntryKind::Withheld(why @ (Unsendable::Unreadable | Unsendable::PerhapsIgnored)) =
                snapshot.entries()[folder].kind
            {
                unread.insert(path, (why.to_string(), true));
            }
        }
    }
    let unread = unread.into_iter().map(|(path, (why, kept))| Unread { path: path.to_owned(), why, kept });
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
