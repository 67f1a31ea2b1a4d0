//! Gathering a prompt's candidate files: from mentions, attachments, the question, pins and earlier turns.

mod changes;
mod overview;
mod ranges;
mod retrieve;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use jiff::Timestamp;
use lectern_library::{Freshness, IndexWait, Library, Snapshot};
use lectern_prompt::mention::{self, Mention, Miss, utf16_offset};
use lectern_prompt::{Candidate, Claim};
use lectern_store::Brought;
use lectern_types::{
    Code, Content, Draft, Error, Facts, LineRange, Mode, Notice, NoticeKind, Origin, RepoId, Result, Target,
};

use self::ranges::DividedFiles;
use crate::context::{ChatRepo, Context, snapshot};
use crate::fixes::{fixes, unknown_alias};
use crate::preview::{LabelledContent, MentionMark};
use crate::{Briefing, Differ, Document, staleness};

#[derive(Default)]
pub(crate) struct Gathered {
    pub candidates: Vec<Candidate>,
    /// Where each candidate's text is.
    pub sources: Vec<Source>,
    pub mentions: Vec<MentionMark>,
    pub brought: Vec<Brought>,
    /// For the student and the model.
    pub notices: Vec<Notice>,
    /// For the student alone.
    pub asides: Vec<Notice>,
    pub pinned: Vec<LabelledContent>,
    pub no_longer_sent: Vec<LabelledContent>,
    /// Why an attachment, or the message's size, stops the send.
    pub error: Option<Error>,
}

pub(crate) enum Source {
    File(Arc<Snapshot>, usize),
    Held(String),
}

pub(crate) fn gather(
    context: &Context,
    library: &Library,
    draft: &Draft,
    briefing: &Briefing,
    freshness: Freshness,
    wait: IndexWait,
) -> Result<Gathered> {
    let mentions = match mention::checked(&draft.text) {
        Ok(mentions) => mentions,
        Err(error) => return Ok(Gathered { error: Some(error), ..Gathered::default() }),
    };
    let mut gatherer = Gatherer { differ: briefing.differ.as_ref(), ..Gatherer::new(context, library, freshness) };
    for mention in mentions {
        gatherer.mention(draft, &mention)?;
    }
    gatherer.attachments()?;
    gatherer.retrieve(draft, wait)?;
    gatherer.earlier()?;
    briefing.documents.iter().for_each(|document| gatherer.all.hand(document));
    gatherer.note_stale(briefing.now);
    Ok(gatherer.all)
}

impl Gathered {
    /// A file that is a candidate already stays one, in the version that the chat sees.
    fn hand(&mut self, document: &Document) {
        let (candidate, text) = document.candidate();
        match self.candidates.iter_mut().find(|known| known.repo == candidate.repo && known.path == candidate.path) {
            Some(known) if known.size == candidate.size => known.claims.extend(candidate.claims),
            Some(_) => {}
            None => {
                self.candidates.push(candidate);
                self.sources.push(Source::Held(text));
            }
        }
    }
}

/// Every file of a part of a repository that passes the filter.
pub(crate) fn gather_part(
    context: &Context,
    library: &Library,
    repo: &ChatRepo,
    target: &Target,
    freshness: Freshness,
) -> Result<Gathered> {
    let mut gatherer = Gatherer::new(context, library, freshness);
    let selected = gatherer.select(repo, target, false)?.map_err(|miss| miss.error)?;
    gatherer.claim(&selected, Origin::Repository);
    gatherer.note_skipped(&selected, &Target::Repository);
    for idle in selected.snapshot.filtered(&repo.row.rules).problems() {
        note(&mut gatherer.all.asides, NoticeKind::Skipped, idle.message);
    }
    Ok(gatherer.all)
}

/// Files of one snapshot that may be sent.
struct Selected<'a> {
    repo: &'a ChatRepo,
    snapshot: Arc<Snapshot>,
    files: Vec<usize>,
    lines: Option<LineRange>,
    /// For `#diff`: what is sent in place of each file.
    diffs: Vec<String>,
}

struct Gatherer<'a> {
    context: &'a Context,
    library: &'a Library,
    freshness: Freshness,
    differ: Option<&'a Differ>,
    /// One prompt sees one snapshot of each repository.
    snapshots: HashMap<RepoId, Arc<Snapshot>>,
    /// For each repository, each file's place among the candidates.
    places: HashMap<RepoId, Vec<Option<usize>>>,
    divided: DividedFiles,
    /// Where the last mention starts, in bytes and in UTF-16 units.
    last_mention: (usize, usize),
    all: Gathered,
}

impl<'a> Gatherer<'a> {
    fn new(context: &'a Context, library: &'a Library, freshness: Freshness) -> Self {
        Self {
            context,
            library,
            freshness,
            differ: None,
            snapshots: HashMap::new(),
            places: HashMap::new(),
            divided: DividedFiles::new(),
            last_mention: (0, 0),
            all: Gathered::default(),
        }
    }

