//! Telling whether anything about the courses has changed, without reading them.

use lectern_types::Result;

use crate::Tx;

/// All that a course's schedule, documents, repositories and work are read from.
const WATCHED: [&str; 5] = ["courses", "course_repos", "course_feeds", "course_documents", "repos"];

/// Equal to an earlier one of the same [`Store`](crate::Store) only if no course has changed in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CourseStamp {
    own: i64,
    outside: i64,
}

impl Tx<'_> {
    /// Absent while there is no course.
    pub fn course_stamp(&self) -> Result<Option<CourseStamp>> {
        let number = |sql| self.first(sql, [], |row| row.get::<_, i64>(0));
        if number("SELECT 1 FROM courses WHERE deleted_at IS NULL")?.is_none() {
            return Ok(None);
        }
        if number("SELECT 1 FROM temp.sqlite_schema WHERE name = 'course_stamp'")?.is_none() {
            self.watch_courses()?;
        }
        let stamps = number("SELECT stamp FROM course_stamp")?.zip(number("PRAGMA data_version")?);
        Ok(stamps.map(|(own, outside)| CourseStamp { own, outside }))
    }

    /// Temporary triggers belong to this connection, so they are no part of the format.
    fn watch_courses(&self) -> Result<()> {
        self.run("CREATE TEMP TABLE course_stamp AS SELECT random() AS stamp", [])?;
        for table in WATCHED {
            for change in ["INSERT", "UPDATE", "DELETE"] {
                let trigger = format!("CREATE TEMP TRIGGER stamp_{table}_{change} AFTER {change} ON main.{table}");
                self.run(&format!("{trigger} BEGIN UPDATE course_stamp SET stamp = random(); END"), [])?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::Store;

    #[test]
    fn the_stamp_follows_courses_and_other_processes_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let [store, other] = [(); 2].map(|()| Store::open(&folder.path().join("lectern.db")).unwrap());
        let stamp = || store.read(|tx| tx.course_stamp()).unwrap();
        let changes_it = |writer: &Store, sql: &str| {
            let before = stamp();
            writer.write(|tx| tx.run(sql, [])).unwrap();
            stamp() != before
        };

        assert_eq!(stamp(), None);
        assert!(changes_it(&store, "INSERT INTO courses VALUES ('c', 'DS300', '', '', '', NULL, 0, NULL, '', NULL)"));
        assert!(!changes_it(&store, "INSERT INTO trusted_hosts VALUES ('git.example.org')"));
        assert!(changes_it(&store, "UPDATE courses SET marks = 'own'"));
        assert!(changes_it(&other, "UPDATE courses SET marks = 'outside'"));
    }
}
