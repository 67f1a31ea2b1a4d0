//! How many o200k tokens a prompt may take.

use lectern_types::grouped;

/// A chat's cap unless the student changes it, so that one mention cannot spend a free quota.
pub const DEFAULT_CAP: usize = 64_000;

/// The most that is kept free for an answer. A small window keeps a quarter of itself.
const ANSWER_ROOM: usize = 8192;

#[derive(Clone, Copy, Debug)]
pub struct ModelWindow {
    /// In the model's own tokens.
    pub window: usize,
    /// The model's tokens for each o200k token.
    pub factor: f64,
}

impl ModelWindow {
    /// In the model's own tokens.
    pub fn answer_room(self) -> usize {
        (self.window / 4).min(ANSWER_ROOM)
    }

    /// In o200k tokens.
    pub fn prompt_room(self) -> usize {
        ((self.window - self.answer_room()) as f64 / self.factor) as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub cap: usize,
    pub model: Option<ModelWindow>,
}

impl Budget {
    pub fn tokens(self) -> usize {
        self.model.map_or(self.cap, |model| model.prompt_room().min(self.cap))
    }

    /// The next cap worth offering: all that the model can take or, with no model to go by, twice as much.
    pub fn raised(self) -> Option<usize> {
        const LARGEST_WINDOWS: usize = 1_024_000;
        let raised = self.model.map_or(self.cap.saturating_mul(2).min(LARGEST_WINDOWS), ModelWindow::prompt_room);
        (raised > self.cap).then_some(raised)
    }

    pub fn explanation(self) -> String {
        let cap = format!("This chat is capped at {} tokens", grouped(self.cap));
        let Some(model) = self.model else { return format!("{cap}.") };
        if self.cap < model.prompt_room() {
            return format!("{cap}; the model could take {}.", grouped(model.prompt_room()));
        }
        let window = grouped(model.window);
        let answer = grouped(model.answer_room());
        let room = format!("The model's window of {window} tokens, less {answer} for the answer");
        if model.factor > 1.0 {
            format!("{room}, divided by {}: an estimate of how much more its own tokenizer counts.", model.factor)
        } else {
            format!("{room}.")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(model: Option<(usize, f64)>) -> (usize, Option<usize>) {
        let budget = Budget { cap: DEFAULT_CAP, model: model.map(|(window, factor)| ModelWindow { window, factor }) };
        (budget.tokens(), budget.raised())
    }

    #[test]
    fn a_small_window_keeps_a_quarter_for_the_answer() {
        assert_eq!(budget(Some((8000, 1.0))), (6000, None));
    }

    #[test]
    fn another_tokenizer_gets_a_margin() {
        assert_eq!(budget(Some((8000, 1.5))), (4000, None));
    }

    #[test]
    fn the_cap_holds_until_it_is_raised() {
        assert_eq!(budget(Some((128_000, 1.0))), (64_000, Some(119_808)));
        assert_eq!(budget(None), (64_000, Some(128_000)));
    }
}
