//! A desktop's notification service, on a journey's own session bus.

use zbus::blocking::connection::{Builder, Connection};

struct Service;

/// It only answers that it is there. What it is sent can be seen with `dbus-monitor`.
#[zbus::interface(name = "org.freedesktop.Notifications")]
impl Service {
    fn get_server_information(&self) -> (String, String, String, String) {
        ("test".into(), "lectern".into(), "1".into(), "1.2".into())
    }
}

/// It runs until it is dropped.
pub struct NotificationService {
    _connection: Connection,
}

impl NotificationService {
    pub fn on(bus: &str) -> Self {
        let connect = || {
            let builder = Builder::address(bus)?.serve_at("/org/freedesktop/Notifications", Service)?;
            builder.name("org.freedesktop.Notifications")?.build()
        };
        Self { _connection: connect().expect("the session bus takes the service") }
    }
}
