//! Getting a calendar from an address or a file.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use lectern_calendar::{Calendar, LARGEST, check_size, with_whole_characters};
use lectern_git::Host;
use lectern_library::FeedAddress;
use lectern_store::FeedOrigin;
use lectern_types::{Cancel, Code, Error, Result, Secret};
use percent_encoding::percent_decode_str;
use url::Url;

use super::Tracking;

#[derive(Clone, PartialEq)]
pub(super) enum FeedSource {
    Address(FeedAddress),
    File(PathBuf),
}

impl Tracking {
    /// What is typed may be an address with a mistake in it, so no error repeats it.
    pub(super) fn typed_source(&self, typed: &Secret) -> Result<FeedSource> {
        let text = typed.expose().trim();
        let path = match Url::parse(text).ok().filter(|url| url.scheme() == "file").map(|url| url.to_file_path()) {
            Some(Ok(path)) => path,
            _ if text.is_empty() || text.contains("://") => return FeedAddress::parse(typed).map(FeedSource::Address),
            _ => self.base.environment.path(text),
        };
        path.canonicalize().map(FeedSource::File).map_err(|_| {
            Error::new(Code::FileNotFound, "There is no such file.")
                .hint("Give an .ics file, or an address that begins with https:// or webcal://.")
        })
    }

    pub(super) fn stored_source(&self, origin: &FeedOrigin, cancel: &Cancel) -> Result<FeedSource> {
        if let FeedOrigin::File(path) = origin {
            return Ok(FeedSource::File(path.clone()));
        }
        let row = self.base.read(|tx| tx.secrets())?.into_iter().find(|row| Some(row.id) == origin.secret());
        let row = row.ok_or_else(|| {
            Error::new(Code::NotFound, "The calendar's address is no longer in the vault.").hint("Add it again.")
        })?;
        FeedAddress::parse(&self.secrets.unseal(&row, cancel)?).map(FeedSource::Address)
    }

    pub(super) fn load(&self, source: &FeedSource, cancel: &Cancel) -> Result<Calendar> {
        let (bytes, tokens) = match source {
            FeedSource::File(path) => (read_file(path)?, Vec::new()),
            FeedSource::Address(address) => {
                let (trusted, limits) = self.base.read(|tx| Ok((tx.trusted_hosts()?, tx.limits()?)))?;
                let trusted: Vec<Host> = trusted.iter().filter_map(|host| host.parse().ok()).collect();
                (address.download(&trusted, limits, LARGEST, cancel)?, address.tokens())
            }
        };
        let text = lectern_text::decode(&with_whole_characters(&bytes)).ok_or_else(|| {
            Error::new(Code::InvalidCalendar, "That is not text, and so is no calendar.")
                .hint("If it is a .zip file, unpack it and choose the .ics file in it.")
        })?;
        lectern_calendar::read(&text).map(|calendar| without_secrets(calendar, &tokens))
    }
}

/// Errors may reach a model, so they give the file's name and not its folder.
fn read_file(path: &Path) -> Result<Vec<u8>> {
    let name = Path::new(path.file_name().unwrap_or_default());
    let unreadable = |cause: std::io::Error| match cause.kind() {
        ErrorKind::NotFound => Error::new(Code::FileNotFound, format!("{} is gone.", name.display()))
            .hint("Put it back, or add the calendar again."),
        _ => Error::io("read", name, cause),
    };
    // A pipe would never open, and a device never end.
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(Error::new(Code::InvalidCalendar, format!("{} is not a file.", name.display())));
    }
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(LARGEST as u64 + 1).read_to_end(&mut bytes)).map_err(unreadable)?;
    check_size(bytes.len()).map(|()| bytes)
}

/// A calendar may repeat its own address, as its name or in its links. Titles reach a model, and are masked as files are.
fn without_secrets(mut calendar: Calendar, tokens: &[Secret]) -> Calendar {
    let hidden = |text: &String| without_tokens(text, tokens);
    let masked = |text: &String| lectern_text::masked(hidden(text));
    calendar.name = masked(&calendar.name);
    calendar.uids = calendar.uids.iter().map(hidden).collect();
    for entry in &mut calendar.entries {
        entry.uid = hidden(&entry.uid);
        entry.title = masked(&entry.title);
        entry.part = entry.part.as_ref().map(hidden);
        entry.url.take_if(|url| hidden(url) != *url);
    }
    for skipped in &mut calendar.skipped {
        skipped.part = skipped.part.as_ref().map(hidden);
        if skipped.unreadable {
            skipped.title = masked(&skipped.title);
        }
    }
    calendar
}

/// A text that holds a token in percent-encoding comes back decoded. Any other keeps its spelling.
fn without_tokens(text: &str, tokens: &[Secret]) -> String {
    let text = tokens.iter().fold(text.to_owned(), |text, token| text.replace(token.expose(), "…"));
    let plain = decoded(&text);
    let hidden = tokens.iter().fold(plain.clone(), |text, token| text.replace(&decoded(token.expose()), "…"));
    if hidden == plain { text } else { hidden }
}

/// A link that is passed on in another link is encoded once more each time.
fn decoded(text: &str) -> String {
    const MOST_LAYERS: usize = 4;
    (0..MOST_LAYERS).fold(text.to_owned(), |text, _| percent_decode_str(&text).decode_utf8_lossy().into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_is_taken_out_of_links_titles_and_ids_however_it_is_encoded() {
        let tokens = ["user_Zq7TmK2pXv9LbN4c", "a%2BZq7TmK2pXv9LbN4c"].map(|token| Secret::from(token.to_owned()));
        let cleaned = |spelled: &str| {
            let text = format!(
                "BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nUID:{spelled}\r\nDTSTART:20270201T120000Z\r\n\
                 SUMMARY:Lab 1 is due: {spelled}\r\nURL:https://lms.example.edu/?f={spelled}\r\n\
                 END:VEVENT\r\nEND:VCALENDAR\r\n"
            );
            without_secrets(lectern_calendar::read(&text).unwrap(), &tokens).entries.remove(0)
        };
        for start in ["user_", "user%5F", "user%5f", "%75ser%255F", "a+", "a%2b"] {
            let entry = cleaned(&format!("{start}Zq7TmK2pXv9LbN4c"));
            assert!(entry.url.is_none() && !entry.title.contains("Zq7") && !entry.uid.contains("Zq7"), "{start}");
        }
        assert_eq!(cleaned("lab%201").url.as_deref(), Some("https://lms.example.edu/?f=lab%201"));
    }
}
