//! The log's two files, which the window and any number of commands may write at once.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};

/// At this size, or once its first line is this old, the log takes the older file's place.
const LARGEST: u64 = 1 << 20;
const OLDEST: SignedDuration = SignedDuration::from_hours(14 * 24);
/// A file goes once its first line is this old.
const KEPT: SignedDuration = SignedDuration::from_hours(30 * 24);

/// It is opened anew for each line, so an idle process holds nothing, and a log that was deleted begins again.
#[derive(Clone)]
pub(super) struct LogFile {
    pub path: PathBuf,
}

impl LogFile {
    fn append(&self, line: &[u8], now: Timestamp) -> io::Result<()> {
        let mut log = open(&self.path)?;
        // Until it is closed. A file system that has no locks still gets its log.
        _ = log.lock();

        let older = self.path.with_extension("old.log");
        if log.metadata()?.len() >= LARGEST || age(&mut log, now)? >= OLDEST {
            // Copied and not renamed, so that those who wait for the lock still hold the right file.
            _ = copy(&mut log, &older);
            log.set_len(0)?;
        }
        if File::open(&older).and_then(|mut file| age(&mut file, now)).is_ok_and(|age| age >= KEPT) {
            _ = fs::remove_file(&older);
        }
        log.seek(SeekFrom::End(0))?;
        log.write_all(line)
    }
}

impl Write for LogFile {
    /// Takes one whole line.
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.append(line, Timestamp::now()).map(|()| line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn open(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create(true).truncate(false).open(path)
}

fn copy(log: &mut File, to: &Path) -> io::Result<u64> {
    let mut older = open(to)?;
    older.set_len(0)?;
    log.rewind()?;
    io::copy(log, &mut older)
}

/// Of the first line. One that does not begin with a time has none.
fn age(file: &mut File, now: Timestamp) -> io::Result<SignedDuration> {
    let mut start = Vec::new();
    file.rewind()?;
    file.take(32).read_to_end(&mut start)?;
    let time = String::from_utf8_lossy(&start).split(' ').next().and_then(|word| word.parse::<Timestamp>().ok());
    Ok(time.map_or(SignedDuration::ZERO, |time| now.duration_since(time)))
}

#[cfg(test)]
mod tests {
    use std::thread;

    use tempfile::TempDir;

    use super::*;

    fn log_in(folder: &TempDir) -> LogFile {
        LogFile { path: folder.path().join("lectern.log") }
    }

    fn write(log: &LogFile, day: i64, text: &str) {
        let now = Timestamp::from_second(day * 24 * 60 * 60).unwrap();
        log.append(format!("{now:.3} {text}\n").as_bytes(), now).unwrap();
    }

    /// Without their times.
    fn lines(folder: &TempDir, name: &str) -> Vec<String> {
        let text = fs::read_to_string(folder.path().join(name)).unwrap_or_default();
        text.lines().map(|line| line.split_once(' ').unwrap().1.to_owned()).collect()
    }

    #[test]
    fn lines_move_on_after_two_weeks_and_are_gone_after_a_month() {
        let folder = tempfile::tempdir().unwrap();
        let after = |day: i64| {
            write(&log_in(&folder), day, &day.to_string());
            [lines(&folder, "lectern.old.log").join(" "), lines(&folder, "lectern.log").join(" ")]
        };
        assert_eq!(after(0), ["", "0"]);
        assert_eq!(after(13), ["", "0 13"]);
        assert_eq!(after(20), ["0 13", "20"]);
        assert_eq!(after(30), ["", "20 30"]);
        assert_eq!(after(100), ["", "100"]);
    }

    #[test]
    fn writers_that_cross_the_size_limit_together_lose_no_line() {
        let (folder, filler) = (tempfile::tempdir().unwrap(), "x".repeat(1000));
        let line = |writer, number| format!("{writer} {number:03} {filler}");
        let (log, line) = (&log_in(&folder), &line);
        thread::scope(|scope| {
            for writer in 0..4 {
                scope.spawn(move || (0..400).for_each(|number| write(log, 0, &line(writer, number))));
            }
        });

        let mut kept = [lines(&folder, "lectern.old.log"), lines(&folder, "lectern.log")].concat();
        kept.sort();
        assert!(kept.into_iter().eq((0..4).flat_map(|writer| (0..400).map(move |number| line(writer, number)))));
        assert!(fs::metadata(&log.path).unwrap().len() < LARGEST);
    }

    #[test]
    fn the_files_stay_small_and_private_however_much_is_written() {
        let folder = tempfile::tempdir().unwrap();
        (0..500).for_each(|_| write(&log_in(&folder), 0, &"x".repeat(10_000)));
        let files: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().metadata().unwrap()).collect();
        assert_eq!(files.len(), 2);
        assert!(files.iter().all(|file| file.len() < LARGEST + 11_000));
        #[cfg(unix)]
        assert!(files.iter().all(|file| std::os::unix::fs::MetadataExt::mode(file) & 0o777 == 0o600));
    }
}
