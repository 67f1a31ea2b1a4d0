//! The command line's grammar.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args, Parser, Subcommand};
use clap_complete::Shell;
use lectern_types::AboutMe;

use crate::courses::CourseCommand;
use crate::models::{ModelCommand, ProviderCommand};
use crate::values::{one_of, tokens};

const MENTIONS: &str = "\
Mentions:
  @git:labs                       every file that passes the filter
  @git:labs:src/main.py           a file; add #L10-L40 for some of its lines
  @git:labs:src/main.py#parse     a function or class, or Class.method
  @git:labs:slides/3.pdf#p4-6     pages, slides, sheets or cells
  @git:labs:src/                  a folder
  @git:labs:src/*.py              a glob
  @git:labs:#changes              uncommitted work and recent commits
  @git:labs:lab4/#diff            your changes to a course's starter code
  @git:labs:\"week 1/notes.md\"     a path with spaces";

const COMPLETIONS: &str = "\
Add one line to the shell's start-up file:
  bash          eval \"$(lectern completions bash)\"
  zsh           source <(lectern completions zsh)            after compinit
  fish          lectern completions fish | source
  powershell    lectern completions powershell | Out-String | Invoke-Expression
  elvish        eval (lectern completions elvish | slurp)";

/// Ask a language model about git repositories, within its token budget.
#[derive(Parser)]
#[command(name = "lectern", version, after_help = "LECTERN_HOME names the data folder, which the window shares.")]
pub struct Cli {
    /// Print the result, or the error, as JSON
    #[arg(long, global = true)]
    pub json: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Add, pull, filter and remove global repositories
    #[command(subcommand)]
    Repo(RepoCommand),
    /// Print the prompt for a message with mentions; calls no model
    #[command(after_help = MENTIONS)]
    Prompt {
        #[command(flatten)]
        message: Message,
        /// The most tokens that the prompt may take [default: no limit]
        #[arg(long, value_name = "N", value_parser = tokens)]
        budget: Option<usize>,
    },
    /// Print one whole repository as a prompt, without adding it
    Pack {
        #[command(flatten)]
        address: Address,
        /// A filter rule; repeat it for more
        #[arg(long = "rule", value_name = "RULE")]
        rules: Vec<String>,
        /// The most tokens that the prompt may take [default: no limit]
        #[arg(long, value_name = "N", value_parser = tokens)]
        budget: Option<usize>,
    },
    /// Send a message with mentions and stream the answer
    #[command(after_help = MENTIONS)]
    Ask(Ask),
    /// Find the passages that answer a question, after finishing the repository's index
    Search {
        alias: String,
        query: String,
        /// The most passages to list
        #[arg(long, value_name = "N", default_value_t = 10)]
        limit: usize,
    },
    /// Let another assistant search and read your files, as an MCP server on standard input and output
    #[command(after_help = "With no flag, it offers what is shared in the window's Settings.")]
    Mcp(Mcp),
    /// The sentence model that lets a search find other wordings too
    #[command(subcommand)]
    SearchModel(SearchModelCommand),
    /// Track courses: their deadlines, your progress, and what has changed
    #[command(subcommand)]
    Course(CourseCommand),
    /// Import, export and print what the student is known to understand
    #[command(subcommand)]
    Learner(crate::learner::LearnerCommand),
    /// Add the services and servers that models come from
    #[command(subcommand)]
    Provider(ProviderCommand),
    /// Choose the models that `ask` and the window use
    #[command(subcommand)]
    Model(ModelCommand),
    /// Allow private and plain-HTTP git hosts, and confirm SSH host keys
    #[command(subcommand)]
    Host(HostCommand),
    /// List, export and import canvases, and erase what was deleted
    #[command(subcommand)]
    Canvas(crate::canvases::CanvasCommand),
    /// Store SSH keys for private repositories
    #[command(subcommand)]
    Key(KeyCommand),
    /// Store HTTPS tokens for private repositories
    #[command(subcommand)]
    Token(TokenCommand),
    /// The vault that holds keys and tokens
    #[command(subcommand)]
    Vault(VaultCommand),
    /// Show disk use, free some, or back up and restore the database
    Storage {
        #[command(subcommand)]
        command: Option<StorageCommand>,
    },
    /// Show or change what a pull may cost, and how long unused clones stay
    Limits(LimitArgs),
    /// Print where the log is, to attach to a bug report
    Log,
    /// Print the script that lets a shell complete these commands
    #[command(after_help = COMPLETIONS)]
    Completions { shell: Shell },
}

#[derive(Args)]
pub struct Mcp {
    /// Share this global repository; repeat it for more
    #[arg(long = "repo", value_name = "ALIAS")]
    pub repos: Vec<String>,
    /// Share this course's dates, progress and material; repeat it for more
    #[arg(long = "course", value_name = "CODE")]
    pub courses: Vec<String>,
    /// Share what you are known to understand
    #[arg(long)]
    pub learner: bool,
}

#[derive(Args)]
pub struct Address {
    /// A repository's URL, a page of it, owner/repo on GitHub, or a local folder
    #[arg(value_name = "URL|FOLDER")]
    pub url: String,
    /// The name that mentions use [default: the repository's name]
    #[arg(long)]
    pub alias: Option<String>,
    /// [default: the remote's default branch]
    #[arg(long)]
    pub branch: Option<String>,
}

#[derive(Args)]
pub struct Message {
    /// The message, or - for standard input
    pub message: String,
    /// Mask no secret in the message itself; those in files are still masked
    #[arg(long)]
    pub as_typed: bool,
    /// Whether to tell the model of your courses and quiz results; auto tells of a course that the message is about
    #[arg(long, value_name = "WHEN", default_value = "auto", value_parser = one_of::<AboutMe>(["auto", "on", "off"]))]
    pub about_me: AboutMe,
    /// Search this global repository for each message, as a chat does with an attached node; may be repeated
    #[arg(long, value_name = "ALIAS")]
    pub attach: Vec<String>,
    /// The earlier turns, oldest first, as JSON: [{"message": …, "answer": …}]
    #[arg(long, value_name = "FILE")]
    pub history: Option<PathBuf>,
}

#[derive(Args)]
pub struct Ask {
    #[command(flatten)]
    pub message: Message,
    /// Give the model no tools to search and read with, so that an answer takes one request
    #[arg(long)]
    pub no_explore: bool,
    /// An OpenAI-compatible server; its key, if it needs one, is stored with `model key` or given in LECTERN_API_KEY
    #[arg(long, value_name = "URL", requires = "model")]
    pub base_url: Option<String>,
    /// PROVIDER/MODEL from `model list`, or with --base-url a name on that server [default: the default model]
    #[arg(long)]
    pub model: Option<String>,
    /// The model's context window, in tokens
    #[arg(long, value_name = "N", value_parser = tokens)]
    pub window: Option<usize>,
    /// The most tokens that the prompt may take, if the window allows [default: 64k]
    #[arg(long, value_name = "N", value_parser = tokens)]
    pub budget: Option<usize>,
}

#[derive(Subcommand)]
pub enum RepoCommand {
    /// Pull a repository and add it; on failure nothing is added
    Add(Address),
    /// Follow new commits and force-pushes
    Pull { alias: String },
    /// List the repositories and their states
    List,
    /// Set the filter rules
    Filter {
        alias: String,
        /// A file of rules in gitignore's syntax (a plain rule includes, ! excludes), or - for standard input
        #[arg(long, value_name = "FILE")]
        rules: PathBuf,
    },
    /// Turn Auto Pull on or off; it runs while the window is open
    AutoPull {
        alias: String,
        #[arg(value_name = "on|off", action = ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
        on: bool,
    },
    /// List every file, in or out, with the reason
    Files { alias: String },
    /// Remove a repository and its clone
    Remove { alias: String },
}

#[derive(Subcommand)]
pub enum SearchModelCommand {
    /// Download the English model from Hugging Face, or from the mirror in HF_ENDPOINT, and use it
    Install {
        /// The larger model, for some 50 languages
        #[arg(long)]
        multilingual: bool,
        /// Download nothing, and use the BERT sentence model in this folder
        #[arg(long, value_name = "FOLDER", conflicts_with = "multilingual")]
        folder: Option<String>,
    },
    /// Print which model is in use
    Show,
    /// Go back to keywords alone, and delete the models that were downloaded
    Remove,
}

#[derive(Subcommand)]
pub enum HostCommand {
    /// Allow a host, without connecting to it
    Trust {
        #[arg(value_name = "HOST[:PORT]")]
        host: String,
        /// Also pin its SSH host key
        #[arg(long, value_name = "SHA256:…")]
        fingerprint: Option<String>,
    },
    /// List the trusted hosts and the pinned keys
    List,
    /// Stop trusting a host, and forget its pinned key
    Remove {
        #[arg(value_name = "HOST[:PORT]")]
        host: String,
    },
}

#[derive(Subcommand)]
pub enum KeyCommand {
    /// Import a private key; its passphrase is asked for, or taken from LECTERN_KEY_PASSPHRASE
    Add {
        name: String,
        #[arg(long, value_name = "PATH")]
        file: String,
    },
    /// Make an Ed25519 key and print its public half
    Generate { name: String },
    /// List the keys' names and fingerprints
    List,
    /// Erase a key
    Remove { name: String },
}

#[derive(Subcommand)]
pub enum TokenCommand {
    /// Store a host's token, read from the terminal or standard input
    Add {
        /// Write it as http://HOST if the token may travel unencrypted
        #[arg(value_name = "HOST[:PORT]")]
        host: String,
        /// [default: after the host]
        #[arg(long)]
        name: Option<String>,
        /// The user name, for a host that minds it
        #[arg(long)]
        user: Option<String>,
    },
    /// List the tokens and the model keys by name
    List,
    /// Erase a token or a model key
    Remove { name: String },
}

#[derive(Subcommand)]
pub enum VaultCommand {
    /// Erase every key and token, as after a forgotten passphrase
    Reset {
        #[arg(long)]
        yes: bool,
    },
}

#[derive(Subcommand)]
pub enum StorageCommand {
    /// Remove orphaned, half-finished and long-unused clones, and unused cache entries
    Clean,
    /// Delete one clone, if its remote answers and still has the branch
    Free {
        /// Its alias or its id
        clone: String,
        /// Delete it without asking the remote, even if it is the last copy
        #[arg(long)]
        force: bool,
    },
    /// Make a global repository of a clone that was kept, without its remote
    Relist {
        /// Its alias or its id
        clone: String,
    },
    /// Back the database up now; otherwise that is done once a day
    Backup {
        /// Only if today's has not been made
        #[arg(long)]
        if_due: bool,
    },
    /// Put the newest sound backup in the place of a damaged database, which is kept
    Restore {
        /// Start with an empty database instead
        #[arg(long, conflicts_with = "as_it_is")]
        afresh: bool,
        /// Go on with what can still be read of it instead
        #[arg(long)]
        as_it_is: bool,
    },
}

#[derive(Args)]
pub struct LimitArgs {
    /// The most that one pull may receive, in MiB
    #[arg(long, value_name = "N")]
    pub received_mib: Option<u32>,
    /// The most files in a repository
    #[arg(long, value_name = "N")]
    pub files: Option<u32>,
    /// How deeply folders may nest
    #[arg(long, value_name = "N")]
    pub depth: Option<u32>,
    /// The largest file that a server may send as changes to another, in MiB
    #[arg(long, value_name = "N")]
    pub file_mib: Option<u32>,
    /// How long a server may make no progress
    #[arg(long, value_name = "N")]
    pub stall_seconds: Option<u32>,
    /// How long a clone may go unused before it is removed; 0 for ever
    #[arg(long, value_name = "N")]
    pub unused_days: Option<u32>,
}
