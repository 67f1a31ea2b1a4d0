use std::fs;

use half::{bf16, f16};
use lectern_search::Embedder;
use lectern_types::Code;
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::{Value, json};
use tempfile::TempDir;

const TEXT: &str = "when is the exam the";

/// Saves a BERT of two layers and two heads, whose weights are arbitrary but fixed, and exact in every type.
fn model(changes: Value, dtype: Dtype, rename: fn(&str) -> String) -> TempDir {
    let mut shapes = vec![
        ("embeddings.word_embeddings.weight".to_owned(), vec![5, 8]),
        ("embeddings.position_embeddings.weight".to_owned(), vec![6, 8]),
        ("embeddings.token_type_embeddings.weight".to_owned(), vec![2, 8]),
    ];
    let mut add = |name: &str, shape: &[usize]| {
        shapes.extend([(format!("{name}.weight"), shape.to_vec()), (format!("{name}.bias"), vec![shape[0]])]);
    };
    add("embeddings.LayerNorm", &[8]);
    for layer in ["encoder.layer.0", "encoder.layer.1"] {
        for part in ["self.query", "self.key", "self.value", "output.dense"] {
            add(&format!("{layer}.attention.{part}"), &[8, 8]);
        }
        add(&format!("{layer}.attention.output.LayerNorm"), &[8]);
        add(&format!("{layer}.intermediate.dense"), &[12, 8]);
        add(&format!("{layer}.output.dense"), &[8, 12]);
        add(&format!("{layer}.output.LayerNorm"), &[8]);
    }
    let mut values = (0u32..).map(|at| (at * at % 61) as f32 / 32.0 - 0.875);
    let encode = |value: f32| match dtype {
        Dtype::F64 => f64::from(value).to_le_bytes().to_vec(),
        Dtype::F16 => f16::from_f32(value).to_le_bytes().to_vec(),
        Dtype::BF16 => bf16::from_f32(value).to_le_bytes().to_vec(),
        _ => value.to_le_bytes().to_vec(),
    };
    let data: Vec<Vec<u8>> = shapes
        .iter()
        .map(|(_, shape)| values.by_ref().take(shape.iter().product()).flat_map(encode).collect())
        .collect();
    let tensors = (shapes.into_iter().zip(&data))
        .map(|((name, shape), data)| (rename(&name), TensorView::new(dtype, shape, data).unwrap()));

    let mut config = json!({
        "model_type": "bert", "vocab_size": 5, "hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2,
        "intermediate_size": 12, "hidden_act": "gelu", "max_position_embeddings": 6, "type_vocab_size": 2,
        "layer_norm_eps": 1e-12, "hidden_dropout_prob": 0.1, "initializer_range": 0.02, "pad_token_id": 0,
    });
    config.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let vocabulary = json!({ "[UNK]": 0, "when": 1, "is": 2, "the": 3, "exam": 4, "stray": 5 });
    let tokenizer = json!({
        "pre_tokenizer": { "type": "Whitespace" },
        "model": { "type": "WordLevel", "vocab": vocabulary, "unk_token": "[UNK]" },
    });
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("config.json"), config.to_string()).unwrap();
    fs::write(folder.path().join("tokenizer.json"), tokenizer.to_string()).unwrap();
    safetensors::serialize_to_file(tensors, None, &folder.path().join("model.safetensors")).unwrap();
    folder
}

fn configured(changes: Value) -> TempDir {
    model(changes, Dtype::F32, str::to_owned)
}

fn vector(folder: &TempDir, text: &str) -> Vec<i8> {
    Embedder::load(folder.path()).unwrap().question(text).unwrap().0.into_iter().map(u8::cast_signed).collect()
}

/// The expected vectors are those of the BERT in candle-transformers 0.11.
#[test]
fn the_vectors_are_those_of_another_implementation() {
    let with = |activation| vector(&configured(json!({ "hidden_act": activation })), TEXT);
    assert_eq!(with("gelu"), [31, -53, -106, 38, -53, 61, 127, 48]);
    assert_eq!(with("geluapproximate"), [31, -53, -106, 38, -53, 61, 127, 48]);
    assert_eq!(with("relu"), [28, -47, -112, 44, -55, 69, 127, 47]);

    let folder = configured(json!({}));
    fs::create_dir(folder.path().join("1_Pooling")).unwrap();
    fs::write(folder.path().join("1_Pooling/config.json"), r#"{"pooling_mode_cls_token": true}"#).unwrap();
    assert_eq!(vector(&folder, TEXT), [35, -49, -127, 32, -52, 59, 124, 63]);
}

#[test]
fn weights_are_read_in_any_float_type_and_under_older_names() {
    let expected = vector(&configured(json!({})), TEXT);
    for dtype in [Dtype::F64, Dtype::F16, Dtype::BF16] {
        assert_eq!(vector(&model(json!({}), dtype, str::to_owned), TEXT), expected, "{dtype}");
    }
    let older =
        |name: &str| format!("bert.{name}").replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta");
    assert_eq!(vector(&model(json!({}), Dtype::F32, older), TEXT), expected);
}

#[test]
fn a_text_is_cut_to_the_models_positions_and_an_empty_one_is_close_to_nothing() {
    let folder = configured(json!({}));
    assert_eq!(vector(&folder, &"exam ".repeat(50)), vector(&folder, &"exam ".repeat(6)));
    assert_eq!(vector(&folder, ""), [0; 8]);
}

#[test]
fn a_model_whose_files_do_not_fit_together_is_refused_with_the_reason() {
    let faults = [
        (json!({ "model_type": "mpnet" }), "config.json: this is a model of the kind mpnet"),
        (json!({ "position_embedding_type": "relative_key" }), "config.json: its position embeddings are relative_key"),
        (json!({ "num_attention_heads": 0 }), "config.json: its attention heads do not divide"),
        (json!({ "num_attention_heads": 3 }), "config.json: its attention heads do not divide"),
        (json!({ "num_hidden_layers": 3 }), "model.safetensors: it has no encoder.layer.2."),
        (json!({ "vocab_size": 6 }), "model.safetensors: it has no embeddings.word_embeddings.weight"),
        (json!({}), "its tokenizer does not fit its weights"),
    ];
    for (changes, reason) in faults {
        let error = Embedder::load(configured(changes).path()).and_then(|model| model.question("stray")).unwrap_err();
        assert!(error.code == Code::InvalidSearchModel && error.message.contains(reason), "{error}");
    }
}
