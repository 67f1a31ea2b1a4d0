//! The mode "Relevant passages": a question retrieves its own context, which is never sent again.

use lectern_prompt::{Claim, LineStarts, bridged, count};
use lectern_search::Query;
use lectern_types::{Content, LineRange, Mode, Notice, NoticeKind, Origin, Result, Target};

use super::gathered::{Gathered, Selection};
use super::overview;
use super::selector::Selector;
use crate::context::ChatRepo;
use crate::notices::note;
use crate::question::Question;
use crate::readable::{File, FilePassage, diversified, interleaved};

/// The most tokens that a question retrieves. A small budget gives it half.
const CAP: usize = 8000;
const MOST_PASSAGES: usize = 40;
/// Once a third of the room is used, a passage must have this share of the best score.
const WEAKEST: f32 = 0.45;
/// About what a block's markers and notes take, and the note before each further passage.
const PER_FILE: usize = 50;
const PER_PASSAGE: usize = 20;

const FOLLOWED: &str = "The question before mentioned it";

/// What has been retrieved of one file.
struct Taken<'a> {
    file: File<'a>,
    /// Absent for all of it.
    lines: Option<Vec<LineRange>>,
    why: String,
}

/// Searches the attached repositories in that mode which the message does not mention.
pub(super) fn retrieve<'a>(
    question: &Question,
    budget: Option<usize>,
    selector: &mut Selector<'a>,
    all: &mut Gathered<'a>,
) -> Result<()> {
    let Question { context, draft, .. } = question;
    let is_searched = |repo: &&ChatRepo| {
        repo.edge.is_some() && repo.row.mode == Mode::RelevantPassages && !all.has_files_of(repo.row.id)
    };
    let wanted: Vec<_> = context.repos.iter().filter(is_searched).collect();
    if wanted.is_empty() || draft.text.trim().is_empty() {
        return Ok(());
    }
    let mut repos = Vec::new();
    for ChatRepo { row, .. } in wanted {
        match selector.open(row.id) {
            Ok(repo) => repos.push(repo),
            Err(error) => {
                note(&mut all.notices, NoticeKind::Skipped, format!("{} was not searched. {error}", row.alias))
            }
        }
    }

    let files: Vec<_> = repos.iter().map(|repo| repo.list()).collect();
    let topic = question.topic();
    let cap = budget.map_or(CAP, |budget| CAP.min(budget / 2));
    let mut lists = Vec::new();
    if let Some(query) = &topic.with_earlier {
        for content in topic.mentioned.iter().filter(|it| repos.iter().any(|repo| repo.row().id == it.repo)) {
            lists.push(followed(content, query, selector, &mut all.asides, cap / 2)?);
        }
    }
    let found = question.matches(selector.readable, &files.concat(), 10 * MOST_PASSAGES, &mut all.asides)?;
    lists.push(diversified(found, 0.95).into_iter().take(MOST_PASSAGES).collect());

    // "What is this about?", with no mention and nothing before it, is about the repositories themselves.
    let is_vague = lists.iter().all(Vec::is_empty) || (topic.own.points_back() && context.thread.is_empty());
    for (at, (repo, files)) in repos.iter().zip(&files).enumerate() {
        if let Some(text) = overview::unreadable(repo, files, &topic.own) {
            note(&mut all.notices, NoticeKind::Skipped, text);
        }
        if is_vague && all.mentions.is_empty() && !files.is_empty() {
            note(&mut all.notices, NoticeKind::Skipped, overview::contents(&repo.row().alias, files));
            let readme = overview::readme(files, cap / 2 / repos.len())?;
            lists.insert(at.min(lists.len()), readme.into_iter().collect());
        }
    }

    let passages = interleaved(lists);
    let taken = take(&passages, cap)?;
    if let Some(best) = passages.first().filter(|best| taken.iter().all(|it| it.file.key() != best.file.key())) {
        let (alias, path) = (&best.file.repo().alias, best.file.path());
        let text =
            format!("{alias}/{path} matches best, but that passage is too long to retrieve. A mention sends it.");
        note(&mut all.notices, NoticeKind::Skipped, text);
    }
    for Taken { file, lines, why } in taken {
        for lines in lines.map_or(vec![None], |lines| lines.into_iter().map(Some).collect()) {
            if let Some(candidate) = all.claim_file(file, Claim { origin: Origin::Retrieved, lines }) {
                candidate.why = Some(why.clone());
            }
        }
    }
    Ok(())
}

/// What an earlier question mentioned: all of it if it fits in `room` tokens, else its passages that match.
fn followed<'a>(
    content: &Content,
    query: &Query,
    selector: &mut Selector<'a>,
    notices: &mut Vec<Notice>,
    room: usize,
) -> Result<Vec<FilePassage<'a>>> {
    let Ok(selection) = selector.select(content.repo, &content.target, false)? else { return Ok(Vec::new()) };
    let files = selection.files();
    let tokens = selector.tokens(&selection)?;
    let asked = if let Selection::Lines(_, lines) = selection { Some(lines) } else { None };
    let whole = |&file: &File<'a>| {
        let size = file.size().filter(|size| size.lines > 0)?;
        let lines = asked.unwrap_or(LineRange { first: 1, last: size.lines });
        Some(FilePassage { file, lines, score: 1.0, why: FOLLOWED.to_owned() })
    };
    if tokens <= room {
        return Ok(files.iter().filter_map(whole).collect());
    }
    let mut passages = selector.readable.search(&files, query, MOST_PASSAGES, notices)?;
    passages.retain(|it| asked.is_none_or(|lines| it.lines.first <= lines.last && lines.first <= it.lines.last));
    // "Explain this file", and then "why?", hold no word to look for. The file's start is the best guess.
    if passages.is_empty() && matches!(content.target, Target::File { .. }) {
        passages
            .extend(whole(&files[0]).map(|all| FilePassage { lines: overview::start(all.lines, tokens, room), ..all }));
    }
    Ok(passages)
}

/// The passages that are good enough and fit in `cap` tokens, by file. The best file goes whole if it fits in
/// half of them.
fn take<'a>(passages: &[FilePassage<'a>], cap: usize) -> Result<Vec<Taken<'a>>> {
    let mut taken = Vec::<Taken<'a>>::new();
    let mut room = cap;
    for &FilePassage { file, lines, score, ref why } in passages {
        if score < WEAKEST && room < cap * 2 / 3 {
            continue;
        }
        let Some(size) = file.measure()? else { continue };
        let known = taken.iter().position(|it| it.file.key() == file.key());
        let within = |range: &LineRange| range.first <= lines.first && lines.last <= range.last;
        if known.is_some_and(|at| taken[at].lines.as_ref().is_none_or(|all| all.iter().any(within))) {
            continue;
        }
        let whole = taken.is_empty() && why != FOLLOWED && size.tokens <= room / 2;
        let count_passage = |text: &str| count(LineStarts::of(text).slice(text, lines));
        let tokens = if whole { size.tokens } else { count_passage(&file.text()?) };
        let Some(rest) = room.checked_sub(tokens + if known.is_some() { PER_PASSAGE } else { PER_FILE }) else {
            continue;
        };
        room = rest;
        let before = known.and_then(|at| taken[at].lines.take()).unwrap_or_default();
        let lines = (!whole).then(|| bridged([before, vec![lines]].concat(), size.lines));
        let lines = lines.filter(|lines| lines[..] != [LineRange { first: 1, last: size.lines }]);
        match known {
            Some(at) => taken[at].lines = lines,
            None => taken.push(Taken { file, lines, why: why.clone() }),
        }
    }
    Ok(taken)
}
