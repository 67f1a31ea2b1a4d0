//! The lists of servers that a student or a university runs. What counts is the window that a model is loaded with.

use lectern_types::{Code, Result};
use serde_json::{Value, json};

use super::{Facts, Listed, entries, holds, label, size};
use crate::answer::{items_of, text_of};
use crate::http::Http;
use crate::limits::Limit;

/// What Ollama is asked for, unless the model's own file or the student says otherwise. Its default of 4,096 is too
/// small for a few files, and a model's maximum can take more memory than a laptop has.
const OLLAMA_WINDOW: usize = 16_384;
/// What LM Studio gives a model that a request makes it load.
const LM_STUDIO_WINDOW: usize = 4096;
/// The names that vLLM, Groq, Together and Mistral have for a window.
const WINDOW_FIELDS: &[&str] = &["max_model_len", "context_window", "context_length", "max_context_length"];
/// The words in a name that mark a model for other work than chat. Such a list marks it by nothing else.
const OTHER_WORK: &[&str] = &["embed", "embedding", "embeddings", "moderation", "rerank", "reranker", "tts", "whisper"];

pub(super) fn ollama(http: &Http<'_>) -> Result<Vec<Listed>> {
    let mut models = Vec::new();
    for tag in entries(http, &http.get("tags", &[])?["models"])? {
        let name = text_of(&tag["name"]).to_owned();
        // One damaged model must not hide the others.
        let reply = http.post(http.url("show", &[]), &json!({ "model": name }));
        let shown = or_nothing(reply.and_then(|reply| http.whole(Limit::Reply, reply)))?;
        if holds(&shown["capabilities"], "completion") == Some(false) {
            continue;
        }
        let about = &shown["model_info"];
        let largest = size(&about[format!("{}.context_length", text_of(&about["general.architecture"]))]);
        let is_relayed = tag["remote_host"].is_string();
        let own =
            text_of(&shown["parameters"]).lines().find_map(|line| line.strip_prefix("num_ctx")?.trim().parse().ok());
        let wanted = own.or(largest.filter(|_| is_relayed)).unwrap_or(OLLAMA_WINDOW);
        let facts = Facts {
            window: Some(largest.map_or(wanted, |largest| wanted.min(largest))),
            largest_window: largest,
            takes_tools: holds(&shown["capabilities"], "tools"),
            is_relayed,
            ..Facts::default()
        };
        models.push(Listed { name, facts });
    }
    Ok(models)
}

pub(super) fn lm_studio(http: &Http<'_>) -> Result<Vec<Listed>> {
    // Before version 0.4 it has only the older list, and answers a path that it does not know with status 200.
    let all = match or_nothing(http.get("../api/v1/models", &[]))?["models"].as_array() {
        Some(models) => models.clone(),
        None => entries(http, &http.get("../api/v0/models", &[])?["data"])?.to_vec(),
    };
    let models = all.iter().filter(|model| !text_of(&model["type"]).starts_with("embedding")).map(|model| {
        let instances =
            items_of(&model["loaded_instances"]).iter().map(|instance| &instance["config"]["context_length"]);
        let loaded = instances.chain([&model["loaded_context_length"]]).filter_map(size).min();
        let largest = size(&model["max_context_length"]);
        let facts = Facts {
            label: label(&model["display_name"]),
            window: loaded.or_else(|| largest.into_iter().chain([LM_STUDIO_WINDOW]).min()),
            largest_window: largest,
            takes_tools: model["capabilities"]["trained_for_tool_use"]
                .as_bool()
                .or_else(|| holds(&model["capabilities"], "tool_use")),
            ..Facts::default()
        };
        Listed { name: text_of(model.get("key").unwrap_or(&model["id"])).to_owned(), facts }
    });
    Ok(models.collect())
}

pub(super) fn compatible(http: &Http<'_>) -> Result<Vec<Listed>> {
    let reply = http.get("models", &[])?;
    let all = entries(http, reply.get("data").unwrap_or(&reply))?;
    // llama.cpp lists only the window that its model was trained for.
    let loaded = match all {
        [only] if only["owned_by"] == "llamacpp" => {
            size(&or_nothing(http.get("../props", &[]))?["default_generation_settings"]["n_ctx"])
        }
        _ => None,
    };
    let models = all.iter().map(|model| Listed {
        name: text_of(&model["id"]).to_owned(),
        facts: Facts {
            window: loaded.or_else(|| WINDOW_FIELDS.iter().find_map(|field| size(&model[field]))),
            ..Facts::default()
        },
    });
    let is_other_work = |word: &str| OTHER_WORK.iter().any(|other| word.eq_ignore_ascii_case(other));
    Ok(models.filter(|model| !model.name.split(|c: char| !c.is_alphanumeric()).any(is_other_work)).collect())
}

/// Turns the server's refusal of an optional request into `null`.
fn or_nothing(reply: Result<Value>) -> Result<Value> {
    reply.or_else(|error| if error.code == Code::ModelFailed { Ok(Value::Null) } else { Err(error) })
}
