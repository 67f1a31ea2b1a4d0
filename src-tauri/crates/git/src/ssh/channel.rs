//! Hands an open SSH channel to libgit2, as a custom transport.

use std::cell::Cell;
use std::io::{self, BufReader, Read, Write};

use git2::transport::{Service, SmartSubtransport, SmartSubtransportStream, Transport};

pub(crate) const SCHEME: &str = "lent";

thread_local! {
    /// A transport is registered once for the process and is given nothing but an address.
    static LENT: Cell<Option<Channel>> = const { Cell::new(None) };
}

/// A running `git-upload-pack`.
pub(crate) struct Channel(pub(super) BufReader<ssh2::Channel>);

impl Channel {
    /// Returns the address at which libgit2 finds this channel, once, on this thread.
    pub fn lend(self) -> String {
        LENT.set(Some(self));
        format!("{SCHEME}://channel")
    }
}

impl Read for Channel {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Channel {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.get_mut().write(bytes)
    }

    /// Nothing is held back, and libssh2's flush would throw away what has been received.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn transport(remote: &git2::Remote) -> Result<Transport, git2::Error> {
    Transport::smart(remote, false, Lent)
}

struct Lent;

impl SmartSubtransport for Lent {
    fn action(&self, _: &str, _: Service) -> Result<Box<dyn SmartSubtransportStream>, git2::Error> {
        Ok(Box::new(LENT.take().ok_or_else(|| git2::Error::from_str("the connection has been closed"))?))
    }

    fn close(&self) -> Result<(), git2::Error> {
        Ok(())
    }
}
