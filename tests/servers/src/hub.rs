//! A model hub that serves one tiny sentence model under every name.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

use serde::Deserialize;

use crate::bert::files;
use crate::http::{Connection, Request, Server};
use crate::lock;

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
        lock(&self.state).fault = fault;
    }

    /// The byte that each request for the weights began at.
    pub fn starts(&self) -> Vec<usize> {
        lock(&self.state).starts.clone()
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
        lock(state).starts.push(start.unwrap_or(0));
        fault = lock(state).fault;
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
    connection.hold_until(|| fault != HubFault::Hold || lock(state).fault != HubFault::Hold)?;
    if fault == HubFault::Drop { Ok(()) } else { connection.send_raw(second) }
}
