//! The bounds that keep a reader's time and memory linear in its input.

/// How deep blocks, macros and substitutions may lie within one another. What is deeper is read as plain words.
pub const MAX_DEPTH: usize = 24;

/// How much a document may grow by repeating its own text, as a macro or a substitution does.
pub struct Allowance(usize);

impl Allowance {
    pub fn of(source: &str) -> Self {
        Self(200_000 + source.len())
    }

    /// Whether `amount` was left. A refusal uses up the rest, since finding an amount takes time too.
    pub fn spend(&mut self, amount: usize) -> bool {
        let suffices = amount < self.0;
        self.0 = self.0.saturating_sub(amount);
        suffices
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}
