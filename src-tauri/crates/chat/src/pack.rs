//! A whole repository as one text.

use lectern_prompt::{Layout, Prompt, Request};
use lectern_types::{Cancel, NoticeKind, Origin, RepoId, Result, Target};

use crate::gather::{Gathered, Selection};
use crate::notices::note;
use crate::readable::Readable;

/// A repository, or one folder of it, with no instructions and no message.
pub fn pack(
    mut readable: Readable,
    repo: RepoId,
    folder: Option<String>,
    budget: Option<usize>,
    cancel: &Cancel,
) -> Result<Prompt> {
    readable.open(repo)?.measure_all(budget.is_none() && folder.is_none(), cancel)?;
    let target = folder.map_or(Target::Repository, |path| Target::Folder { path });
    readable.until_unchanged(|readable| {
        let repo = readable.open(repo)?;
        let files = repo.select(&target, false).map_err(|miss| miss.error)?;
        let mut gathered = Gathered::default();
        gathered.claim(&Selection::Files(files), Origin::Repository);
        gathered.note_skipped(repo, &Target::Repository);
        for problem in repo.filtered().problems() {
            note(&mut gathered.asides, NoticeKind::Skipped, problem.message);
        }
        gathered.prompt(Request { layout: Layout::Text, budget, ..Request::default() }, &|| Ok(Vec::new()))
    })
}
