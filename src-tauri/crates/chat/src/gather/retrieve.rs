//! The mode "Relevant passages": a question brings its own context, which is never sent again.

use lectern_library::{Hit, IndexWait, Scope};
use lectern_prompt::{bridged, count};
use lectern_types::{Code, Content, Draft, Facts, LineRange, Mode, NoticeKind, Origin, Result, Target};

use super::{Gatherer, Selected, note, overview};
use crate::context::ChatRepo;
use crate::searcher::{Searcher, in_turn, lines_of, varied};
use crate::topic::Topic;

/// The most tokens that a question retrieves. A small budget gives it half.
const CAP: usize = 8000;
const MOST_PASSAGES: usize = 40;
/// Once a third of the room is used, a passage must score this much beside the best one.
const WEAKEST: f32 = 0.45;
/// About what a block's markers and notes take, and the note before each further passage.
const PER_FILE: usize = 50;
const PER_PASSAGE: usize = 20;

const FOLLOWED: &str = "The question before mentioned it";

/// What has been retrieved of one file.
struct Taken {
    scope: usize,
    file: usize,
    /// Absent for all of it.
    lines: Option<Vec<LineRange>>,
    why: String,
}

impl<'a> Gatherer<'a> {
    /// Searches the attached repositories in that mode which the message does not mention.
    pub(super) fn retrieve(&mut self, draft: &Draft, wait: IndexWait) -> Result<()> {
        let context = self.context;
        let mentioned = |repo: &ChatRepo| self.all.candidates.iter().any(|it| it.repo == repo.row.id);
        let searched =
            |repo: &&ChatRepo| repo.edge.is_some() && repo.row.mode == Mode::RelevantPassages && !mentioned(repo);
        let wanted: Vec<_> = context.repos.iter().filter(searched).collect();
        if wanted.is_empty() || draft.text.trim().is_empty() {
            return Ok(());
        }
        let (mut repos, mut scopes) = (Vec::new(), Vec::new());
        for repo in wanted {
            match self.snapshot(repo) {
                Ok(snapshot) => {
                    scopes.push(Scope { files: snapshot.included(&repo.row.rules), snapshot });
                    repos.push(repo);
                }
                Err(error) if error.code == Code::FileChanged => return Err(error),
                Err(error) => note(
                    &mut self.all.notices,
                    NoticeKind::Skipped,
                    format!("{} was not searched. {error}", repo.row.alias),
                ),
            }
        }

        let (topic, mut searcher) = (Topic::of(context, &draft.text), Searcher::new(context, self.library, wait));
        let cap = context.budget.map_or(CAP, |budget| CAP.min(budget / 2));
        let mut lists = Vec::new();
        for content in &topic.mentioned {
            if let Some(scope) = repos.iter().position(|repo| repo.row.id == content.repo) {
                let hits = self.followed(repos[scope], content, &topic, &mut searcher, cap / 2)?;
                lists.push(hits.into_iter().map(|hit| Hit { scope, ..hit }).collect());
            }
        }
        let mut found = varied(searcher.about(&scopes, &topic, 10 * MOST_PASSAGES)?, 0.95);
        found.truncate(MOST_PASSAGES);
        lists.push(found);
        self.all.asides.extend(searcher.notices);

        // "What is this about?", with no mention and nothing before it, is about the repositories themselves.
        let vague = lists.iter().all(Vec::is_empty) || (topic.own.points_back() && context.thread.is_empty());
        let overview = vague && self.all.mentions.is_empty();
        for (at, (repo, scope)) in repos.iter().zip(&scopes).enumerate() {
            let mut tell = |kind, text| note(&mut self.all.notices, kind, text);
            overview::unreadable(&repo.row, scope, &topic.own)
                .into_iter()
                .for_each(|text| tell(NoticeKind::Skipped, text));
            if overview && !scope.files.is_empty() {
                tell(NoticeKind::Skipped, overview::contents(&repo.row.alias, scope));
                lists.insert(at, overview::readme(scope, at, cap / 2 / scopes.len())?.into_iter().collect());
            }
        }

        let hits = in_turn(lists);
        let taken = take(&hits, &scopes, &repos, cap)?;
        if let Some(best) =
            hits.first().filter(|best| taken.iter().all(|it| (it.scope, it.file) != (best.scope, best.file)))
        {
            let (alias, path) = (&repos[best.scope].row.alias, scopes[best.scope].snapshot.files().path(best.file));
            let text =
                format!("{alias}/{path} matches best, but that passage is too long to retrieve. A mention sends it.");
            note(&mut self.all.notices, NoticeKind::Skipped, text);
        }
        for Taken { scope, file, lines, why } in taken {
            let (repo, snapshot) = (repos[scope], scopes[scope].snapshot.clone());
            for lines in lines.map_or(vec![None], |lines| lines.into_iter().map(Some).collect()) {
                self.claim(
                    &Selected { repo, snapshot: snapshot.clone(), files: vec![file], lines, diffs: Vec::new() },
                    Origin::Retrieved,
                );
            }
            if let Some(place) = self.place(repo.row.id, file) {
                self.all.candidates[place].why = Some(why);
            }
        }
        Ok(())
    }

