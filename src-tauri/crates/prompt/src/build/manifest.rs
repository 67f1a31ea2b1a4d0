//! The manifest and notices, which tell the student what became of each file.

use itertools::Itertools;
use lectern_types::{
    FileStatus, Format, ManifestFile, Notice, NoticeKind, Pages, Result, counted, grouped, masks_in, some_files,
};

use super::plan::{Placed, Plan};
use super::{Candidate, Exchange, Texts};
use crate::block::FileBlock;
use crate::ranges::{merged, spell};

pub(super) fn files(
    candidates: &[Candidate],
    plan: &Plan,
    blocks: &[(usize, FileBlock<'_>)],
    load: Texts<'_>,
) -> Result<Vec<ManifestFile>> {
    let mut files = Vec::with_capacity(candidates.len());
    for (at, candidate) in candidates.iter().enumerate() {
        let mut file = ManifestFile {
            repo: candidate.repo,
            alias: candidate.alias.clone(),
            path: candidate.path.clone(),
            blob: candidate.blob.to_string(),
            status: FileStatus::Whole,
            reason: None,
            origin: candidate.origin(),
            tokens: plan.tokens_of(at),
            lines: Vec::new(),
            pages: Vec::new(),
            chosen: plan.placed[at].as_ref().and(candidate.why.clone().or(plan.chosen[at].clone())),
            masked: 0,
        };
        match &plan.placed[at] {
            Some(Placed::Whole { .. }) => {}
            Some(Placed::Partial(partial)) => {
                file.status = FileStatus::Partial;
                file.lines = partial.lines.clone();
                let divided = Format::of(&file.path).division().map(|_| load(at)).transpose()?;
                let shown = match divided.and_then(|text| Pages::of(&file.path, text)) {
                    Some(pages) => note_pages(&mut file, &pages),
                    None => format!("{} of {}", spell(&file.lines), candidate.size.lines),
                };
                let why = match (plan.short[at], &candidate.why) {
                    (true, _) => "Cut to fit the budget",
                    (false, Some(_)) => "Passages",
                    (false, None) => "As asked",
                };
                file.reason = Some(format!("{why}: {shown}"));
            }
            None => {
                file.status = FileStatus::Omitted;
                file.reason =
                    Some(format!("No room in the budget for its {}", counted(candidate.size.tokens, "token")));
            }
        }
        files.push(file);
    }
    blocks.iter().for_each(|(at, block)| files[*at].masked = masks_in(block.text));
    Ok(files)
}

/// Lists the pages that a file's lines touch, and says which they are: `from pages 2, 5-6 of 30`.
fn note_pages(file: &mut ManifestFile, pages: &Pages) -> String {
    let touched = merged(file.lines.iter().map(|&lines| pages.holding(lines)).collect());
    file.pages = touched.iter().flat_map(|range| range.first..=range.last).map(|page| pages.start(page)).collect();
    let whole = touched.iter().filter_map(|&range| pages.lines(range)).eq(file.lines.iter().copied());
    let from = if whole { "" } else { "from " };
    let plural = if file.pages.len() == 1 { "" } else { "s" };
    format!("{from}{}{plural} {} of {}", pages.division, touched.iter().join(", "), pages.count())
}

pub(super) fn masked_notice(files: &[ManifestFile]) -> Option<Notice> {
    let masked: Vec<_> = files.iter().filter(|file| file.masked > 0).collect();
    let secrets = counted(masked.iter().map(|file| file.masked).sum(), "secret");
    let names = some_files(masked.iter().map(|file| format!("{}/{}", file.alias, file.path)));
    (!masked.is_empty()).then(|| Notice { kind: NoticeKind::Masked, text: format!("Masked {secrets} in {names}.") })
}

pub(super) fn masked_history_notice(history: &[Exchange]) -> Option<Notice> {
    let masks: usize = history.iter().map(|turn| masks_in(&turn.message) + masks_in(&turn.answer)).sum();
    let text = format!("Masked {} in earlier turns.", counted(masks, "secret"));
    (masks > 0).then_some(Notice { kind: NoticeKind::MaskedHistory, text })
}

pub(super) fn cut_notice(candidates: &[Candidate], plan: &Plan, budget: usize) -> Option<Notice> {
    let mut short: Vec<usize> = (0..candidates.len()).filter(|&at| plan.short[at]).collect();
    if short.is_empty() {
        return None;
    }
    short.sort_by_key(|&at| candidates[at].origin());
    let name = |&at: &usize| match &plan.placed[at] {
        Some(Placed::Partial(partial)) if partial.lines.len() == 1 => {
            format!("{} ({} of {})", candidates[at].label(), spell(&partial.lines), candidates[at].size.lines)
        }
        _ => candidates[at].label(),
    };
    let (cut, left_out): (Vec<usize>, Vec<usize>) = short.iter().partition(|&&at| plan.placed[at].is_some());
    let mut text = format!("Not everything fits the budget of {} tokens.", grouped(budget));
    if plan.for_the_question {
        let whole = counted(candidates.len() - short.len(), "file");
        let part = grouped(cut.len());
        let out = grouped(left_out.len());
        text += &format!(" The question chose what went in: {whole} whole, {part} in part, {out} left out.");
    }
    for (heading, files) in [("Cut", cut), ("Left out", left_out)].into_iter().filter(|(_, files)| !files.is_empty()) {
        text += &format!(" {heading}: {}.", some_files(files.iter().map(name)));
    }
    Some(Notice { kind: NoticeKind::Cut, text })
}
