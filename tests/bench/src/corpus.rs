//! The repositories that are measured: a real one, and ten copies of it in one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use lectern_test_servers::{GitServer, Origin};
use lectern_types::counted;

pub struct Bench {
    peers: PathBuf,
    pub real: Corpus,
    pub tenfold: Corpus,
}

/// A checkout with one commit.
pub struct Corpus {
    pub origin: Origin,
    pub paths: Vec<String>,
    /// How many times each program is run on it, where a run takes seconds.
    pub slow_runs: usize,
}

impl Bench {
    /// The corpora are kept for the next run on the same source.
    pub fn prepare(folder: &Path) -> Self {
        let source = Origin::at(folder.join("source"));
        let place = folder.join(source.git(&["rev-parse", "HEAD^{tree}"]));
        let real = Corpus::of(&source, &place.join("real"), 1, 5);
        Self { peers: folder.join("peers/bin"), real, tenfold: Corpus::of(&source, &place.join("tenfold"), 10, 3) }
    }

    pub fn peer(&self, name: &str) -> Command {
        Command::new(self.peers.join(name))
    }

    pub fn corpora(&self) -> [&Corpus; 2] {
        [&self.real, &self.tenfold]
    }
}

impl Corpus {
    fn of(source: &Origin, place: &Path, copies: usize, slow_runs: usize) -> Self {
        if !place.exists() {
            eprintln!("Making {}", place.display());
            let unfinished = place.with_extension("unfinished");
            _ = fs::remove_dir_all(&unfinished);
            make(source, &Origin::at(&unfinished), copies);
            fs::rename(unfinished, place).expect("a name for the corpus");
        }
        let origin = Origin::at(place);
        Self { paths: paths(&origin), origin, slow_runs }
    }

    pub fn name(&self) -> String {
        counted(self.paths.len(), "file")
    }

    /// The server's repository `name`, which shares this one's objects. What is committed to it stays there.
    pub fn serve(&self, server: &GitServer, name: &str) -> Origin {
        let (served, objects) = (server.repo(name), self.origin.path().join(".git/objects"));
        fs::write(served.path().join(".git/objects/info/alternates"), objects.to_string_lossy().as_bytes())
            .expect("a writable repository");
        served.git(&["reset", "--quiet", &self.origin.git(&["rev-parse", "HEAD"])]);
        served
    }
}

fn paths(origin: &Origin) -> Vec<String> {
    origin.git(&["ls-files", "-z"]).split_terminator('\0').map(str::to_owned).collect()
}

/// Each copy of a file ends in a line of its own, so that no work on one serves another.
fn make(source: &Origin, corpus: &Origin, copies: usize) {
    for path in paths(source) {
        let Ok(bytes) = fs::read(source.path().join(&path)) else { continue };
        for copy in 0..copies {
            let (folder, end) =
                if copies > 1 { (format!("part{copy}"), format!("\n{copy}\n")) } else { Default::default() };
            let file = corpus.path().join(folder).join(&path);
            fs::create_dir_all(file.parent().expect("a path in the checkout")).expect("a folder for the file");
            fs::write(file, [&bytes, end.as_bytes()].concat()).expect("room for the corpus");
        }
    }
    corpus.commit(&[] as &[(&str, &str)]);
    // As deltas the copies would take no room, which ten times the files of a real repository do.
    corpus.git(&["repack", "-adq", if copies > 1 { "--window=0" } else { "--window=10" }]);
}
