//! The grammar of `lectern course`.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args, Subcommand, ValueEnum};
use jiff::Timestamp;
use lectern_app::{CourseColor, CourseRole};

use super::calendars::{Export, FeedCommand};
use crate::values::one_of;

#[derive(Subcommand)]
pub enum CourseCommand {
    /// List a folder's deadlines and exam dates, and with --json its documents' types and fields; stores nothing
    Scan { folder: String },
    /// Tie a global repository to a course, which is made if it is new
    Add {
        code: String,
        /// The repository's alias
        #[arg(long, value_name = "ALIAS")]
        repo: String,
        #[arg(long, value_parser = one_of::<CourseRole>(["course-info", "assignments", "student-work", "group-work"]))]
        role: CourseRole,
        /// What a work repository is for, such as "Lab 3"
        #[arg(long)]
        label: Option<String>,
        #[command(flatten)]
        choices: Choices,
    },
    /// Make a course of a lone syllabus, or add one to a course. Without --code it only shows what it would make
    Syllabus {
        /// A PDF, Word, Markdown or HTML file, say. Lectern keeps a copy
        file: String,
        #[arg(long)]
        code: Option<String>,
        #[arg(long, requires = "code")]
        name: Option<String>,
        /// The alias of an earlier copy, which this one takes the place of
        #[arg(long, value_name = "ALIAS", requires = "code")]
        replace: Option<String>,
    },
    /// Pull and read all courses, and print what is new. It prints nothing if nothing is, which suits cron
    Sync {
        #[command(flatten)]
        clock: Clock,
    },
    /// Show a course's deadlines, exams, gaps and your progress, as of its last pull
    Show {
        code: String,
        #[command(flatten)]
        clock: Clock,
    },
    /// List the courses, each with its next deadline
    List {
        #[command(flatten)]
        clock: Clock,
    },
    /// List a course's documents, with --json their fields and summaries too
    Documents { code: String },
    /// Change a course's settings
    Set {
        code: String,
        #[command(flatten)]
        choices: Choices,
    },
    /// Add, correct, tick or dismiss a deadline or an exam. `show` lists their ids
    #[command(subcommand)]
    Deadline(DeadlineCommand),
    /// Date or dismiss what a course may have missed. `show` lists the gaps' ids
    #[command(subcommand)]
    Gap(GapCommand),
    /// Say whether you have finished an assignment. `show` lists their ids
    Tick {
        code: String,
        id: String,
        #[arg(value_enum, default_value_t = Tick::Done)]
        state: Tick,
    },
    /// Let the default model write documents' summaries. This sends it the documents, and spends quota
    ModelSummaries {
        #[arg(value_name = "on|off", action = ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
        on: bool,
    },
    /// Print the deadlines and exams of one course, or of all, as an .ics file, or keep them in one
    Calendar(Export),
    /// Follow the calendar of an LMS, such as Canvas, Moodle or Blackboard
    #[command(subcommand)]
    Feed(FeedCommand),
    /// Stop tracking a course, or one of its repositories. The repositories stay
    Remove {
        code: String,
        #[arg(long, value_name = "ALIAS")]
        repo: Option<String>,
    },
}

#[derive(Subcommand)]
pub enum DeadlineCommand {
    /// Add a deadline that no document states
    Add {
        code: String,
        title: String,
        /// Such as 2026-02-20
        date: String,
        /// Such as 23:59, 5pm or noon, on the course's clock
        time: Option<String>,
        /// It is an exam
        #[arg(long)]
        exam: bool,
    },
    /// Give a deadline another date or title. With only a new title, its date still follows the documents
    Correct {
        code: String,
        id: String,
        #[arg(required_unless_present = "title")]
        date: Option<String>,
        time: Option<String>,
        #[arg(long)]
        title: Option<String>,
    },
    /// Tick it as done, which stops its reminders
    Tick { code: String, id: String },
    /// Take its tick away
    Untick { code: String, id: String },
    /// Hide a deadline
    Dismiss { code: String, id: String },
    /// Go back to what the documents say. A deadline that you added is deleted
    Reset { code: String, id: String },
}

#[derive(Subcommand)]
pub enum GapCommand {
    /// Give it a date of your own, which closes it
    Date {
        code: String,
        id: String,
        /// Such as 2026-02-20
        date: String,
        /// Such as 23:59, 5pm or noon, on the course's clock
        time: Option<String>,
        /// Needed where the gap is not about one piece of work
        #[arg(long)]
        title: Option<String>,
        /// It is an exam, although the gap does not say so
        #[arg(long)]
        exam: bool,
    },
    /// Hide it
    Dismiss { code: String, id: String },
    /// Take back its dismissal, and delete the dates that you gave it
    Reopen { code: String, id: String },
    /// Print the prompt that asks a model for the gaps' dates. Nothing is sent without --send
    Read {
        code: String,
        /// Send it to the default model
        #[arg(long)]
        send: bool,
        /// Check the answer that it got in another chat; - for standard input
        #[arg(long, value_name = "FILE", conflicts_with = "send")]
        answer: Option<PathBuf>,
    },
    /// Make a date of a model's proposal
    Confirm { code: String, proposal: String },
    /// Drop a model's proposal
    Decline { code: String, proposal: String },
}

#[derive(Args)]
pub struct Clock {
    /// Act as if it were this time, such as 2026-02-18T09:00:00Z
    #[arg(long, value_name = "TIME")]
    as_of: Option<Timestamp>,
}

#[derive(Args)]
pub struct Choices {
    /// Its name; "" for the one that its syllabus gives
    #[arg(long)]
    pub name: Option<String>,
    /// Its colour in the window
    #[arg(long, value_parser = one_of::<CourseColor>(["blue", "orange", "green", "purple", "pink", "teal", "yellow", "red"]))]
    pub color: Option<CourseColor>,
    /// A day in its week 1, such as 2026-01-12, for dates that are given by the week; "" for none
    #[arg(long, value_name = "DATE")]
    pub first_week: Option<String>,
    /// The clock that its documents' times are on, such as Europe/Oslo [default: this computer's]
    #[arg(long, value_name = "ZONE")]
    pub time_zone: Option<String>,
    /// Take deadlines only from the files that pass this filter rule; repeat it for more, or give "" for all files
    #[arg(long = "deadlines-from", value_name = "RULE")]
    pub hints: Vec<String>,
    /// Its public site, for links; "" for none
    #[arg(long, value_name = "URL")]
    pub pages_url: Option<String>,
    /// An address that your commits carry; repeat it for more, or give "" to have them guessed
    #[arg(long = "author", value_name = "EMAIL")]
    pub authors: Vec<String>,
    /// No desktop notifications for this course
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub mute: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Tick {
    Done,
    NotDone,
    /// Judge by your commits and the deadline
    Estimate,
}

impl CourseCommand {
    pub fn as_of(&self) -> Option<Timestamp> {
        match self {
            Self::Sync { clock } | Self::Show { clock, .. } | Self::List { clock } => clock.as_of,
            _ => None,
        }
    }
}
