use std::fs;
use std::path::PathBuf;

use lectern_git::{BaseFolders, Pasted, RepoAddress};
use lectern_test_servers::Origin;
use lectern_types::{Code, Result};
use tempfile::TempDir;

/// A home folder that holds `uni/week 1` and `uni/ds300/labs`, with `uni` as the current folder.
struct Home {
    path: PathBuf,
    _folder: TempDir,
}

impl Home {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        for name in ["uni/week 1", "uni/ds300/labs"] {
            fs::create_dir_all(folder.path().join(name)).unwrap();
        }
        let path = folder.path().canonicalize().unwrap();
        // Windows gives it a prefix, which Lectern leaves out.
        Self { path: path.to_str().unwrap().trim_start_matches(r"\\?\").into(), _folder: folder }
    }

    fn parse(&self, pasted: &str) -> Result<Pasted> {
        lectern_git::parse(pasted, &BaseFolders { current: &self.path.join("uni"), home: Some(&self.path) })
    }

    #[track_caller]
    fn check(&self, pasted: &str, folder: &str) {
        let parsed = self.parse(pasted).unwrap();
        assert_eq!(parsed.source, RepoAddress::Folder(self.path.join(folder)), "{pasted}");
        assert_eq!(Some(parsed.name.as_str()), folder.rsplit('/').next());
    }
}

#[test]
fn a_folder_is_found_however_it_is_written() {
    let home = Home::new();
    let absolute = home.path.join("uni/week 1");
    let file_url = url::Url::from_directory_path(&absolute).unwrap();
    for pasted in [
        absolute.to_str().unwrap(),
        file_url.as_str(),
        "~/uni/week 1/",
        "~/uni/week\\ 1",
        "'./week 1'",
        "../uni/ds300/../week 1",
        "week 1",
        "git clone 'week 1' copy",
    ] {
        home.check(pasted, "uni/week 1");
    }
    home.check(".", "uni");
}

#[test]
fn a_folder_that_exists_wins_over_github() {
    let home = Home::new();
    home.check("ds300/labs", "uni/ds300/labs");
    assert_eq!(home.parse("ds300/info").unwrap().source.to_string(), "https://github.com/ds300/info");
}

#[cfg(unix)]
#[test]
fn a_link_means_the_folder_behind_it() {
    let home = Home::new();
    std::os::unix::fs::symlink("uni/ds300/labs", home.path.join("now")).unwrap();
    home.check("~/now", "uni/ds300/labs");
}

#[test]
fn a_git_folder_means_its_work_tree() {
    let home = Home::new();
    Origin::at(home.path.join("uni/ds300/labs"));
    home.check("./ds300/labs/.git", "uni/ds300/labs");
}

#[test]
fn a_missing_path_is_not_mistaken_for_an_address() {
    let home = Home::new();
    for pasted in ["/no/such", "./no/such", "~/nope", "Q:\\Users\\ada\\labs", "Q:/labs"] {
        assert_eq!(home.parse(pasted).unwrap_err().code, Code::RepoNotFound, "{pasted}");
    }
}

#[test]
fn a_file_and_a_bare_repository_are_refused() {
    let home = Home::new();
    fs::write(home.path.join("notes.md"), "").unwrap();
    Origin::at(home.path.join("uni")).git(&["init", "--bare", "../labs.git"]);
    for (pasted, says) in [("~/notes.md", "is a file"), ("~/labs.git", "bare repository")] {
        let error = home.parse(pasted).unwrap_err();
        assert!(error.code == Code::InvalidUrl && error.message.contains(says), "{error:?}");
    }
}

#[test]
fn a_stored_folder_is_read_back_after_it_has_gone() {
    let source = Home::new().parse("week 1").unwrap().source;
    assert_eq!(RepoAddress::from_stored(&source.to_string()), Ok(source));
}
