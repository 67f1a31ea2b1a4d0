//! Telling the student what became of each file.

use lectern_types::{FileStatus, ManifestFile, Notice, NoticeKind, counted, grouped, some_files};

use super::Candidate;
use super::plan::{Placed, Plan};
use crate::ranges::spell;

pub(super) fn files(candidates: &[Candidate], plan: &Plan) -> Vec<ManifestFile> {
    let file = |(at, candidate): (usize, &Candidate)| {
        let (status, reason, lines) = match &plan.placed[at] {
            Some(Placed::Whole { .. }) => (FileStatus::Whole, None, Vec::new()),
            Some(Placed::Partial(partial)) => {
                let why = if plan.short[at] { "Cut to fit the budget" } else { "As asked" };
                let reason = format!("{why}: {} of {}", spell(&partial.lines), candidate.size.lines);
                (FileStatus::Partial, Some(reason), partial.lines.clone())
            }
            None => {
                let reason = format!("No room in the budget for its {}", counted(candidate.size.tokens, "token"));
                (FileStatus::Omitted, Some(reason), Vec::new())
            }
        };
        ManifestFile {
            repo: candidate.repo,
            alias: candidate.alias.clone(),
            path: candidate.path.clone(),
            blob: candidate.blob.to_string(),
            status,
            reason,
            origin: candidate.origin(),
            tokens: plan.tokens_of(at),
            lines,
            chosen: None,
            masked: 0,
        }
    };
    candidates.iter().enumerate().map(file).collect()
}

pub(super) fn cut_notice(candidates: &[Candidate], plan: &Plan, budget: usize) -> Option<Notice> {
    let mut short: Vec<usize> = (0..candidates.len()).filter(|&at| plan.short[at]).collect();
    if short.is_empty() {
        return None;
    }
    short.sort_by_key(|&at| candidates[at].origin());
    let name = |&at: &usize| match &plan.placed[at] {
        Some(Placed::Partial(partial)) => {
            format!("{} ({} of {})", candidates[at].label(), spell(&partial.lines), candidates[at].size.lines)
        }
        _ => candidates[at].label(),
    };
    let (cut, left_out): (Vec<usize>, Vec<usize>) = short.iter().partition(|&&at| plan.placed[at].is_some());
    let mut text = format!("Not everything fits the budget of {} tokens.", grouped(budget));
    for (heading, files) in [("Cut", cut), ("Left out", left_out)].into_iter().filter(|(_, files)| !files.is_empty()) {
        text += &format!(" {heading}: {}.", some_files(files.iter().map(name)));
    }
    Some(Notice { kind: NoticeKind::Cut, text })
}
