use std::sync::Arc;

use jiff::Timestamp;
use lectern_library::Library;
use lectern_prompt::step_tokens;
use lectern_types::{Code, Error, Message, ProviderData, ToolCall};
use serde_json::{Value, json};

use super::steps::MOST_CALLS;
use super::*;
use crate::blocks::as_history;
use crate::{Context, ReadFor, Readable, SentFiles};

fn with_nothing_to_read<T>(work: impl FnOnce(ToolContext<'_>) -> T) -> T {
    let home = tempfile::tempdir().unwrap();
    let library = Library::open(home.path(), Default::default(), Default::default());
    let readable = Readable::new(&Arc::new(library), &Context::default(), Timestamp::now(), ReadFor::Sending);
    work(ToolContext { readable: &readable, sent: &SentFiles::new(&[], String::new()) })
}

fn reply(calls: usize, is_bound: bool) -> Message {
    let call = |id: usize| ToolCall { id: id.to_string(), name: "echo".to_owned(), arguments: json!({}) };
    let data = ProviderData { source: "model".to_owned(), items: vec![json!("sealed")], is_bound };
    Message::calling("", (0..calls).map(call).collect(), Some(data))
}

fn run(steps: &mut Steps, reply: Message, spare: usize) -> Vec<Part> {
    let long = |_: ToolContext<'_>, _: Value| Ok(ToolOutput { text: "word\n".repeat(9000), ..ToolOutput::default() });
    let tools = [ToolHandler::new("echo", "", json!({}), long)];
    with_nothing_to_read(|context| steps.run(reply, &tools, context, spare))
}

#[test]
fn every_call_gets_a_result_and_together_they_leave_room() {
    let mut steps = Steps::default();
    let parts = run(&mut steps, reply(20, false), 3000);
    let failed = parts.iter().filter(|part| matches!(part, Part::ToolResult { result } if result.failed));
    assert_eq!((steps.messages.len(), failed.count()), (21, 20 - MOST_CALLS));
    assert!(steps.messages.iter().map(step_tokens).sum::<usize>() < 1600);
}

#[test]
fn an_edit_drops_only_the_provider_data_that_is_bound_to_what_changed() {
    let mut steps = Steps::default();
    assert!(matches!(run(&mut steps, reply(1, true), 500)[0], Part::ProviderData { .. }));
    run(&mut steps, reply(1, false), 500);
    assert!(steps.drop_bound_provider_data() && !steps.drop_bound_provider_data());
    assert_eq!([0, 2].map(|at| steps.messages[at].provider_data.is_some()), [false, true]);
}

#[test]
fn the_results_of_a_block_follow_it_and_the_model_is_reminded() {
    let handler: BlockHandler = Box::new(|_, json| match json.trim() {
        "1" => Ok(vec![ToolOutput { recap: Some("[Asked]".to_owned()), ..ToolOutput::default() }]),
        _ => Err(Error::new(Code::InvalidInput, "Not a quiz.")),
    });
    let parts = with_nothing_to_read(|context| run_blocks("```lectern\n1\n```\n```lectern\n{", &handler, context));
    assert!(matches!(&parts[3], Part::ToolResult { result } if result.failed && result.text == "Error: Not a quiz."));
    assert_eq!(as_history(&parts), "```lectern\n1\n```\n\n[Asked]\n\n```lectern\n{\n```");
}
