//! A `#diff` mention: each changed file's difference from the starter code is a block of its own.

use lectern_prompt::mention::{DIFF, Miss};
use lectern_prompt::{Candidate, Claim, measure};
use lectern_types::{Code, Error, Origin, Target};

use super::{Gatherer, Selected, Source};

impl<'a> Gatherer<'a> {
    /// Narrows a selection to the files that have changed.
    pub(super) fn changes(&self, selected: Selected<'a>, target: &Target) -> Result<Selected<'a>, Miss> {
        let Selected { repo, snapshot, files, .. } = &selected;
        let changed = self.differ.map(|differ| differ(&repo.row, snapshot, files)).transpose()?.unwrap_or_default();
        if changed.is_empty() {
            let label = target.label(&repo.row.alias);
            let message = format!("{} does not differ from the starter code.", label.trim_end_matches(DIFF));
            return Err(Error::new(Code::InvalidMention, message).hint("Push your work, and pull it here.").into());
        }
        let (files, diffs) = changed.into_iter().unzip();
        Ok(Selected { files, diffs, ..selected })
    }

    pub(super) fn claim_changes(&mut self, selected: &Selected<'_>, origin: Origin) {
        for (&file, diff) in selected.files.iter().zip(&selected.diffs) {
            let place = self.place_of_change(selected, file).unwrap_or_else(|| {
                let (row, entry) = (&selected.repo.row, &selected.snapshot.entries()[file]);
                self.all.sources.push(Source::Held(diff.clone()));
                self.all.candidates.push(Candidate {
                    repo: row.id,
                    alias: row.alias.clone(),
                    path: format!("{}{DIFF}", entry.path),
                    blob: entry.blob,
                    size: measure(diff),
                    claims: Vec::new(),
                    why: None,
                });
                self.all.candidates.len() - 1
            });
            self.all.candidates[place].claims.push(Claim { origin, lines: None });
        }
    }

    pub(super) fn place_of_change(&self, selected: &Selected<'_>, file: usize) -> Option<usize> {
        let (repo, path) = (selected.repo.row.id, selected.snapshot.files().path(file));
        self.all.candidates.iter().position(|it| it.repo == repo && it.path.strip_suffix(DIFF) == Some(path))
    }
}
