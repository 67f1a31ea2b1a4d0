//! Streaming an answer.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use lectern_llm::Endpoint;
use lectern_types::{Cancel, Code, Error, Message, ReportedUsage, TurnStatus};

/// Text that arrives faster than this is passed on together.
const FRAME: Duration = Duration::from_millis(25);

/// However the stream ended, the text that came is kept.
#[derive(Clone, Debug)]
pub struct Answer {
    pub text: String,
    pub status: TurnStatus,
    pub error: Option<Error>,
    pub reported: Option<ReportedUsage>,
}

/// Calls `on_text` with the answer so far, each time that it has grown.
pub fn answer(endpoint: &Endpoint, messages: &[Message], cancel: &Cancel, on_text: &mut dyn FnMut(&str)) -> Answer {
    let mut text = String::new();
    let (sender, pieces) = mpsc::channel::<String>();
    let finish = thread::scope(|scope| {
        let stream = scope.spawn(move || {
            lectern_llm::stream(endpoint, messages, cancel, &mut |piece| drop(sender.send(piece.to_owned())))
        });
        while let Ok(piece) = pieces.recv() {
            text.extend([piece].into_iter().chain(pieces.try_iter()));
            on_text(&text);
            thread::sleep(FRAME);
        }
        stream.join().unwrap_or_else(|_| Err(Error::new(Code::Internal, "Reading the model's answer failed.")))
    });
    let reported = finish.as_ref().ok().and_then(|finish| finish.usage);
    let (status, error) = match finish {
        Ok(finish) if finish.cut_off => (TurnStatus::CutOff, None),
        Ok(_) if text.trim().is_empty() => {
            let error = Error::new(Code::ModelFailed, "The model finished without writing anything.");
            (TurnStatus::Failed, Some(error.hint("Try again, or try another model.")))
        }
        Ok(_) => (TurnStatus::Done, None),
        Err(error) if error.code == Code::Cancelled => (TurnStatus::Stopped, None),
        Err(error) => (TurnStatus::Failed, Some(error)),
    };
    Answer { text, status, error, reported }
}
