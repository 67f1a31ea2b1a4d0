//! Sends a prompt and passes the answer on as it arrives.

use std::mem;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use genai::chat::{ChatStreamEvent, StopReason};
use lectern_types::{Cancel, Code, Error, Message, Result};
use serde_json::Value;
use tokio::runtime::{Builder, Runtime};

use crate::ending::{EndingSink, Finish};
use crate::endpoint::{self, Endpoint};
use crate::failure::Failures;
use crate::request;

/// How often a wait for the server looks for a cancel.
const TICK: Duration = Duration::from_millis(25);

/// Sends the messages, calls `on_text` with each piece of the answer, and returns when it is complete. Pieces that
/// came before an error stay valid. A cancel closes the connection, which makes the server stop working.
///
/// This blocks, so it must not be called from an async task.
pub fn stream(
    endpoint: &Endpoint,
    messages: &[Message],
    cancel: &Cancel,
    on_text: &mut dyn FnMut(&str),
) -> Result<Finish> {
    let runtime = Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(|cause| Error::new(Code::Internal, format!("Could not start the request: {cause}.")))?;
    let outcome = converse(&runtime, endpoint, messages, cancel, on_text);
    // Dropping the runtime would wait for a name look-up that hangs.
    runtime.shutdown_background();
    outcome
}

fn converse(
    runtime: &Runtime,
    endpoint: &Endpoint,
    messages: &[Message],
    cancel: &Cancel,
    on_text: &mut dyn FnMut(&str),
) -> Result<Finish> {
    let base = endpoint::parse(&endpoint.base_url)?;
    let failures = Failures::new(endpoint, &base);
    let sink = Arc::new(EndingSink::default());
    let options = request::options(endpoint).with_raw_frame_sink_arc(sink.clone());
    let client = request::client(&base)?;

    let start = client.exec_chat_stream(request::target(endpoint, &base)?, request::chat(messages), Some(&options));
    let mut events = wait(runtime, cancel, start)?.map_err(|cause| failures.explain(&cause))?.stream;
    while let Some(event) = wait(runtime, cancel, events.next())? {
        match event {
            Ok(ChatStreamEvent::Chunk(chunk)) => on_text(&chunk.content),
            Ok(_) => {}
            // genai takes `"error": null` for an error, and drops the text beside it.
            Err(genai::Error::ChatResponse { body: Value::Null, .. }) => {
                let text = mem::take(&mut sink.ending().last_text);
                on_text(&text);
            }
            Err(cause) => match failures.explain(&cause) {
                // Only the usage follows a stop reason, and the answer is whole without it.
                error if error.code == Code::StreamCut && sink.ending().reason.is_some() => break,
                error => return Err(error),
            },
        }
    }

    let ending = sink.ending().clone();
    match ending.reason {
        None if ending.had_events => Err(failures.cut()),
        None => Err(failures.not_a_stream()),
        Some(StopReason::ContentFilter(_)) => Err(failures.filtered()),
        Some(StopReason::Other(reason)) if reason == "error" => Err(failures.cut()),
        Some(reason) => Ok(Finish { cut_off: matches!(reason, StopReason::MaxTokens(_)), usage: ending.usage }),
    }
}

/// Runs the future until it is done or the request is cancelled.
fn wait<T>(runtime: &Runtime, cancel: &Cancel, future: impl Future<Output = T>) -> Result<T> {
    runtime.block_on(async {
        let mut future = pin!(future);
        loop {
            cancel.check()?;
            if let Ok(output) = tokio::time::timeout(TICK, &mut future).await {
                return Ok(output);
            }
        }
    })
}
