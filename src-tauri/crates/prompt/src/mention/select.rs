//! From a part of a repository to those of its files that may be sent.

use itertools::Itertools;
use lectern_types::{
    Code, Error, Facts, Format, LineRange, Pages, Result, Target, Unsendable, counted, file_name, some_files,
};

use super::resolve::after_folders;
use super::{Fragment, Miss, spell};
use crate::filter::{Clutter, folder_rule, is_secret};
use crate::names::fold;
use crate::paths::extension;
use crate::{Files, Filtered, Rules, Verdict};

const DOCUMENTS: &[&str] = &["pdf", "doc", "docx", "ppt", "pptx", "xls", "xlsx", "xlsm", "ods", "odt", "odp"];

/// Reads these files, so that their sizes become known.
pub type Measure<'a> = &'a dyn Fn(&[usize]) -> Result<()>;

/// The files of a target that may be sent; never none. `read` must learn the facts of the files that it is given.
/// With `once`, a target that the filter hides wholly is let through, apart from secret files.
pub fn select(
    alias: &str,
    target: &Target,
    filtered: &Filtered,
    once: bool,
    read: Measure<'_>,
) -> std::result::Result<Vec<usize>, Miss> {
    let files = filtered.files();
    let label = target.label(alias);
    let all = all_of(target, files)?;
    let Some(&first) = all.first() else {
        let error = match target {
            Target::Repository => Error::new(Code::FileNotFound, format!("{alias} has no files.")),
            _ => Error::new(Code::FileNotFound, format!("No file matches {label}."))
                .hint("Check the spelling. * matches within a name, and ** across folders."),
        };
        return Err(error.into());
    };
    let among = |test: &dyn Fn(usize) -> bool| all.iter().copied().filter(|&file| test(file)).collect::<Vec<_>>();
    let readable = |mut chosen: Vec<usize>| -> Result<Vec<usize>> {
        read(&chosen)?;
        chosen.retain(|&file| matches!(files.facts(file), Some(Facts::Text(_))));
        Ok(chosen)
    };
    let liftable = || {
        let excluded = among(&|file| matches!(filtered.verdict(file), Verdict::Out(_)));
        let clutter = || among(&|file| matches!(filtered.verdict(file), Verdict::Clutter(_)));
        let mut hidden = if excluded.is_empty() { clutter() } else { excluded };
        hidden.retain(|&file| !is_secret(files.path(file)));
        hidden
    };

    let mut chosen = readable(among(&|file| filtered.verdict(file).is_in()))?;
    chosen.retain(|&file| filtered.verdict(file).is_in());
    if chosen.is_empty() && once {
        chosen = readable(liftable())?;
    }
    if chosen.is_empty() {
        let liftable = liftable();
        let verdict = filtered.verdict(liftable.first().copied().unwrap_or(first));
        let error = hidden(&label, target, verdict, filtered);
        return Err(Miss { can_include_once: !liftable.is_empty(), ..error.into() });
    }
    if let Target::File { path, lines: Some(lines), .. } = target
        && let Some(Facts::Text(size)) = files.facts(first)
        && lines.last > size.lines
    {
        return Err(past_the_end(alias, path, *lines, (size.lines, "line"), Fragment::Lines));
    }
    Ok(chosen)
}

/// The lines of some pages, slides or cells, among `all` that a document has.
pub fn lines_of_pages(
    alias: &str,
    path: &str,
    pages: LineRange,
    all: Option<&Pages>,
) -> std::result::Result<LineRange, Miss> {
    all.and_then(|all| all.lines(pages)).ok_or_else(|| {
        let (count, noun) = all.map_or((0, "page".to_owned()), |all| (all.count(), all.division.to_string()));
        past_the_end(alias, path, pages, (count, &noun), Fragment::Pages)
    })
}

fn past_the_end(
    alias: &str,
    path: &str,
    asked: LineRange,
    (count, noun): (usize, &str),
    fragment: fn(LineRange) -> Fragment,
) -> Miss {
    let message = format!("{alias}/{path} has {}, so it has no {noun} {}.", counted(count, noun), asked.last);
    let to_the_end = format!("{}{}", spell(alias, path), fragment(LineRange { last: count, ..asked }));
    let error = Error::new(Code::InvalidRange, message).hint(format!("Name {noun}s within the file."));
    Miss { nearest: Vec::from_iter((asked.first <= count).then_some(to_the_end)), ..error.into() }
}

/// What a mention of many files leaves behind that no rule of the student's put out.
#[derive(Debug, Default)]
pub struct Skipped {
    /// Files that cannot be sent. The model is told too, so that it does not answer as if it had them.
    pub unsendable: Option<String>,
    /// Files that are out by default.
    pub clutter: Option<String>,
    /// Files that are perhaps private, so that the model is not told even their names.
    pub withheld: Option<String>,
}