    fn mention(&mut self, draft: &Draft, mention: &Mention) -> Result<()> {
        let repo = self.context.by_alias(&mention.alias).ok_or_else(|| unknown_alias(self.context, &mention.alias));
        let (end, target) = match repo.and_then(|repo| Ok((repo, self.snapshot(repo)?))) {
            Ok((repo, snapshot)) => {
                let found = mention::resolve(mention, &snapshot.filtered(&repo.row.rules));
                (found.end, found.target.map(|target| (repo, target)))
            }
            Err(error) => (mention.end(), Err(error.into())),
        };
        let text = draft.text[mention.start..end].to_owned();
        if draft.as_text.contains(&text) {
            return Ok(());
        }
        let (last_byte, last_unit) = self.last_mention;
        let from = last_unit + utf16_offset(&draft.text[last_byte..], mention.start - last_byte);
        let to = from + utf16_offset(&text, text.len());
        self.last_mention = (mention.start, from);
        let mut mark = MentionMark { from, to, text, files: 0, tokens: 0, problem: None, fixes: Vec::new() };
        let once = draft.include_once.contains(&mark.text);
        let selected = match target {
            Ok((repo, target)) => self.select(repo, &target, once)?.map(|selected| (selected, target)),
            Err(miss) => Err(miss),
        };
        match selected {
            Ok((selected, target)) => {
                let origin = match target {
                    Target::File { .. } | Target::Diff { .. } => Origin::Named,
                    Target::Folder { .. } | Target::Glob { .. } => Origin::Folder,
                    Target::Repository => Origin::Repository,
                };
                (mark.files, mark.tokens) = (selected.files.len(), self.tokens(&selected)?);
                self.claim(&selected, origin);
                if !once {
                    self.note_skipped(&selected, &target);
                    self.all
                        .brought
                        .push(Brought { content: Content { repo: selected.repo.row.id, target }, edge: None });
                }
            }
            Err(miss) => {
                mark.fixes = fixes(self.context, mention, &mark.text, &miss);
                mark.problem = Some(miss.error);
            }
        }
        self.all.mentions.push(mark);
        Ok(())
    }

    /// A node in the mode "All filtered files" goes with the first message after it is attached.
    fn attachments(&mut self) -> Result<()> {
        for repo in self.context.repos.iter().filter(|repo| repo.row.mode == Mode::AllFiles && repo.edge.is_some()) {
            if self.context.brought().any(|earlier| earlier.edge == repo.edge) {
                continue;
            }
            match self.select(repo, &Target::Repository, false)? {
                Ok(selected) => {
                    self.claim(&selected, Origin::Attached);
                    self.note_skipped(&selected, &Target::Repository);
                    let content = Content { repo: repo.row.id, target: Target::Repository };
                    self.all.brought.push(Brought { content, edge: repo.edge });
                }
                Err(Miss { error, .. }) => {
                    let hint = format!("{} It is attached to send all its filtered files.", error.hint);
                    self.all.error = Some(error.hint(hint));
                }
            }
        }
        Ok(())
    }

    /// Pins, and what earlier turns brought: sent again at today's snapshot, or listed as no longer sent.
    fn earlier(&mut self) -> Result<()> {
        let context = self.context;
        let mut contents: Vec<(&Content, Option<Origin>)> =
            context.pins.iter().map(|pin| (pin, Some(Origin::Pinned))).collect();
        let mut places: HashMap<&Content, usize> = context.pins.iter().zip(0..).collect();
        for Brought { content, edge } in context.brought() {
            let Some(repo) = context.by_id(content.repo) else { continue };
            let still_offered = edge.is_none() || repo.row.mode == Mode::AllFiles;
            let origin = (repo.row.always_resend && still_offered).then_some(Origin::Resent);
            let next = contents.len();
            match contents.get_mut(*places.entry(content).or_insert(next)) {
                Some(known) => known.1 = known.1.or(origin),
                None => contents.push((content, origin)),
            }
        }
        // What is sent is claimed first, since it may cover some of the rest.
        contents.sort_by_key(|(_, origin)| origin.is_none());
        for (content, origin) in contents {
            let repo = context.by_id(content.repo);
            let detached = context.unattached.iter().find(|row| row.id == content.repo);
            let Some(row) = repo.map(|repo| &repo.row).or(detached) else { continue };
            let labelled = LabelledContent { label: content.target.label(&row.alias), content: content.clone() };
            if origin == Some(Origin::Pinned) {
                self.all.pinned.push(labelled.clone());
            }
            let Some(repo) = repo else {
                let text = format!("{} is pinned, but not sent while {} is detached.", labelled.label, row.alias);
                note(&mut self.all.asides, NoticeKind::Skipped, text);
                continue;
            };
            match (self.select(repo, &content.target, false)?, origin) {
                (Ok(selected), Some(origin)) => self.claim(&selected, origin),
                (Ok(selected), None) if !self.covers(&selected) => self.all.no_longer_sent.push(labelled),
                (Err(miss), Some(_)) => {
                    note(
                        &mut self.all.notices,
                        NoticeKind::Skipped,
                        format!("{} was not sent again. {}", labelled.label, miss.error),
                    );
                }
                (_, None) => {}
            }
        }
        Ok(())
    }

