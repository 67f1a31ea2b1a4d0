//! Filter rules: trying them out, ticking, and seeing what they do.

use std::path::Path;
use std::sync::Arc;

use lectern_library::{Freshness, Snapshot};
use lectern_prompt::{FilterPreview, Filtered, RuleProblem, Rules, Verdict};
use lectern_types::{Code, Error, RepoId, Result};

use super::{FileVerdict, RepoEdit, Repos};

impl Repos {
    /// Saves nothing. `open` lists the open folders; a `search` shows the matching files in their folders instead.
    pub fn preview_filter(
        &self,
        repo: RepoId,
        rules: String,
        open: Vec<String>,
        search: String,
    ) -> Result<FilterPreview> {
        let not_clutter = |verdict| matches!(verdict, Verdict::In(_) | Verdict::Out(_));
        Ok(lectern_prompt::preview(&self.try_rules(repo, &rules, not_clutter)?, &open, &search))
    }

    /// The rules after a file or folder is ticked in or out. Saves nothing.
    pub fn tick(&self, repo: RepoId, rules: String, path: String, include: bool) -> Result<String> {
        lectern_prompt::tick(self.snapshot(repo, Freshness::Recent)?.files(), &rules, &path, include)
    }

    /// Every file, in or out, under the repository's own rules.
    pub fn files(&self, repo: RepoId) -> Result<Vec<FileVerdict>> {
        let filtered = self.try_rules(repo, &self.base.read(|tx| tx.repo(repo))?.rules, Verdict::is_in)?;
        let verdicts = filtered.files().entries().iter().enumerate().map(|(file, entry)| {
            let verdict = filtered.verdict(file);
            let tokens = filtered.tokens(file).filter(|_| verdict.is_in());
            FileVerdict {
                path: entry.path.clone(),
                included: verdict.is_in(),
                reason: filtered.reason(verdict),
                tokens,
            }
        });
        Ok(verdicts.collect())
    }

    /// Sets the rules from the bytes of a file, in whatever encoding it was saved. `name` is for messages.
    /// Returns the warnings about rules that match nothing.
    pub fn import_rules(self: &Arc<Self>, repo: RepoId, name: &Path, bytes: &[u8]) -> Result<Vec<RuleProblem>> {
        let rules = lectern_text::decode(bytes).ok_or_else(|| {
            Error::new(Code::InvalidRule, format!("{} is not a text file.", name.display()))
                .hint("Save the rules as plain text, one on each line.")
        })?;
        self.edit_repo(repo, RepoEdit::Rules(rules.clone()))?;
        Ok(self.try_rules(repo, &rules, |_| false).map(|filtered| filtered.problems()).unwrap_or_default())
    }

    /// Filters without disturbing the saved rules' cached result, and reads the files whose verdict is `wanted`.
    fn try_rules(&self, repo: RepoId, rules: &str, wanted: fn(Verdict) -> bool) -> Result<Filtered> {
        Freshness::Recent.until_unchanged(|freshness| {
            let snapshot = self.snapshot(repo, freshness)?;
            let filtered = Filtered::new(snapshot.files().clone(), Rules::parse(rules));
            snapshot.learn(&filtered.matching(wanted)).map(|()| filtered)
        })
    }

    fn snapshot(&self, repo: RepoId, freshness: Freshness) -> Result<Arc<Snapshot>> {
        lectern_chat::snapshot(&self.base.read(|tx| tx.repo(repo))?, &self.base.library, freshness)
    }
}