/// Call it after [`select`], which finds some of the binaries. A whole repository always has pictures and lock files,
/// and the filter lists them, so there only what a student could miss is named: a document, a submodule, a file that
/// could not be read, or code that is marked as not their own.
pub fn skipped(alias: &str, target: &Target, filtered: &Filtered) -> Skipped {
    // Changes name what they could not compare themselves, and no hidden file.
    if matches!(target, Target::Changes { .. }) {
        return Skipped::default();
    }
    let path = |file: usize| filtered.files().path(file);
    let all = all_of(target, filtered.files()).unwrap_or_default();
    let whole = *target == Target::Repository;
    let note = |what: &str, test: &dyn Fn(usize, Verdict) -> bool| {
        let files: Vec<_> = all.iter().copied().filter(|&file| test(file, filtered.verdict(file))).collect();
        let names = files.iter().map(|&file| {
            let name = file_name(path(file)).replace(char::is_control, "?");
            match filtered.verdict(file) {
                Verdict::Never(why) if Format::of(&name) != Format::Plain || is_unexpected(why) => {
                    format!("{name} ({why})")
                }
                Verdict::Clutter(why) if whole => {
                    format!("{name} ({})", filtered.files().classification().describe(why))
                }
                _ => name,
            }
        });
        (!files.is_empty()).then(|| format!("{what}, so not sent from {}: {}.", target.label(alias), some_files(names)))
    };
    Skipped {
        unsendable: note("Not readable as text", &|file, verdict| match verdict {
            Verdict::Never(Unsendable::PerhapsIgnored) => false,
            Verdict::Never(why) => {
                let worth_naming = !whole || is_unexpected(why) || DOCUMENTS.contains(&extension(path(file)).as_str());
                worth_naming && !filtered.files().in_clutter_folder(file)
            }
            _ => false,
        }),
        clutter: note("Out by default", &|_, verdict| match verdict {
            Verdict::Clutter(why) => !whole || matches!(why, Clutter::Generated | Clutter::Vendored),
            _ => false,
        }),
        withheld: note("Perhaps ignored by git, whose files here cannot be read", &|_, verdict| {
            verdict == Verdict::Never(Unsendable::PerhapsIgnored)
        }),
    }
}

/// Whether nothing in a file's name shows that it cannot be sent, though it may well be the student's work.
fn is_unexpected(why: Unsendable) -> bool {
    use Unsendable::{Changing, ControlCharacter, Submodule, TooLarge, Unreadable};
    matches!(why, Submodule | Unreadable | Changing | ControlCharacter | TooLarge)
}

/// Every file of a target, whatever the filter says of it.
pub fn all_of(target: &Target, files: &Files) -> Result<Vec<usize>> {
    Ok(match target {
        Target::Repository => files.below("").collect(),
        Target::Folder { path } | Target::Diff { path, folder: true } | Target::Changes { path, folder: true } => {
            files.below(path).collect()
        }
        Target::Glob { pattern } => match glob(files, pattern)? {
            // A backslash that escapes nothing of use was meant as Windows means it.
            none if none.is_empty() && pattern.contains('\\') => {
                glob(files, &pattern.replace('\\', "/")).unwrap_or(none)
            }
            found => found,
        },
        Target::File { path, .. }
        | Target::Definition { path, .. }
        | Target::Diff { path, .. }
        | Target::Changes { path, .. } => files.find(path).into_iter().collect(),
    })
}

fn hidden(label: &str, target: &Target, verdict: Verdict, filtered: &Filtered) -> Error {
    let reason = filtered.reason(verdict);
    let message = match (matches!(target, Target::File { .. } | Target::Definition { .. }), verdict) {
        (true, Verdict::Never(why)) => format!("{label} cannot be sent: it is {why}."),
        (true, _) => format!("The filter hides {label} ({reason})."),
        (false, _) => format!("No file of {label} passes the filter ({reason})."),
    };
    Error::new(Code::FileExcluded, message).hint(match (verdict, target) {
        (Verdict::Never(why), _) => way_around(why).to_owned(),
        (_, Target::File { path, .. } | Target::Definition { path, .. }) => {
            format!("To send it, add {}", filtered.rules_to_include(path))
        }
        _ => "To send them, change the repository's filter rules.".to_owned(),
    })
}

pub(super) fn way_around(why: Unsendable) -> &'static str {
    match why {
        Unsendable::Submodule | Unsendable::SecondWorkTree => "Add it as a repository of its own.",
        Unsendable::PerhapsIgnored => "Run git status in that folder to see what is wrong.",
        Unsendable::Changing => "Try again when it has been written, or send a copy.",
        _ => "Only text can go into a prompt.",
    }
}

/// A glob is read as a filter rule is: with no slash it matches at any depth, and a folder brings all below it.
fn glob(files: &Files, pattern: &str) -> Result<Vec<usize>> {
    let pattern = &match after_folders(files, pattern) {
        ("", rest) if rest.starts_with(['!', '#']) => format!("\\{rest}"),
        ("", rest) => rest.to_owned(),
        (folder, rest) => folder_rule(folder) + rest,
    };
    let matching = |pattern: &str, paths: Vec<&str>| -> Result<Vec<usize>> {
        let rules = Rules::parse(pattern);
        if let Some(problem) = rules.problems.first() {
            let message = format!("This is neither a file nor a valid glob: {}.", problem.message);
            return Err(Error::new(Code::InvalidMention, message).hint("Check the path's spelling and its brackets."));
        }
        Ok(rules.deciding(&paths).iter().positions(Option::is_some).collect())
    };
    let exact = matching(pattern, files.paths())?;
    if !exact.is_empty() {
        return Ok(exact);
    }
    let folded: Vec<String> = files.entries().iter().map(|entry| fold(&entry.path)).collect();
    matching(&fold(pattern), folded.iter().map(String::as_str).collect())
}
