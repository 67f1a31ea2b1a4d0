//! Learning a model's window, token factor and support for tools from its answers and refusals.
//!
//! A failure to store any of it is only logged, since the next request shows it again.

use std::ops::RangeInclusive;
use std::sync::Arc;

use lectern_types::{Code, Error, Overflow, ProviderKind, ReportedUsage};

use super::Models;
use super::edits::SMALLEST_WINDOW;
use super::model::Model;
use super::saved::{SavedModel, WindowSource};
use crate::log::OrLog;

/// In a shorter prompt, the chat template's own tokens outweigh any difference between tokenizers.
const SHORTEST_MEASURED_PROMPT: usize = 1000;
/// The server's count over ours. Outside this range, the server counted something else, such as uncached tokens only.
const CREDIBLE_RATIO: RangeInclusive<f64> = 0.8..=4.0;
/// Headroom, since the next prompt may tokenize less efficiently.
const MARGIN: f64 = 1.05;

impl Models {
    /// Corrects the model's factor from a prompt's o200k count and the server's own, and keeps a guess that has worked.
    pub(crate) fn note_usage(self: &Arc<Self>, model: &Model, counted: usize, reported: ReportedUsage) {
        // The request may have made LM Studio load the model, and only now can it say with what window.
        if model.provider.kind == ProviderKind::LmStudio {
            let models = self.clone();
            let provider = model.provider.id.clone();
            self.base.background.spawn(move || drop(models.list_models(provider)));
        }
        if model.is_guessed {
            self.learn(model, |stored| keep_guess(stored, &model.saved));
        }
        let factor = |saved: &SavedModel| corrected(saved.factor(), counted, reported.prompt_tokens);
        if factor(&model.saved) != model.saved.factor() {
            self.learn(model, |stored| stored.learned.factor = Some(factor(stored)));
        }
    }

    /// Learns from a refusal of tools or of a prompt's length, and gives the model as a second try should see it.
    pub(crate) fn note_refusal(&self, model: &Model, counted: usize, error: &Error) -> Option<Model> {
        let mut saved = model.saved.clone();
        match error.code {
            Code::NoTools if model.takes_tools => {
                saved.learned.refuses_tools = true;
                self.learn(model, |stored| stored.learned.refuses_tools = true);
                Some(Model { takes_tools: false, saved, ..model.clone() })
            }
            Code::ContextOverflow => {
                let overflow = error.overflow.as_deref().copied().unwrap_or_default();
                learn_from_overflow(&mut saved, counted, overflow);
                self.learn(model, |stored| learn_from_overflow(stored, counted, overflow));
                let is_guessed = saved.room().prompt_room() >= counted;
                if is_guessed {
                    // Ollama's window is the one that we ask for.
                    let window_is_certain = overflow.window.is_some() || model.provider.kind == ProviderKind::Ollama;
                    guess_smaller_room(&mut saved, counted, window_is_certain);
                }
                let smaller = Model { is_guessed, ..Model::new(model.provider.clone(), saved, model.gets_api_key) };
                (smaller.saved.room().prompt_room() < counted).then_some(smaller)
            }
            _ => None,
        }
    }

    fn learn(&self, model: &Model, update: impl FnOnce(&mut SavedModel)) {
        self.change_models(|all| Ok(all.saved_mut(&model.id).map(update))).or_log("note what was learnt of a model");
    }
}

/// The factor rises at once, so that the next prompt fits. It falls by a third of the difference, since one prompt may
/// be unusually cheap.
fn corrected(factor: f64, counted: usize, reported: usize) -> f64 {
    let ratio = reported as f64 / counted as f64;
    if counted < SHORTEST_MEASURED_PROMPT || !CREDIBLE_RATIO.contains(&ratio) {
        return factor;
    }
    let wanted = (ratio * MARGIN).max(1.0);
    match factor {
        _ if ratio > factor * 1.01 => hundredths(wanted),
        _ if wanted < factor => hundredths(factor - (factor - wanted) / 3.0),
        _ => factor,
    }
}

/// Uses the count and the window that the server stated in its error, if it did.
fn learn_from_overflow(saved: &mut SavedModel, counted: usize, overflow: Overflow) {
    if let Some(reported) = overflow.prompt_tokens {
        saved.learned.factor = Some(corrected(saved.factor(), counted, reported).max(saved.factor()));
    }
    let stated = overflow.window.filter(|window| *window >= SMALLEST_WINDOW);
    if stated.is_some_and(|window| window < saved.window() || saved.window_source() == WindowSource::Assumed) {
        (saved.learned.window, saved.learned.window_is_guessed) = (stated, false);
    }
}

/// For an overflow that the server's figures do not explain. If the window is certain, the factor must be too low.
fn guess_smaller_room(saved: &mut SavedModel, counted: usize, window_is_certain: bool) {
    if window_is_certain {
        let factor = hundredths(saved.room().window as f64 / counted as f64 * 1.1);
        saved.learned.factor = Some(factor.min(*CREDIBLE_RATIO.end()).max(saved.factor()));
    } else {
        saved.learned.window = Some(((counted as f64 * saved.factor() * 2.0 / 3.0) as usize).max(SMALLEST_WINDOW));
        saved.learned.window_is_guessed = true;
    }
}

/// Copies only what `guess_smaller_room` sets, since the student or another turn may have changed the model meanwhile.
fn keep_guess(stored: &mut SavedModel, tried: &SavedModel) {
    if tried.factor() > stored.factor() {
        stored.learned.factor = tried.learned.factor;
    }
    if tried.learned.window_is_guessed && tried.window == stored.window && tried.window() < stored.window() {
        (stored.learned.window, stored.learned.window_is_guessed) = (tried.learned.window, true);
    }
}

fn hundredths(factor: f64) -> f64 {
    (factor * 100.0).round() / 100.0
}
