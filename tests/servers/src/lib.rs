//! Git, calendar and model servers on loopback, for Lectern's tests.
//!
//! Each server takes a free port on 127.0.0.1 and stops when it is dropped. They panic where the product would
//! return an error, since a test can do nothing about a broken fixture.

#[cfg(unix)]
mod agent;
mod bert;
mod calendar;
mod data;
mod dialects;
mod git;
mod http;
mod hub;
mod key;
mod keyring;
mod listener;
mod model;
#[cfg(target_os = "linux")]
mod notifications;
mod origin;
mod packets;
mod process;
mod reply;
#[cfg(unix)]
mod ssh;
#[cfg(unix)]
mod tls;
mod waiting;
mod wire;

use std::sync::{Mutex, MutexGuard};

#[cfg(unix)]
pub use agent::SshAgent;
pub use calendar::{CalendarServer, FeedAnswer};
pub use data::noise;
pub use dialects::Provider;
pub use git::{Fault, GitServer};
pub use hub::{Hub, HubFault};
pub use key::{KeyKind, TestKey};
pub use keyring::Keyring;
pub use model::{ModelServer, Recorded};
#[cfg(target_os = "linux")]
pub use notifications::NotificationService;
pub use origin::Origin;
pub use reply::{Call, DEFAULT_ANSWER, Reply};
#[cfg(unix)]
pub use ssh::SshServer;
#[cfg(unix)]
pub use tls::SelfSigned;
pub use waiting::until;

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no panic under the lock")
}
