//! The words for a course's parts.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a repository is to a course.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "CourseRole")]
pub enum Role {
    CourseInfo,
    Assignments,
    StudentWork,
    GroupWork,
}

impl Role {
    /// Whether the student writes it, and not the staff.
    pub fn is_work(self) -> bool {
        matches!(self, Self::StudentWork | Self::GroupWork)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum DateKind {
    Deadline,
    Exam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum WorkState {
    NotStarted,
    InProgress,
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum NudgeKind {
    NewAssignment,
    DeadlineChanged,
    DeadlineNear,
    NewContent,
}
