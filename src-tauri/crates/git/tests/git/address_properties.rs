use lectern_git::{Host, RepoAddress, without_credentials};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::fixture::parse;

fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(300), failure_persistence: None, ..Default::default() }
}

/// Random characters hardly ever get past the first check, so most of the text is pieces of real addresses.
fn address_like() -> impl Strategy<Value = String> {
    let start = "(git clone |<)?(https://|http://|ssh://|git@|file://|)(github\\.com|example\\.edu|\\[::1\\]|ds300|)";
    let piece = prop_oneof![
        4 => "/|/labs|/tree|/-|/_git|\\.git|:|:22|@|\\.\\.|%2F|%|\\?|#|\\\\| |'|>|\\[|é",
        1 => ".{0,3}",
    ];
    (start, prop::collection::vec(piece, 0..8)).prop_map(|(start, pieces)| start + &pieces.concat())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_gives_a_named_source_or_an_error_with_a_next_step(text in prop_oneof![address_like(), ".*"]) {
        match parse(&text) {
            Ok(pasted) => prop_assert!(!pasted.name.is_empty()),
            Err(error) => prop_assert!(!error.hint.is_empty()),
        }
        prop_assert!(without_credentials(&text).len() <= text.len());
    }

    #[test]
    fn a_source_is_stored_and_read_back_unchanged(text in address_like()) {
        if let Ok(pasted) = parse(&text) {
            prop_assert_eq!(RepoAddress::from_stored(&pasted.source.to_string()), Ok(pasted.source));
        }
    }

    #[test]
    fn a_host_is_stored_and_read_back_unchanged(text in address_like()) {
        if let Ok(host) = text.parse::<Host>() {
            prop_assert_eq!(host.to_string().parse(), Ok(host));
        }
    }

    #[test]
    fn no_part_of_a_password_survives(
        start in select(vec!["https://", "http://", "ssh://", "ftp://", "htps://", "git clone https://", ""]),
        user in "[a-z]{2,6}",
        password in "[0-9]{0,3}[/?#%!+=]{0,2}SECRET[@/?#:%!+=]{0,2}SECRET",
        rest in select(vec!["github.com/ds300/labs", "example.edu:8443/labs.git", "localhost/a/b/tree/main", "[::1]/x"]),
    ) {
        let pasted = format!("{start}{user}:{password}@{rest}");
        let visible = format!("{:?} {}", parse(&pasted), without_credentials(&pasted)).replace("Secret(…)", "");
        prop_assert!(!visible.to_uppercase().contains("SECRET"), "{} gave {}", pasted, visible);
    }
}
