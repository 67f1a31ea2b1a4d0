use lectern_types::Code;
use lectern_vault::SshKey;

use super::assert_readable;
use super::generate::{Language, words};
use super::run::run;
use super::samples::drawn;

#[test]
fn a_pasted_key_is_read_the_same_again_or_refused_without_being_quoted() {
    // PKCS#8's opening for an Ed25519 key, and then its made-up seed.
    let pem = format!("-----BEGIN {0}-----\nMC4CAQAwBQYDK2VwBCIEIA{1}\n-----END {0}-----\n", "PRIVATE KEY", drawn(42));
    let import = |text: &str| SshKey::import(&text.into(), None, "fuzz");
    let key = import(&pem).unwrap();
    let seeds = [pem.as_str(), key.private.expose(), &key.public];
    let pieces =
        words("----- — BEGIN END RSA EC ENCRYPTED OPENSSH PRIVATE KEY Proc-Type: DEK-Info: \\n \n = AAAA //// A z");
    run(
        1000,
        |rng| Language { seeds: &seeds, pieces: &pieces }.text(rng),
        |text| match import(text) {
            Ok(key) => {
                assert_eq!(import(key.private.expose()).unwrap().fingerprint, key.fingerprint);
                assert!(!key.public.contains(char::is_control), "{}", key.public);
            }
            Err(error) => {
                assert_readable(&error);
                assert!(matches!(error.code, Code::InvalidKey | Code::KeyPassphraseNeeded), "{error:?}");
                assert!(!format!("{error:?}").contains(&drawn(8)), "{error:?}");
            }
        },
    );
}
