use std::fs;

use lectern_types::Code;

use crate::fixture::Course;

#[test]
fn the_default_branch_is_the_remotes_whatever_its_name() {
    let course = Course::new();
    course.origin.git(&["branch", "main"]);
    course.origin.git(&["branch", "lab/2"]);

    let fetched = course.pull().unwrap();

    assert_eq!((fetched.branch.as_str(), fetched.default_branch.as_deref()), ("trunk", Some("trunk")));
    assert_eq!(fetched.branches, ["lab/2", "main", "trunk"]);
}

#[test]
fn the_likeliest_branch_stands_in_for_a_dangling_head() {
    let course = Course::new();
    course.origin.git(&["symbolic-ref", "HEAD", "refs/heads/gone"]);
    assert_eq!(course.pull().unwrap().branch, "trunk");

    course.origin.git(&["branch", "draft", "trunk"]);
    course.origin.git(&["branch", "main", "trunk"]);
    assert_eq!(course.pull().unwrap().branch, "main");
}

#[test]
fn a_clone_can_change_to_a_branch_whose_name_clashes_with_the_last() {
    let mut course = Course::new();
    course.origin.git(&["switch", "--create", "lab"]);
    course.branch = Some("lab");
    course.pull().unwrap();
    course.origin.git(&["branch", "--move", "lab/2"]);
    let commit = course.origin.commit(&[("two.py", "")]);

    course.branch = Some("lab/2");

    assert_eq!(course.pull().unwrap().commit, commit);
}

#[test]
fn a_tag_can_be_pulled_like_a_branch() {
    let mut course = Course::new();
    let tagged = course.origin.git(&["rev-parse", "HEAD"]);
    course.origin.git(&["tag", "--annotate", "--message=Handed out", "v1"]);
    course.origin.commit(&[("later.py", "")]);
    course.branch = Some("v1");

    let fetched = course.pull().unwrap();

    assert_eq!((fetched.commit, fetched.branch.as_str()), (tagged, "v1"));
}

#[test]
fn a_missing_branch_is_answered_with_some_that_exist() {
    let mut course = Course::new();
    for week in 1..=9 {
        course.origin.git(&["branch", &format!("w{week}")]);
    }
    course.branch = Some("main");

    let error = course.pull().unwrap_err();

    assert_eq!(
        (error.code, error.message.as_str()),
        (Code::BranchNotFound, "This repository has no branch named “main”.")
    );
    assert_eq!(error.hint, "Choose one that it has: trunk, w1, w2, w3, w4, w5, w6, w7 and 2 more.");
}

#[test]
fn an_empty_repository_says_so_whichever_branch_is_asked_for() {
    let mut course = Course::empty();
    for branch in [None, Some("main")] {
        course.branch = branch;
        assert_eq!(course.pull().unwrap_err().code, Code::EmptyRepo);
    }
}

#[test]
fn a_branch_whose_name_is_not_unicode_does_not_hide_the_others() {
    let course = Course::new();
    let commit = course.origin.git(&["rev-parse", "HEAD"]);
    fs::write(course.origin.path().join(".git/packed-refs"), [commit.as_bytes(), b" refs/heads/bl\xe5\n"].concat())
        .unwrap();

    assert_eq!(course.pull().unwrap().branches, ["trunk"]);
}

#[test]
fn a_page_is_split_into_branch_and_folder() {
    let mut course = Course::new();
    let commit = course.origin.commit(&[("src/week 1/main.py", ""), ("2/src/other.py", "")]);
    course.origin.git(&["branch", "lab/2"]);
    course.origin.git(&["tag", "lab"]);
    let url = course.url.clone();

    for (page, branch, folder) in [
        ("tree/trunk", "trunk", None),
        ("tree/trunk/src/week%201", "trunk", Some("src/week 1")),
        ("blob/trunk/src/week%201/main.py", "trunk", Some("src/week 1")),
        ("blob/trunk/README.md", "trunk", None),
        ("tree/trunk/src/since-removed", "trunk", Some("src")),
        ("tree/lab/2/src", "lab/2", Some("src")),
        ("tree/lab/src", "lab", Some("src")),
        ("tree/HEAD/src", "trunk", Some("src")),
        (&format!("tree/{commit}/src"), &commit, Some("src")),
        (&format!("commit/{}", &commit[..8]), &commit, None),
        ("releases/tag/lab", "lab", None),
    ] {
        course.url = format!("{url}/{page}");
        let fetched = course.pull().unwrap();
        assert_eq!((fetched.branch.as_str(), fetched.folder.as_deref()), (branch, folder), "{page}");
    }
}

#[test]
fn a_page_of_a_deleted_branch_fails_unless_a_branch_is_chosen() {
    let mut course = Course::new();
    course.origin.commit(&[("src/main.py", "")]);
    course.url += "/tree/deleted/src";
    assert_eq!(course.pull().unwrap_err().code, Code::BranchNotFound);

    course.branch = Some("trunk");
    assert_eq!(course.pull().unwrap().folder.as_deref(), Some("src"));
}

#[test]
fn a_permalink_pulls_its_own_commit_or_says_why_it_cannot() {
    let mut course = Course::new();
    let old = course.origin.commit(&[("src/main.py", "old\n")]);
    course.origin.commit(&[("src/main.py", "new\n")]);
    let url = course.url.clone();
    let mut pull = |page: String| {
        course.url = format!("{url}/{page}");
        course.pull()
    };
    let refusal = |error: lectern_types::Error| Some(error.message).filter(|_| error.code == Code::BranchNotFound);

    assert!(
        refusal(pull(format!("blob/{old}/src/main.py")).unwrap_err()).unwrap().contains("sends no commit by its id")
    );

    course.origin.git(&["config", "uploadpack.allowReachableSHA1InWant", "true"]);
    let mut pull = |page: String| {
        course.url = format!("{url}/{page}");
        course.pull()
    };
    assert_ne!(pull("tree/trunk".to_owned()).unwrap().commit, old);
    for page in [format!("blob/{old}/src/main.py"), format!("commit/{old}"), format!("-/commit/{old}")] {
        let fetched = pull(page).unwrap();
        assert_eq!((&fetched.commit, &fetched.branch), (&old, &old));
    }
    assert!(refusal(pull(format!("tree/{}", &old[..7])).unwrap_err()).unwrap().contains("shortened id"));
    assert!(refusal(pull(format!("tree/{}", "1".repeat(40))).unwrap_err()).unwrap().contains("does not have commit"));
}
