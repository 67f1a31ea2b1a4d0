//! Running the window's commands, and declaring them in TypeScript.

use lectern_types::{Code, Error, Result};
use serde::Deserialize;
use serde_json::{Map, Value};

use self::typescript::Declarations;
use crate::app::App;
use crate::backups::{Damage, Recovery};
use crate::events::Event;
use crate::log::Cause;

/// Each line names a part of [`App`] and its method, with the arguments and the reply. After `=` stands the call, where
/// the method takes more than the window sends.
macro_rules! commands {
    (@call $app:ident.$part:ident, $($method:tt)*) => { $app.$part.$($method)* };
    (@call $app:ident.$part:ident = $call:expr, $($method:tt)*) => {{
        let $part = &$app.$part;
        $call
    }};
    ($($part:ident.$name:ident($($argument:ident: $type:ty),*) -> $reply:ty $(= $call:expr)?;)*) => {
        pub(super) fn find(name: &str) -> Option<super::Method> {
            match name {
                $(stringify!($name) => Some(|app, _arguments| {
                    $(let $argument: $type = super::argument(_arguments, stringify!($argument))?;)*
                    super::encode::<$reply>(commands!(@call app.$part $(= $call)?, $name($($argument),*))?)
                }),)*
                _ => None,
            }
        }

        #[inline]
        pub(super) fn declare(all: &mut super::Declarations) {
            $(
                let arguments = [$((stringify!($argument), all.name::<$type>())),*];
                let reply = all.name::<$reply>();
                all.command(stringify!($name), &arguments, &reply);
            )*
        }
    };
}

mod table;
mod typescript;

type Method = fn(&App, &mut Map<String, Value>) -> Result<String>;

/// A command and its arguments, as the window sends them. It may hold a secret, so it cannot be printed.
#[derive(Deserialize)]
pub struct Command {
    name: String,
    args: Map<String, Value>,
}

impl Command {
    /// Runs a command to its end, so call it off the window's thread. The reply is JSON.
    pub fn run(self, app: &App) -> Result<String> {
        let Self { name, mut args } = self;
        match table::find(&name) {
            Some(method) => method(app, &mut args).inspect_err(|error| {
                if error.code != Code::Cancelled {
                    tracing::warn!(command = name, error = %Cause(error), "could not finish the command");
                }
            }),
            None => Err(Error::invalid(format!("There is no command called {name}."))),
        }
    }
}

/// The text of `ui/src/api/generated.ts`. It is inline so that only the program which calls it compiles it.
#[inline]
pub fn typescript() -> String {
    let mut all = Declarations::default();
    all.name::<Event>();
    // The window's own commands, for a core that could not be opened.
    all.name::<Damage>();
    all.name::<Recovery>();
    table::declare(&mut all);
    all.finish()
}

fn argument<T: serde::de::DeserializeOwned>(arguments: &mut Map<String, Value>, name: &str) -> Result<T> {
    serde_json::from_value(arguments.remove(name).unwrap_or_default())
        .map_err(|cause| Error::invalid(format!("The argument {name} is wrong: {cause}.")))
}

fn encode<T: serde::Serialize>(reply: T) -> Result<String> {
    serde_json::to_string(&reply)
        .map_err(|cause| Error::new(Code::Internal, format!("Could not encode a reply: {cause}.")))
}
