//! A model hub that serves one tiny sentence model under every name.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::http::{Connection, Request, Server};

/// The words that the model knows. Those of a group mean the same to it, and no two groups are alike.
const MEANINGS: [&[&str]; 3] =
    [&["car", "vehicle", "automobile"], &["exam", "klausur", "midterm"], &["doctor", "physician", "nurse"]];
const WIDTH: usize = 8;

/// What becomes of downloads of the weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HubFault {
    #[default]
    None,
    /// Half is sent, and the rest once the fault is changed.
    Hold,
    /// Half is sent, and the connection is closed.
    Drop,
    /// Other bytes of the same length are sent.
    Garble,
    Unavailable,
}

pub struct Hub {
    server: Server,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    fault: HubFault,
    starts: Vec<usize>,
}

fn locked(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().expect("no panic under the lock")
}

impl Hub {
    pub fn start() -> Self {
        let state = Arc::new(Mutex::default());
        let own = state.clone();
        Self { server: Server::start(move |request, connection| serve(&own, request, connection)), state }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.server.address())
    }

    pub fn set_fault(&self, fault: HubFault) {
        locked(&self.state).fault = fault;
    }

    /// The byte that each request for the weights began at.
    pub fn starts(&self) -> Vec<usize> {
        locked(&self.state).starts.clone()
    }

    /// Writes the model into a folder.
    pub fn save_model(folder: &Path) {
        std::fs::create_dir_all(folder).expect("a folder for the model");
        files().into_iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).expect("a model file"));
    }
}

fn serve(state: &Mutex<State>, request: &Request, connection: &mut Connection) -> io::Result<()> {
    let Some((name, mut bytes)) = files().into_iter().find(|(name, _)| request.path.ends_with(&format!("/{name}")))
    else {
        return connection.respond(404, &[], b"");
    };
    let start = request.header("Range").and_then(|range| range.strip_prefix("bytes=")?.strip_suffix('-')?.parse().ok());
    let mut fault = HubFault::None;
    if name.ends_with("safetensors") {
        locked(state).starts.push(start.unwrap_or(0));
        fault = locked(state).fault;
    }
    match fault {
        HubFault::Unavailable => return connection.respond(503, &[], b""),
        HubFault::Garble => bytes.fill(b'x'),
        _ => {}
    }
    let rest = &bytes[start.unwrap_or(0)..];
    let (first, second) = rest.split_at(rest.len() / 2);
    connection.begin_sized(if start.is_some() { 206 } else { 200 }, rest.len())?;
    connection.send_raw(first)?;
    connection.hold_until(|| fault != HubFault::Hold || locked(state).fault != HubFault::Hold)?;
    if fault == HubFault::Drop { Ok(()) } else { connection.send_raw(second) }
}

/// A BERT with no layers: a text means the average of its words, and an unknown word means nothing.
fn files() -> [(&'static str, Vec<u8>); 3] {
    let (mut vocabulary, mut words) = (BTreeMap::from([("[UNK]", 0)]), vec![0.0f32; WIDTH]);
    for (group, word) in MEANINGS.iter().enumerate().flat_map(|(at, group)| group.iter().map(move |word| (at, *word))) {
        vocabulary.insert(word, vocabulary.len());
        words.extend((0..WIDTH).map(|at| if at / 2 == group { [1.0, -1.0][at % 2] } else { 0.0 }));
    }
    let config = json!({
        "model_type": "bert", "vocab_size": vocabulary.len(), "hidden_size": WIDTH, "num_hidden_layers": 0,
        "num_attention_heads": 1, "intermediate_size": WIDTH, "hidden_act": "gelu", "hidden_dropout_prob": 0.0,
        "max_position_embeddings": 64, "type_vocab_size": 1, "initializer_range": 0.02, "layer_norm_eps": 1e-12,
        "pad_token_id": 0,
    });
    let tokenizer = json!({
        "normalizer": { "type": "Lowercase" },
        "pre_tokenizer": { "type": "Whitespace" },
        "model": { "type": "WordLevel", "vocab": vocabulary, "unk_token": "[UNK]" },
    });
    let tensors = [
        ("word_embeddings.weight", vec![vocabulary.len(), WIDTH], words),
        ("position_embeddings.weight", vec![64, WIDTH], vec![0.0; 64 * WIDTH]),
        ("token_type_embeddings.weight", vec![1, WIDTH], vec![0.0; WIDTH]),
        ("LayerNorm.weight", vec![WIDTH], vec![1.0; WIDTH]),
        ("LayerNorm.bias", vec![WIDTH], vec![0.0; WIDTH]),
    ];
    let (mut header, mut data) = (json!({}), Vec::new());
    for (name, shape, values) in tensors {
        let start = data.len();
        data.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        header[format!("embeddings.{name}")] =
            json!({ "dtype": "F32", "shape": shape, "data_offsets": [start, data.len()] });
    }
    let text = |value: Value| value.to_string().into_bytes();
    let header = text(header);
    let weights = [(header.len() as u64).to_le_bytes().to_vec(), header, data].concat();
    [("config.json", text(config)), ("tokenizer.json", text(tokenizer)), ("model.safetensors", weights)]
}
