use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
        pub struct $name(#[ts(type = "string")] Uuid);

        impl $name {
            pub fn random() -> Self {
                Self(Uuid::new_v4())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }
    )*};
}

ids! {
    CanvasId,
    CourseId,
    /// A node on a canvas. A chat is known by its node's id.
    NodeId,
    /// An attachment of a repository node to a chat.
    EdgeId,
    /// A repository, and the name of its folder in `repos/`.
    RepoId,
    SecretId,
    TurnId,
}

impl RepoId {
    /// A number from 0 to 1, fixed for this repository and uniform across repositories, to spread their timed work.
    pub fn share(self) -> f64 {
        f64::from(self.0.as_fields().0) / f64::from(u32::MAX)
    }
}
