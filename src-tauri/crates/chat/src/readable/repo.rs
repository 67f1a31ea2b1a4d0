//! One repository of a turn, and the files of it that may be sent.

use std::sync::Arc;

use jiff::Timestamp;
use lectern_library::{Freshness, Library, Snapshot};
use lectern_prompt::mention::{self, Miss, Typing};
use lectern_prompt::{Candidate, Claim, Completion, Filtered, Layout, MOST_BYTES, Prompt, Request};
use lectern_store::RepoRow;
use lectern_types::{
    BlobId, Cancel, Code, Error, Facts, Format, LineRange, Memo, Origin, RepoId, Result, Target, TextSize, folder_of,
    memo,
};

use crate::pulled::{is_folder, snapshot};

/// The room for the texts that one turn has read from one local folder.
const KEPT_BYTES: u64 = 64 << 20;

/// A repository at one snapshot, behind its filter.
pub struct OpenRepo {
    row: RepoRow,
    pub(super) snapshot: Arc<Snapshot>,
    filtered: Arc<Filtered>,
    /// Only for a local folder, whose files may be saved while the turn runs.
    texts: Option<Memo<usize, Arc<str>>>,
}

/// A file that its repository's filter lets through, or that the student chose to include once.
#[derive(Clone, Copy)]
pub struct File<'a> {
    pub(super) repo: &'a OpenRepo,
    /// Among the snapshot's entries.
    pub(super) index: usize,
    pub(super) is_included_once: bool,
}

/// A file's text or diff, as a briefing or a tool's result holds it.
#[derive(Clone, Debug)]
pub struct Document {
    pub(super) candidate: Candidate,
    pub(super) text: Arc<str>,
}

impl OpenRepo {
    pub(super) fn open(row: &RepoRow, library: &Library, freshness: Freshness) -> Result<Self> {
        let snapshot = snapshot(row, library, freshness)?;
        let texts = is_folder(row).then(|| memo(KEPT_BYTES, |_, text: &Arc<str>| text.len()));
        Ok(Self { row: row.clone(), filtered: snapshot.filtered(&row.rules), snapshot, texts })
    }

    /// The files that pass the filter, in the order of their paths. None is read, so some may yet prove to be out.
    pub fn list(&self) -> Vec<File<'_>> {
        self.snapshot.included(&self.row.rules).into_iter().map(|index| self.file(index)).collect()
    }

    /// Absent if there is no such file, if the filter hides it, or if it is not text.
    pub fn find(&self, path: &str) -> Result<Option<File<'_>>> {
        let Some(file) = self.snapshot.files().find(path).map(|index| self.file(index)) else { return Ok(None) };
        Ok(file.measure()?.map(|_| file))
    }

    /// The files that a mention stands for: at least one, and all measured.
    pub(crate) fn select(&self, target: &Target, include_once: bool) -> std::result::Result<Vec<File<'_>>, Miss> {
        let measure = |files: &[usize]| self.snapshot.learn(files);
        let files = mention::select(&self.row.alias, target, &self.filtered, include_once, &measure)?;
        Ok(files.into_iter().map(|index| File { repo: self, index, is_included_once: include_once }).collect())
    }

    pub(crate) fn complete(&self, typing: &Typing) -> Result<Option<Completion>> {
        typing.paths(&self.row.alias, &self.filtered, &|files| self.snapshot.learn(files))
    }

    /// Measures every file that passes the filter, in batches that a cancel can interrupt. With `keep_texts`, a prompt
    /// of all of them need not read them again.
    pub(crate) fn measure_all(&self, keep_texts: bool, cancel: &Cancel) -> Result<()> {
        let files = self.filtered.included();
        let bytes: u64 = files.iter().map(|&file| self.snapshot.entries()[file].size).sum();
        let keep_texts = keep_texts && bytes <= MOST_BYTES as u64;
        for batch in files.chunks(1024) {
            cancel.check()?;
            // A file that fails here fails again when it is selected, and is dealt with there.
            _ = if keep_texts { self.snapshot.hold(batch) } else { self.snapshot.learn(batch) };
        }
        Ok(())
    }

    /// When each file was last saved in a local folder, or changed by one of the last pulls. The filter may hide it.
    pub(crate) fn edits(&self) -> impl Iterator<Item = (Timestamp, &str)> {
        let files = self.snapshot.files();
        let saved = (0..files.entries().len())
            .filter_map(|index| Some((Timestamp::try_from(self.snapshot.modified(index)?).ok()?, files.path(index))));
        let pulled = self.row.pulled.iter().filter(|_| !is_folder(&self.row)).flat_map(|pulled| &pulled.edits);
        saved.chain(pulled.map(|(path, at)| (*at, path.as_str())))
    }

    pub(crate) fn row(&self) -> &RepoRow {
        &self.row
    }

    /// Every path with the filter's verdict, for telling what was not sent. It leads to no text.
    pub(crate) fn filtered(&self) -> &Filtered {
        &self.filtered
    }

    pub(super) fn file(&self, index: usize) -> File<'_> {
        File { repo: self, index, is_included_once: false }
    }
}

