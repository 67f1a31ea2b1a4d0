use std::fs;
use std::path::Path;

use lectern_app::{App, ImportedCanvas};
use lectern_types::{Code, Result};
use serde_json::{Value, json};

use super::generate::{Language, words};
use super::run::run;
use super::samples::github_token;
use super::{assert_readable, open_app};

const SEEDS: &[&str] = &[
    "a",
    "c",
    "d",
    "e",
    "https://me:TOKEN@git.example.invalid/ds300/labs.git",
    "git@git.example.invalid:ds300/labs.git",
    "https://example.invalid/page?access_token=TOKEN&v=1",
    "src/\n!*.[ch]\n",
    "See [labs/a.py: \"x\"] and @git:labs, with TOKEN",
    "9999-12-30T22:00:00Z",
];

fn node(id: &str, mut fields: Value) -> Value {
    let place = json!({ "id": id, "x": -20.5, "y": 40, "width": 300, "height": 200 });
    fields.as_object_mut().unwrap().extend(place.as_object().unwrap().clone());
    fields
}

fn edge(from: &str, to: &str) -> Value {
    json!({ "fromNode": from, "toNode": to, "label": "branch" })
}

fn canvas() -> Value {
    let repo = json!({ "kind": "repo", "url": SEEDS[5], "alias": "labs", "branch": "main", "rules": SEEDS[7], "auto_pull": true });
    let turn = json!({ "message": SEEDS[8], "answer": SEEDS[8], "model": "m", "at": "2026-02-01T10:00:00Z", "unfinished": true });
    let chat = json!({ "kind": "chat", "title": "Lab 4", "instructions": "Be brief.", "turns": [turn] });
    json!({
        "nodes": [
            node("a", json!({ "type": "text", "text": "", "lectern": repo })),
            node("b", json!({ "type": "link", "url": SEEDS[4] })),
            node("c", json!({ "type": "text", "text": "", "lectern": chat })),
            node("d", json!({ "type": "text", "text": "", "lectern": { "kind": "chat" } })),
            node("e", json!({ "type": "text", "text": "# Plan", "color": "#a0b" })),
            node("f", json!({ "type": "link", "url": SEEDS[6] })),
            node("g", json!({ "type": "group", "label": "Week 1" })),
            node("h", json!({ "type": "file", "file": "a.md", "subpath": "#top" })),
        ],
        "edges": [edge("a", "c"), edge("c", "d"), edge("d", "c"), edge("e", "f"), edge("f", "e"), edge("e", "d")],
    })
}

fn import(app: &App, home: &Path, text: &str) -> Result<ImportedCanvas> {
    fs::write(home.join("in.canvas"), text).unwrap();
    app.canvas.import_canvas(home.join("in.canvas"))
}

fn export(app: &App, home: &Path, imported: &ImportedCanvas) -> String {
    app.canvas.export_canvas(imported.canvas.id, home.join("out.canvas")).unwrap();
    fs::read_to_string(home.join("out.canvas")).unwrap()
}

fn check(app: &App, home: &Path, text: &str) {
    let before = app.canvas.canvases().unwrap().len();
    let first = match import(app, home, &text.replace("TOKEN", &github_token())) {
        Ok(first) => first,
        Err(error) => {
            assert_readable(&error);
            assert!(matches!(error.code, Code::InvalidInput | Code::TooLarge), "{error:?}");
            return assert_eq!(app.canvas.canvases().unwrap().len(), before);
        }
    };
    let exported = export(app, home, &first);
    assert!(!exported.split([' ', '"', '=', ':', '@', '&']).any(|word| word == github_token()), "a token is exported");
    let second = import(app, home, &exported).unwrap();
    let counts = |it: &ImportedCanvas| [it.repos, it.chats, it.notes, it.edges];
    assert_eq!((counts(&second), &second.warnings[..]), (counts(&first), &[][..]));
    assert!(fs::read_dir(home.join("repos")).into_iter().flatten().next().is_none(), "something was pulled");
}

#[test]
fn a_canvas_is_refused_whole_or_comes_back_from_its_export() {
    let (canvases, pieces) =
        ([canvas()], words("text link group repo chat branch http :// @ / ? & # [ * \\ - . \" , { }"));
    // Canvases are never erased, so a data folder serves only so many.
    let (mut opened, mut used) = (open_app(), 0_usize);
    run(
        60,
        |rng| Language { seeds: SEEDS, pieces: &pieces }.json(rng, &canvases),
        |text| {
            used += 1;
            if used.is_multiple_of(20) {
                opened = open_app();
            }
            check(&opened.0, opened.1.path(), text);
        },
    );
}

/// Work that grew with the cube of their number would take minutes.
#[test]
fn a_thousand_repositories_of_one_name_and_a_chain_of_as_many_notes_are_imported() {
    let (app, home) = open_app();
    let repos = (0..1000).map(|n| node(&format!("r{n}"), json!({ "type": "link", "url": SEEDS[4] })));
    let notes = (0..1000).map(|n| node(&n.to_string(), json!({ "type": "text", "text": "" })));
    let edges: Value = (0..1000).map(|n| edge(&n.to_string(), &((n + 1) % 1000).to_string())).collect();
    let file = json!({ "nodes": repos.chain(notes).collect::<Value>(), "edges": edges });

    let imported = import(&app, home.path(), &file.to_string()).unwrap();

    assert_eq!((imported.repos, imported.notes, imported.edges), (1000, 1000, 999));
    assert!(export(&app, home.path(), &imported).contains(r#""alias": "labs-1000""#));
}

#[test]
fn a_group_at_the_edge_of_the_canvas_comes_back_from_its_export() {
    let ((app, home), mut group) = (open_app(), node("g", json!({ "type": "group", "label": "Week 1" })));
    group["y"] = json!(-10_000_000);
    let first = import(&app, home.path(), &json!({ "nodes": [group] }).to_string()).unwrap();
    assert_eq!(import(&app, home.path(), &export(&app, home.path(), &first)).unwrap().notes, 1);
}