    fn snapshot(&mut self, repo: &ChatRepo) -> Result<Arc<Snapshot>> {
        Ok(match self.snapshots.entry(repo.row.id) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(snapshot(&repo.row, self.library, self.freshness)?).clone(),
        })
    }

    /// The outer error means that gathering must start over; the inner one is the student's to mend.
    fn select(
        &mut self,
        repo: &'a ChatRepo,
        target: &Target,
        once: bool,
    ) -> Result<std::result::Result<Selected<'a>, Miss>> {
        let selected = self.snapshot(repo).map_err(Miss::from).and_then(|snapshot| {
            let filtered = snapshot.filtered(&repo.row.rules);
            let files = mention::select(&repo.row.alias, target, &filtered, once, &|files| snapshot.learn(files))?;
            let lines = match target {
                Target::File { path, pages: Some(pages), .. } => {
                    let divided = self.divided.get(repo.row.id, &snapshot, files[0])?;
                    Some(mention::lines_of_pages(&repo.row.alias, path, *pages, divided.pages(path))?)
                }
                Target::File { lines, .. } => *lines,
                _ => None,
            };
            let selected = Selected { repo, snapshot, files, lines, diffs: Vec::new() };
            if matches!(target, Target::Diff { .. }) { self.changes(selected, target) } else { Ok(selected) }
        });
        match selected {
            Err(miss) if miss.error.code == Code::FileChanged => Err(miss.error),
            other => Ok(other),
        }
    }

    fn tokens(&mut self, Selected { repo, snapshot, files, lines, diffs }: &Selected<'_>) -> Result<usize> {
        if !diffs.is_empty() {
            return Ok(diffs.iter().map(|diff| lectern_prompt::count(diff)).sum());
        }
        if let (Some(lines), &[file]) = (*lines, &files[..]) {
            return Ok(lectern_prompt::count(self.divided.get(repo.row.id, snapshot, file)?.lines(lines)));
        }
        let filtered = snapshot.filtered(&repo.row.rules);
        Ok(files.iter().filter_map(|&file| filtered.tokens(file)).sum())
    }

    fn claim(&mut self, selected: &Selected<'_>, origin: Origin) {
        let Selected { repo: ChatRepo { row, .. }, snapshot, files, lines, diffs } = selected;
        if !diffs.is_empty() {
            return self.claim_changes(selected, origin);
        }
        let places = self.places.entry(row.id).or_insert_with(|| vec![None; snapshot.entries().len()]);
        self.all.candidates.reserve(files.len());
        for &file in files {
            let Some(Facts::Text(size)) = snapshot.files().facts(file) else { continue };
            let place = *places[file].get_or_insert_with(|| {
                let entry = &snapshot.entries()[file];
                let (alias, path) = (row.alias.clone(), entry.path.clone());
                self.all.candidates.push(Candidate {
                    repo: row.id,
                    alias,
                    path,
                    blob: entry.blob,
                    size,
                    claims: Vec::with_capacity(1),
                    why: None,
                });
                self.all.sources.push(Source::File(snapshot.clone(), file));
                self.all.candidates.len() - 1
            });
            self.all.candidates[place].claims.push(Claim { origin, lines: *lines });
        }
    }

    fn place(&self, repo: RepoId, file: usize) -> Option<usize> {
        self.places.get(&repo)?[file]
    }

    fn covers(&self, selected: &Selected<'_>) -> bool {
        let wide_enough = |claim: &Claim| match (claim.lines, selected.lines) {
            (None, _) => true,
            (Some(sent), asked) => asked.is_some_and(|asked| sent.first <= asked.first && asked.last <= sent.last),
        };
        selected.files.iter().all(|&file| {
            if !selected.diffs.is_empty() {
                return self.place_of_change(selected, file).is_some();
            }
            let place = self.place(selected.repo.row.id, file);
            place.is_some_and(|place| self.all.candidates[place].claims.iter().any(wide_enough))
        })
    }

    fn note_skipped(&mut self, selected: &Selected<'_>, target: &Target) {
        let row = &selected.repo.row;
        let skipped = mention::skipped(&row.alias, target, &selected.snapshot.filtered(&row.rules));
        skipped.unsendable.into_iter().for_each(|text| note(&mut self.all.notices, NoticeKind::Skipped, text));
        for text in [skipped.clutter, skipped.withheld].into_iter().flatten() {
            note(&mut self.all.asides, NoticeKind::Skipped, text);
        }
    }

    fn note_stale(&mut self, now: Timestamp) {
        for ChatRepo { row, .. } in &self.context.repos {
            // A search that found nothing may have missed what came since.
            let was_read =
                self.snapshots.contains_key(&row.id) || self.all.candidates.iter().any(|it| it.repo == row.id);
            if let Some(text) = staleness(row, now).filter(|_| was_read) {
                note(&mut self.all.notices, NoticeKind::Stale, text);
            }
        }
    }
}

pub(crate) fn note(notices: &mut Vec<Notice>, kind: NoticeKind, text: String) {
    let notice = Notice { kind, text };
    if !notices.contains(&notice) {
        notices.push(notice);
    }
}