impl<'a> File<'a> {
    pub fn repo(self) -> &'a RepoRow {
        &self.repo.row
    }

    pub fn path(self) -> &'a str {
        self.repo.snapshot.files().path(self.index)
    }

    /// Empty at the top.
    pub(crate) fn folder(self) -> &'a str {
        folder_of(self.path())
    }

    /// As a model names it: `alias/path`.
    pub fn label(self) -> String {
        [&self.repo.row.alias, "/", self.path()].concat()
    }

    pub fn blob(self) -> BlobId {
        self.repo.snapshot.entries()[self.index].blob
    }

    /// As it is stored, which is known without reading it.
    pub(crate) fn bytes(self) -> u64 {
        self.repo.snapshot.entries()[self.index].size
    }

    /// Tells this file from the turn's others.
    pub fn key(self) -> (RepoId, usize) {
        (self.repo.row.id, self.index)
    }

    /// The whole text, with its secrets masked.
    pub fn text(self) -> Result<Arc<str>> {
        self.measure()?.ok_or_else(|| self.excluded())?;
        let read = || self.repo.snapshot.kept_text(self.index);
        self.repo.texts.as_ref().map_or_else(read, |texts| texts.get_or_insert_with(&self.index, read))
    }

    /// Some lines of the file or, with none, all of it. The manifest gives `why` as the reason that it was sent.
    pub fn document(self, lines: &[LineRange], why: Option<String>) -> Result<Document> {
        let claim = |lines| Claim { origin: Origin::Retrieved, lines };
        let Document { candidate, text } = self.claimed(lines.iter().map(|&lines| claim(Some(lines))).collect())?;
        Ok(Document { candidate: Candidate { why, ..candidate }, text })
    }

    /// Parts of the file, each with its own claim on the budget. If none of them lies within it, all of it is retrieved.
    pub fn claimed(self, mut claims: Vec<Claim>) -> Result<Document> {
        let text = self.text()?;
        let candidate = self.candidate().ok_or_else(|| self.excluded())?;
        claims.retain(|claim| claim.lines.is_none_or(|it| (1..=candidate.size.lines.min(it.last)).contains(&it.first)));
        if claims.is_empty() {
            claims.push(Claim { origin: Origin::Retrieved, lines: None });
        }
        Ok(Document { candidate: Candidate { claims, ..candidate }, text })
    }

    /// Reads the file if its size is not known. Absent if that shows it not to be text, or to be out by default.
    pub(crate) fn measure(self) -> Result<Option<TextSize>> {
        if self.passes_filter() && self.size().is_none() {
            self.repo.snapshot.learn(&[self.index])?;
        }
        Ok(self.size().filter(|_| self.passes_filter()))
    }

    /// Whether a model may be told its name. Some files are out for what they hold, so it is [`measured`] first.
    pub(crate) fn may_be_named(self) -> bool {
        measured(&[self]).is_ok_and(|kept| !kept.is_empty())
    }

    /// Absent until the file has been measured.
    pub(crate) fn size(self) -> Option<TextSize> {
        match self.repo.snapshot.files().facts(self.index)? {
            Facts::Text(size) => Some(size),
            Facts::Unsendable(_) => None,
        }
    }

    /// The file as the prompt builder takes it, with no claim yet. Absent until it has been measured.
    pub(crate) fn candidate(self) -> Option<Candidate> {
        Some(Candidate {
            repo: self.repo.row.id,
            alias: self.repo.row.alias.clone(),
            path: self.path().to_owned(),
            blob: self.blob(),
            size: self.size()?,
            claims: Vec::with_capacity(1),
            why: None,
        })
    }

    pub(crate) fn passes_filter(self) -> bool {
        self.is_included_once || self.repo.filtered.verdict(self.index).is_in()
    }

    fn excluded(self) -> Error {
        let reason = self.repo.filtered.reason(self.repo.filtered.verdict(self.index));
        Error::new(Code::FileExcluded, format!("The filter hides {}/{} ({reason}).", self.repo.row.alias, self.path()))
    }
}

/// Those of some files that still pass the filter once they are measured. A document is slow to read, so one that has
/// never been read is taken on trust.
pub(crate) fn measured<'a>(files: &[File<'a>]) -> Result<Vec<File<'a>>> {
    for run in files.chunk_by(|a, b| std::ptr::eq(a.repo, b.repo)) {
        let plain = run.iter().filter(|file| file.size().is_none() && Format::of(file.path()) == Format::Plain);
        run[0].repo.snapshot.learn(&plain.map(|file| file.index).collect::<Vec<_>>())?;
    }
    Ok(files.iter().copied().filter(|file| file.passes_filter()).collect())
}

impl Document {
    /// A prompt of some instructions and this document, cut to the budget.
    pub fn prompt(&self, instructions: &str, layout: Layout, budget: usize) -> Result<Prompt> {
        Self::prompt_of(std::slice::from_ref(self), instructions, "", layout, budget)
    }

    /// The same for several documents, with a message after them.
    pub fn prompt_of(all: &[Self], instructions: &str, message: &str, layout: Layout, budget: usize) -> Result<Prompt> {
        let candidates = &all.iter().map(|document| document.candidate.clone()).collect::<Vec<_>>();
        let request = Request { instructions, candidates, message, layout, budget: Some(budget), ..Request::default() };
        lectern_prompt::build(&request, &|at| Ok(all[at].text.clone()), &|| Ok(Vec::new()))
    }

    /// The same document, of which only these lines go.
    pub(crate) fn part(&self, lines: LineRange) -> Self {
        let claims = vec![Claim { origin: Origin::Retrieved, lines: Some(lines) }];
        Self { candidate: Candidate { claims, ..self.candidate.clone() }, text: self.text.clone() }
    }

    /// What its block takes, uncut.
    pub(crate) fn tokens(&self) -> Result<usize> {
        Ok(self.prompt("", Layout::Text, usize::MAX / 2)?.manifest.usage.total)
    }

    pub(crate) fn candidate(&self) -> &Candidate {
        &self.candidate
    }

    pub(crate) fn text(&self) -> Arc<str> {
        self.text.clone()
    }
}
