//! How an answer ended, read from the stream's raw events.
//!
//! genai reports the stop reason only if `[DONE]` follows it, which some servers leave out, and it misses usage that
//! comes beside an empty choice, as OpenRouter's does.

use std::sync::{Mutex, MutexGuard, PoisonError};

use genai::chat::{ChatFrameSink, FrameCtx, RawFrameRef, StopReason};
use lectern_types::ReportedUsage;
use serde_json::Value;

/// The end of an answer that the server finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// The model ran into its limit on length, so the answer may stop in mid-sentence.
    pub cut_off: bool,
    pub usage: Option<ReportedUsage>,
}

#[derive(Clone, Default)]
pub(crate) struct Ending {
    pub had_events: bool,
    pub reason: Option<StopReason>,
    pub usage: Option<ReportedUsage>,
    /// The text of the latest event.
    pub last_text: String,
}

#[derive(Default)]
pub(crate) struct EndingSink(Mutex<Ending>);

impl EndingSink {
    pub fn ending(&self) -> MutexGuard<'_, Ending> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ChatFrameSink for EndingSink {
    fn on_frame(&self, _: &FrameCtx, frame: RawFrameRef<'_>) {
        let mut ending = self.ending();
        ending.had_events |= !frame.data.is_empty();
        let Some(event) = frame.json() else { return };
        let choice = &event["choices"][0];
        ending.last_text = choice["delta"]["content"].as_str().unwrap_or_default().to_owned();
        if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
            ending.reason = Some(reason.to_owned().into());
        }
        ending.usage = usage(&event["usage"]).or(ending.usage);
    }
}

fn usage(usage: &Value) -> Option<ReportedUsage> {
    let count = |name| usize::try_from(usage[name].as_u64()?).ok();
    // No prompt has no tokens: a zero is a server's placeholder.
    let prompt_tokens = count("prompt_tokens").filter(|&tokens| tokens > 0)?;
    Some(ReportedUsage { prompt_tokens, answer_tokens: count("completion_tokens")? })
}
