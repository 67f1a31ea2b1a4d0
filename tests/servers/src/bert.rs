//! The files of a sentence model that is small enough to reason about.

use std::collections::BTreeMap;

use serde_json::{Value, json};

/// The words that the model knows. Those of a group mean the same to it, and no two groups are alike.
const MEANINGS: [&[&str]; 3] =
    [&["car", "vehicle", "automobile"], &["exam", "klausur", "midterm"], &["doctor", "physician", "nurse"]];
const WIDTH: usize = 8;

/// A BERT with no layers: a text means the average of its words, and an unknown word means nothing.
pub(crate) fn files() -> [(&'static str, Vec<u8>); 3] {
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
