//! Lectern's use cases. The window and the command both come in through [`App`] and its parts, and nowhere else.
//!
//! Every method blocks until its work is done, and any may be called from any thread.

mod alarm;
mod app;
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
pub use lectern_store::Canvas;

pub use crate::app::App;
pub use crate::backups::{Backup, Damage, Erased, Recovered, Recovery};
pub use crate::canvas::views::*;
pub use crate::chats::ask::{AskEvent, Asked, ChatlessMessage, Pack};
pub use crate::chats::branches::TurnPlace;
pub use crate::chats::citations::{ChangedFile, Citation, Citations, CitedPlace, FileDiff, SentFile, TurnChanges};
pub use crate::chats::search::{ChatHit, ChatHits, Snippet};
pub use crate::chats::turns::{Inspection, Step, Turn};
pub use crate::chats::views::*;
pub use crate::commands::{Command, typescript};
pub use crate::courses::views::*;
pub use crate::environment::Environment;
pub use crate::events::{Event, Settings, Workspace};
pub use crate::input::Input;
pub use crate::jobs::Watch;
pub use crate::learner::views::*;
pub use crate::models::model::ModelChoice;
pub use crate::models::views::*;
pub use crate::nodes::{Placement, Point};
pub use crate::repos::views::*;
pub use crate::secrets::views::*;
