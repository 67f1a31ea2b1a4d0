//! How the edits that add many nodes grow with the canvas.

use lectern_app::{App, Environment, Event, Point};
use serde_json::{Value, json};

use crate::report::{Figure, Report, median, time};

/// The larger is the most that a canvas file may hold.
const SIZES: [usize; 2] = [500, 5000];
const RUNS: usize = 3;
const EDITS: [&str; 6] = ["import", "paste", "duplicate the canvas", "delete", "undo that", "begin a connection"];

type Shape = fn(usize) -> Value;

fn node(number: usize, kind: &str, field: &str, value: &str) -> Value {
    json!({ "id": number.to_string(), "type": kind, field: value, "x": 0, "y": 0, "width": 200, "height": 100 })
}

fn chain_of_notes(count: usize) -> Value {
    let nodes: Vec<_> = (0..count).map(|at| node(at, "text", "text", "A note")).collect();
    let edge = |at: usize| json!({ "fromNode": (at - 1).to_string(), "toNode": at.to_string() });
    json!({ "nodes": nodes, "edges": (1..count).map(edge).collect::<Vec<_>>() })
}

fn same_named_repositories(count: usize) -> Value {
    let repo = |at| node(at, "link", "url", &format!("https://git.example.edu/student{at}/labs.git"));
    json!({ "nodes": (0..count).map(repo).collect::<Vec<_>>() })
}

/// The time of each of [`EDITS`], with the workspace that it sends to the window.
fn edit(file: &Value) -> [Figure; 6] {
    let folder = tempfile::tempdir().expect("a folder");
    let path = folder.path().join("large.canvas");
    std::fs::write(&path, file.to_string()).expect("a canvas file");
    let app = App::open(Environment { home: folder.path().join("data"), stays_open: true, ..Environment::default() })
        .expect("an app");
    let (import, imported) = time(|| app.canvas.import_canvas(path).expect("an import"));
    let canvas = imported.canvas.id;
    app.canvas.open_canvas(canvas).expect("the canvas");

    let (sender, events) = std::sync::mpsc::channel();
    app.subscribe(move |event| drop(sender.send(event))).expect("a listener");
    let Ok(Event::Workspace { workspace }) = events.recv() else { panic!("the workspace comes first") };
    drop(events);
    let repos = workspace.repos.iter().filter_map(|repo| repo.node);
    let nodes: Vec<_> = repos.chain(workspace.notes.iter().map(|note| note.node)).map(|node| node.id).collect();

    let connect = time(|| app.canvas.joinable(nodes[nodes.len() / 2]).expect("the nodes that it may join")).0;
    let delete = time(|| app.canvas.delete_nodes(nodes.clone()).expect("a deletion")).0;
    let undo = time(|| app.canvas.undo().expect("an undo")).0;
    let duplicate = time(|| app.canvas.duplicate_canvas(canvas).expect("a duplicate")).0;
    let paste = time(|| app.canvas.copy_nodes(nodes, Point::default()).expect("a paste")).0;
    [import, paste, duplicate, delete, undo, connect]
}

pub fn run(report: &mut Report) {
    let shapes: [(&str, Shape); 2] =
        [("notes in a chain", chain_of_notes), ("repositories of one name", same_named_repositories)];
    for (what, shape) in shapes {
        let [few, many] = SIZES.map(|count| [(); RUNS].map(|()| edit(&shape(count))));
        for (at, name) in EDITS.into_iter().enumerate() {
            let [few, many] = [few, many].map(|runs| median(runs.map(|times| times[at])));
            report.ratio(&format!("{} {what}: {name}", SIZES[1]), many, ("a tenth of them", few), 20.0);
        }
    }
}
