//! Just enough HTTP/1.1 to misbehave on purpose: a thread for each connection, and one request on it.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crate::listener::Listener;

/// How often a held connection looks at what it is waiting for.
const POLL: Duration = Duration::from_millis(10);

pub(crate) struct Server(Listener);

impl Server {
    pub fn start(handle: impl Fn(&Request, &mut Connection) -> io::Result<()> + Send + Sync + 'static) -> Self {
        let handle = Arc::new(handle);
        Self(Listener::start(move |stream, stopped| {
            let (handle, mut connection) = (handle.clone(), Connection { stream, stopped: stopped.clone() });
            // An error here is a client that hung up, which many tests do on purpose.
            thread::spawn(move || handle(&Request::read(&connection.stream)?, &mut connection));
        }))
    }

    pub fn address(&self) -> SocketAddr {
        self.0.address()
    }
}

pub(crate) struct Request {
    pub method: String,
    pub path: String,
    pub query: String,
    pub body: Vec<u8>,
    headers: Vec<(String, String)>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    fn read(stream: &TcpStream) -> io::Result<Self> {
        let mut reader = BufReader::new(stream);
        let mut head = Vec::new();
        while !head.ends_with(b"\r\n\r\n") {
            // Anything else, such as a TLS greeting, may never send a line break.
            if head.is_empty() && !reader.fill_buf()?.first().is_some_and(u8::is_ascii_uppercase) {
                return Err(ErrorKind::InvalidData.into());
            }
            head.extend(read_line(&mut reader)?);
        }
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(&head).map_err(io::Error::other)?;
        let target = parsed.path.unwrap_or_default();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let header = |header: &httparse::Header| (header.name.to_owned(), String::from_utf8_lossy(header.value).into());
        let mut request = Self {
            method: parsed.method.unwrap_or_default().to_owned(),
            path: path.to_owned(),
            query: query.to_owned(),
            body: Vec::new(),
            headers: parsed.headers.iter().map(header).collect(),
        };
        if request.header("Transfer-Encoding") == Some("chunked") {
            request.body = read_chunks(&mut reader)?;
        } else if let Some(length) = request.header("Content-Length") {
            reader.take(length.parse().map_err(io::Error::other)?).read_to_end(&mut request.body)?;
        }
        Ok(request)
    }
}

fn read_line(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    if reader.read_until(b'\n', &mut line)? == 0 { Err(ErrorKind::UnexpectedEof.into()) } else { Ok(line) }
}

fn read_chunks(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut body = Vec::new();
    loop {
        let Ok(httparse::Status::Complete((_, size))) = httparse::parse_chunk_size(&read_line(reader)?) else {
            return Err(ErrorKind::InvalidData.into());
        };
        reader.take(size).read_to_end(&mut body)?;
        read_line(reader)?;
        if size == 0 {
            return Ok(body);
        }
    }
}

pub(crate) struct Connection {
    stream: TcpStream,
    stopped: Arc<AtomicBool>,
}

impl Connection {
    pub fn respond(&mut self, status: u16, headers: &[(&str, &str)], body: &[u8]) -> io::Result<()> {
        self.begin(status, headers)?;
        self.send(body)?;
        self.end()
    }

    /// Starts a chunked response, so that a client can tell a hang-up from the end.
    pub fn begin(&mut self, status: u16, headers: &[(&str, &str)]) -> io::Result<()> {
        self.stream.set_nodelay(true)?;
        let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let head = format!("HTTP/1.1 {status} \r\n{headers}Transfer-Encoding: chunked\r\nConnection: close\r\n\r\n");
        self.stream.write_all(head.as_bytes())
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.stream.write_all(&[format!("{:x}\r\n", bytes.len()).as_bytes(), bytes, b"\r\n"].concat())
    }

    /// Starts a response of a known length, whose body goes by [`Self::send_raw`].
    pub fn begin_sized(&mut self, status: u16, length: usize) -> io::Result<()> {
        self.send_raw(format!("HTTP/1.1 {status} \r\nContent-Length: {length}\r\nConnection: close\r\n\r\n").as_bytes())
    }

    pub fn send_raw(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes)
    }

    pub fn end(&mut self) -> io::Result<()> {
        self.stream.write_all(b"0\r\n\r\n")
    }

    /// Sends nothing until `released` holds. Fails if the client hangs up or the server stops first.
    pub fn hold_until(&mut self, mut released: impl FnMut() -> bool) -> io::Result<()> {
        self.stream.set_read_timeout(Some(POLL))?;
        while !released() {
            let is_waiting = self.stream.read(&mut [0]).is_err_and(|cause| {
                matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
            });
            if !is_waiting || self.stopped.load(Ordering::SeqCst) {
                return Err(ErrorKind::ConnectionAborted.into());
            }
        }
        Ok(())
    }
}
