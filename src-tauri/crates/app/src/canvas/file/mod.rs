//! A canvas as a JSON Canvas 1.0 file, which Obsidian and others open too. What the format cannot hold goes in a
//! node's `lectern` field.

mod export;
mod home;
mod import;
mod read;
mod threads;

use lectern_types::Mode;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::threads::FileChat;

/// Marks the edge from a chat to its branch.
const BRANCH: &str = "branch";

#[derive(Default, Serialize)]
struct File {
    nodes: Vec<FileNode>,
    edges: Vec<FileEdge>,
}

/// The format wants whole numbers, which is what Lectern writes. Other apps write fractions too.
#[derive(Serialize, Deserialize)]
struct FileNode {
    id: String,
    #[serde(flatten)]
    body: Body,
    #[serde(serialize_with = "whole")]
    x: f64,
    #[serde(serialize_with = "whole")]
    y: f64,
    #[serde(serialize_with = "whole")]
    width: f64,
    #[serde(serialize_with = "whole")]
    height: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<String>,
    /// An [`Extension`], unless a later Lectern wrote it.
    #[serde(skip_serializing_if = "Option::is_none")]
    lectern: Option<Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Body {
    Text {
        text: String,
    },
    Link {
        url: String,
    },
    File {
        file: String,
        subpath: Option<String>,
    },
    Group {
        label: Option<String>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Extension {
    Repo(FileRepo),
    Chat(FileChat),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct FileRepo {
    url: String,
    alias: String,
    branch: Option<String>,
    mode: Mode,
    always_resend: bool,
    auto_pull: bool,
    rules: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct FileEdge {
    #[serde(default)]
    id: String,
    from_node: String,
    from_side: Option<String>,
    to_node: String,
    to_side: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
}

fn whole<S: serde::Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_i64(number.round() as i64)
}
