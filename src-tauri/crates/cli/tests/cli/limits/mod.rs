//! The command with 1 GB of memory: ordinary work is done, and input past a limit is refused with that limit's name.
//!
//! The cap is `RLIMIT_DATA`, which counts all the memory that a process can write to. `RLIMIT_AS` would also count what
//! is only reserved or mapped from a file, such as the program itself and a clone's packs.

mod files;
mod imports;
mod models;
mod pulls;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::thread;

use lectern_test_servers::ModelServer;
use serde_json::Value;

use crate::{Done, LABS, Terminal, finish};

const CAP: &str = "--data=1000000000";

impl Terminal {
    fn capped(&self, args: &[&str], input: Stdio) -> Done {
        let free = self.command(&[args, &["--json"]].concat());
        let mut command = Command::new("prlimit");
        command.args([CAP, "--core=0"]).arg(free.get_program()).args(free.get_args()).current_dir(&self.folder);
        command.env_clear().envs(free.get_envs().filter_map(|(name, value)| Some((name, value?))));
        finish(command.stdin(input))
    }

    #[track_caller]
    fn capped_json(&self, args: &[&str]) -> Value {
        let done = self.capped(args, Stdio::null());
        assert_eq!(done.status, 0, "{args:?}: {:.500}{}", done.out, done.err);
        serde_json::from_str(&done.out).unwrap()
    }

    /// Its standard input never ends. Gives all that it printed.
    #[track_caller]
    fn assert_refuses(&self, args: &[&str], code: &str, limit: &str) -> Value {
        let done = self.capped(args, File::open("/dev/zero").unwrap().into());
        assert_eq!(done.status, 1, "{:.200?}: {:.500}{}", args.join(" "), done.out, done.err);
        let printed: Value = serde_json::from_str(&done.out).unwrap();
        let error = &printed["error"];
        let message = error["message"].as_str().unwrap();
        assert!(error["code"] == code && message.contains(limit) && message.len() < 500, "{:.1000}", error.to_string());
        assert_ne!(error["hint"], "");
        printed
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, content)).unwrap();
    }

    /// A file of 10 GB that takes no room.
    fn write_huge(&self, name: &str) {
        self.write(name, "");
        File::create(self.folder.path().join(name)).unwrap().set_len(10_000_000_000).unwrap();
    }
}

/// A server on loopback that answers every request alike. Gives its host.
fn serve(answer: impl Fn(&mut TcpStream) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let host = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).for_each(drop);
            answer(&mut stream);
        }
    });
    host
}

/// One that answers with `opening`, and then repeats `piece` until the client hangs up.
fn endless(status: u16, kind: &str, opening: &str, piece: &str) -> String {
    let head = format!("HTTP/1.1 {status} \r\nContent-Type: {kind}\r\nTransfer-Encoding: chunked\r\n\r\n");
    let chunk = |text: &str| if text.is_empty() { String::new() } else { format!("{:x}\r\n{text}\r\n", text.len()) };
    let (opening, pieces) = (head + &chunk(opening), chunk(&piece.repeat(1 + 60_000 / piece.len())));
    serve(move |stream| {
        _ = stream.write_all(opening.as_bytes());
        while stream.write_all(pieces.as_bytes()).is_ok() {}
    })
}

#[test]
fn the_cap_is_real() {
    let copy = |size| finish(Command::new("prlimit").args([CAP, "dd", "if=/dev/null", "of=/dev/null", size])).status;
    assert_eq!([copy("bs=900MB"), copy("bs=1100MB")], [0, 1]);
}

#[test]
fn ordinary_work_fits() {
    let (mut terminal, model) = (Terminal::new(), ModelServer::start());
    terminal.set("LECTERN_PASSPHRASE", "a long passphrase");
    terminal.origin().commit(LABS);
    terminal.origin().commit(&[("lab1.md", "# Lab 1\n\nDue 3 March 2099.\n")]);
    terminal.capped_json(&["repo", "add", &terminal.url()]);
    terminal.capped_json(&["key", "generate", "laptop"]);

    assert!(terminal.capped_json(&["prompt", "@git:labs"])["text"].as_str().unwrap().contains("print('two')"));
    assert_eq!(terminal.capped_json(&["search", "labs", "print"])[0]["path"], "src/main.py");
    let asked = terminal.capped_json(&["ask", "@git:labs", "--base-url", &model.base_url(), "--model", "gpt-4o"]);
    assert_eq!(asked["status"], "done");
}