    /// What an earlier question mentioned: as it was if that is short, else its passages that match.
    fn followed(
        &mut self,
        repo: &'a ChatRepo,
        content: &Content,
        topic: &Topic<'_>,
        searcher: &mut Searcher,
        room: usize,
    ) -> Result<Vec<Hit>> {
        let (Ok(selected), Some(query)) = (self.select(repo, &content.target, false)?, &topic.with_earlier) else {
            return Ok(Vec::new());
        };
        let scope = Scope { snapshot: selected.snapshot.clone(), files: selected.files.clone() };
        let all_of = |file| match scope.snapshot.files().facts(file) {
            Some(Facts::Text(size)) if size.lines > 0 => {
                Some(selected.lines.unwrap_or(LineRange { first: 1, last: size.lines }))
            }
            _ => None,
        };
        let hit = |file, lines| Hit { scope: 0, file, lines, score: 1.0, why: FOLLOWED.to_owned() };
        if self.tokens(&selected)? <= room {
            return Ok(scope.files.iter().filter_map(|&file| Some(hit(file, all_of(file)?))).collect());
        }
        let mut hits = searcher.find(std::slice::from_ref(&scope), query, MOST_PASSAGES)?;
        hits.retain(|hit| {
            selected.lines.is_none_or(|lines| hit.lines.first <= lines.last && lines.first <= hit.lines.last)
        });
        // "Explain this file", and then "why?", hold no word to look for: its start is the best guess.
        if let (true, Target::File { .. }, Some(all)) = (hits.is_empty(), &content.target, all_of(scope.files[0])) {
            hits.push(hit(scope.files[0], overview::start(all, self.tokens(&selected)?, room)));
        }
        Ok(hits)
    }
}

/// The hits that are good enough and fit in `cap` tokens, by file. The best file goes whole if it takes half at most.
fn take(hits: &[Hit], scopes: &[Scope], repos: &[&ChatRepo], cap: usize) -> Result<Vec<Taken>> {
    let (mut taken, mut room) = (Vec::<Taken>::new(), cap);
    for &Hit { scope, file, lines, score, ref why } in hits {
        if score < WEAKEST && room < cap * 2 / 3 {
            continue;
        }
        let snapshot = &scopes[scope].snapshot;
        snapshot.learn(&[file])?;
        let still_in = snapshot.filtered(&repos[scope].row.rules).verdict(file).is_in();
        let (Some(Facts::Text(size)), true) = (snapshot.files().facts(file), still_in) else { continue };
        let known = taken.iter().position(|it| (it.scope, it.file) == (scope, file));
        let within = |range: &LineRange| range.first <= lines.first && lines.last <= range.last;
        if known.is_some_and(|at| taken[at].lines.as_ref().is_none_or(|all| all.iter().any(within))) {
            continue;
        }
        let whole = taken.is_empty() && why != FOLLOWED && size.tokens <= room / 2;
        let tokens = if whole { size.tokens } else { count(&lines_of(&snapshot.kept_text(file)?, lines)) };
        let Some(rest) = room.checked_sub(tokens + if known.is_some() { PER_PASSAGE } else { PER_FILE }) else {
            continue;
        };
        room = rest;
        let before = known.and_then(|at| taken[at].lines.take()).unwrap_or_default();
        let lines = (!whole).then(|| bridged([before, vec![lines]].concat(), size.lines));
        let lines = lines.filter(|lines| lines[..] != [LineRange { first: 1, last: size.lines }]);
        match known {
            Some(at) => taken[at].lines = lines,
            None => taken.push(Taken { scope, file, lines, why: why.clone() }),
        }
    }
    Ok(taken)
}
