//! What a model's answers and refusals teach about it. A lesson that cannot be stored is learned again next time.

use std::ops::RangeInclusive;

use lectern_types::{Code, Error, Overflow, ProviderKind, ReportedUsage};

use super::Model;
use super::edits::SMALLEST_WINDOW;
use super::shelf::Saved;
use super::views::WindowSource;
use crate::App;
use crate::log::OrLog;

/// In a shorter prompt, the chat template's own tokens outweigh any difference between tokenizers.
const TELLING_PROMPT: usize = 1000;
/// Outside this, the server counted something else: only the part that it had not cached, say.
const CREDIBLE_RATIO: RangeInclusive<f64> = 0.8..=4.0;
/// The next prompt may hold text that the model's tokenizer likes less.
const MARGIN: f64 = 1.05;

impl App {
    /// Corrects the model's factor from a prompt's o200k count and the server's own, and keeps a guess that has worked.
    pub(crate) fn note_usage(&self, model: &Model, counted: usize, reported: ReportedUsage) {
        // The request may have made LM Studio load the model, and only now can it say with what window.
        if model.provider.kind == ProviderKind::LmStudio {
            let provider = model.provider.id.clone();
            self.in_background(|app| drop(app.list_models(provider)));
        }
        if model.is_guessed {
            self.learn(model, |stored| keep_guess(stored, &model.saved));
        }
        if corrected(model.saved.factor(), counted, reported.prompt_tokens) != model.saved.factor() {
            self.learn(model, |saved| {
                saved.learned.factor = Some(corrected(saved.factor(), counted, reported.prompt_tokens))
            });
        }
    }

    /// Learns from a refusal of tools or of a prompt's length, and gives the model as a second try should see it.
    pub(crate) fn note_refusal(&self, model: &Model, counted: usize, error: &Error) -> Option<Model> {
        let (mut saved, kind) = (model.saved.clone(), model.provider.kind);
        match error.code {
            Code::NoTools if model.takes_tools => {
                saved.learned.refuses_tools = true;
                self.learn(model, |stored| stored.learned.refuses_tools = true);
                Some(Model { takes_tools: false, saved, ..model.clone() })
            }
            Code::ContextOverflow => {
                let overflow = error.overflow.as_deref().copied().unwrap_or_default();
                heed(&mut saved, counted, overflow);
                self.learn(model, |stored| heed(stored, counted, overflow));
                let is_guessed = saved.room().prompt_room() >= counted;
                if is_guessed {
                    // Ollama's window is the one that we ask for.
                    guess(&mut saved, counted, overflow.window.is_some() || kind == ProviderKind::Ollama);
                }
                let smaller = Model { is_guessed, ..Model::new(model.provider.clone(), saved, model.is_named) };
                (smaller.saved.room().prompt_room() < counted).then_some(smaller)
            }
            _ => None,
        }
    }

    fn learn(&self, model: &Model, lesson: impl FnOnce(&mut Saved)) {
        self.change_models(|shelf| Ok(shelf.saved_mut(&model.id).map(lesson)))
            .or_log("note what was learnt of a model");
    }
}

/// Up at once, so that the next prompt fits. Down by a third of the way, since one prompt may be unusually cheap.
fn corrected(factor: f64, counted: usize, reported: usize) -> f64 {
    let ratio = reported as f64 / counted as f64;
    if counted < TELLING_PROMPT || !CREDIBLE_RATIO.contains(&ratio) {
        return factor;
    }
    let wanted = (ratio * MARGIN).max(1.0);
    match factor {
        _ if ratio > factor * 1.01 => hundredths(wanted),
        _ if wanted < factor => hundredths(factor - (factor - wanted) / 3.0),
        _ => factor,
    }
}

/// Goes by the figures that the server gave with an overflow.
fn heed(saved: &mut Saved, counted: usize, overflow: Overflow) {
    if let Some(reported) = overflow.prompt_tokens {
        saved.learned.factor = Some(corrected(saved.factor(), counted, reported).max(saved.factor()));
    }
    let told = overflow.window.filter(|window| *window >= SMALLEST_WINDOW);
    if told.is_some_and(|window| window < saved.window().0 || saved.window().1 == WindowSource::Assumed) {
        (saved.learned.window, saved.learned.window_is_guessed) = (told, false);
    }
}

/// For an overflow that no figure explains. Where the window is certain, the count must be what is wrong.
fn guess(saved: &mut Saved, counted: usize, window_is_certain: bool) {
    if window_is_certain {
        let factor = hundredths(saved.room().window as f64 / counted as f64 * 1.1);
        saved.learned.factor = Some(factor.min(*CREDIBLE_RATIO.end()).max(saved.factor()));
    } else {
        saved.learned.window = Some(((counted as f64 * saved.factor() * 2.0 / 3.0) as usize).max(SMALLEST_WINDOW));
        saved.learned.window_is_guessed = true;
    }
}

/// Takes over only what `guess` sets, since the student or another turn may have changed the model meanwhile.
fn keep_guess(stored: &mut Saved, tried: &Saved) {
    if tried.factor() > stored.factor() {
        stored.learned.factor = tried.learned.factor;
    }
    if tried.learned.window_is_guessed && tried.window == stored.window && tried.window().0 < stored.window().0 {
        (stored.learned.window, stored.learned.window_is_guessed) = (tried.learned.window, true);
    }
}

fn hundredths(factor: f64) -> f64 {
    (factor * 100.0).round() / 100.0
}
