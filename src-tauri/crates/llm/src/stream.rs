//! Sends a prompt and passes the answer on as it arrives.

use std::mem;
use std::time::Duration;

use lectern_types::{Cancel, Code, Message, Result};

use crate::answer::{Answer, Finish, Stop};
use crate::endpoint::Endpoint;
use crate::events::{Events, Garbled};
use crate::failure::Refusal;
use crate::formats::{self, Post};
use crate::http::Http;
use crate::request::{self, Request};

/// A local model on a CPU says nothing while it reads the prompt, and a long prompt takes it many minutes.
const PATIENCE: Duration = Duration::from_secs(20 * 60);

/// [`send`], for messages alone.
pub fn stream(
    endpoint: &Endpoint,
    messages: &[Message],
    cancel: &Cancel,
    on_text: &mut dyn FnMut(&str),
) -> Result<Finish> {
    send(endpoint, &Request::new(messages), cancel, on_text)
}

/// Sends the request, calls `on_text` with each piece of the answer, and returns when it is complete. Pieces that
/// came before an error stay valid. A cancel closes the connection, which makes the server stop working.
///
/// This blocks, so it must not be called from an async task.
pub fn send(
    endpoint: &Endpoint,
    request: &Request<'_>,
    cancel: &Cancel,
    on_text: &mut dyn FnMut(&str),
) -> Result<Finish> {
    let http = Http::new(&endpoint.server, Some(&endpoint.model), PATIENCE, cancel)?;
    let (format, failures) = (formats::of(endpoint.server.kind), &http.failures);
    let Post { path, query, body } = (format.write)(endpoint, request);
    let mut response = http.post(http.url(&path, query), &body)?;

    let (mut events, mut answer, mut had_events, mut open) = (Events::default(), Answer::default(), false, true);
    while open {
        let bytes = match http.chunk(&mut response) {
            // Only the usage follows a stop reason, and the answer is whole without it.
            Err(error) if error.code == Code::StreamCut && answer.stop.is_some() => None,
            bytes => bytes?,
        };
        open = bytes.is_some();
        for event in events.read(bytes.as_deref().unwrap_or(b"\n")) {
            let event = event.map_err(|Garbled| failures.not_a_model_server())?;
            had_events = true;
            (format.read)(&event, &mut answer);
            if !answer.text.is_empty() {
                on_text(&mem::take(&mut answer.text));
            }
            if let Some(refusal) = Refusal::in_event(&event) {
                return Err(failures.refused(&refusal));
            }
        }
    }

    // A stream that was cut can end as cleanly as a whole one. Only a stop reason tells them apart.
    match &answer.stop {
        None if !had_events => Err(failures.not_a_model_server()),
        None | Some(Stop::Broken) => Err(failures.cut()),
        Some(Stop::Blocked(reason)) => Err(failures.blocked(reason)),
        Some(Stop::GaveUp(reason)) => Err(failures.gave_up(reason)),
        Some(Stop::Done | Stop::Length) => Ok(answer.finish(request::source(endpoint))),
    }
}
