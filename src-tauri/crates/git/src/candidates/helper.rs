//! The login that git's credential helper has, asked for through the student's own `git`.

use std::env;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use lectern_types::{Code, Result, Secret};

use super::Candidate;
use crate::fetch::Watch;
use crate::{Login, Remote, Terminal};

pub(crate) const ID: &str = "helper:git";

/// Time to sign in through a browser, with a second factor.
const SIGN_IN_TIME: Duration = Duration::from_secs(180);
const LONGEST_ANSWER: usize = 64 << 10;

pub(crate) struct Helper<'a> {
    pub terminal: &'a Terminal,
    pub remote: &'a Remote,
}

impl Helper<'_> {
    /// `None` if git is not installed, has no login for the remote, or takes too long.
    pub fn fill(&self, watch: &mut Watch) -> Result<Option<Candidate<Login>>> {
        let timeout = if self.terminal.may_prompt { SIGN_IN_TIME } else { watch.timeout() };
        let answer = self.ask("fill", format!("url={}\n\n", self.remote).into(), timeout, watch)?;
        Ok(answer.and_then(|answer| {
            let field = |name| answer.expose().lines().find_map(|line| line.strip_prefix(name));
            let proof = Login { user: Some(field("username=")?.to_owned()), token: field("password=")?.into() };
            Some(Candidate { id: ID.to_owned(), name: "the login in git's credential helper".to_owned(), proof })
        }))
    }

    /// A helper keeps what the student has typed into its dialog only once it hears that it worked. It is never told
    /// of a refusal, since it would erase a login that the terminal relies on.
    pub fn approve(&self, login: &Login, watch: &mut Watch) -> Result<()> {
        if self.terminal.may_prompt {
            let text = format!("url={}\nusername={}\npassword={}\n\n", self.remote, login.user(), login.token.expose());
            self.ask("approve", text.into(), watch.timeout(), watch)?;
        }
        Ok(())
    }

    fn ask(&self, action: &str, question: Secret, timeout: Duration, watch: &mut Watch) -> Result<Option<Secret>> {
        let Ok(mut git) = self.command(action).spawn().map(Running) else { return Ok(None) };
        let (input, output) = (git.0.stdin.take(), git.0.stdout.take());
        let exchange = move || {
            input?.write_all(question.expose().as_bytes()).ok()?;
            // With room for all of it, the buffer never moves and leaves no copy behind.
            let mut text = String::with_capacity(LONGEST_ANSWER);
            output?.take(LONGEST_ANSWER as u64).read_to_string(&mut text).ok()?;
            Some(Secret::from(text))
        };
        match watch.run(timeout, move |_| Ok(exchange())) {
            Err(error) if error.code == Code::Timeout => Ok(None),
            answer => answer,
        }
    }

    fn command(&self, action: &str) -> Command {
        let mut git = Command::new("git");
        if !self.terminal.may_prompt {
            git.args(["-c", "credential.interactive=false"]).env("GCM_INTERACTIVE", "never");
        }
        // An empty GIT_ASKPASS also overrules `core.askPass` and SSH_ASKPASS.
        git.args(["credential", action]).env("GIT_TERMINAL_PROMPT", "0").env("GIT_ASKPASS", "");
        // The current folder may be a downloaded repository, whose configuration could name any program as a helper.
        git.current_dir(self.terminal.user_folder.clone().filter(|it| it.is_dir()).unwrap_or_else(env::temp_dir));
        git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut git, CREATE_NO_WINDOW);
        }
        git
    }
}

/// Ends git when dropped, unless it has ended by itself.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
