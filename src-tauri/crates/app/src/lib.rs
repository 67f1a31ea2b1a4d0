//! Lectern's use cases. The window and the command both come in through [`App`] and its parts, and nowhere else.
//!
//! Every method blocks until its work is done, and any may be called from any thread.

mod alarm;
mod app;
mod assistants;
mod background;
mod backups;
mod base;
mod canvas;
mod chats;
mod clock;
mod commands;
mod courses;
mod environment;
mod events;
mod exports;
mod housekeeping;
mod input;
mod jobs;
mod learner;
pub mod log;
mod models;
mod nodes;
mod repos;
mod secrets;
mod tracking;
mod window;

pub use lectern_library::serve_extraction;
pub use lectern_store::{Canvas, Inspection};

pub use crate::app::App;
pub use crate::assistants::*;
pub use crate::backups::{Backup, Damage, Erased, Recovered, Recovery};
pub use crate::canvas::*;
pub use crate::chats::*;
pub use crate::commands::{Command, typescript};
pub use crate::courses::*;
pub use crate::environment::Environment;
pub use crate::events::{Event, Settings, Workspace};
pub use crate::input::Input;
pub use crate::jobs::Watch;
pub use crate::learner::*;
pub use crate::models::*;
pub use crate::nodes::{Placement, Point};
pub use crate::repos::*;
pub use crate::secrets::*;
pub use crate::tracking::SyllabusOffer;
