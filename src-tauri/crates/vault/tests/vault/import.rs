use lectern_types::Code;
use lectern_vault::SshKey;

use crate::key_files::{FORMS, PASSPHRASE, import, shell, ssh_keygen};

fn fingerprint(public: &str) -> String {
    shell("ssh-keygen -l -f input", public).split(' ').nth(1).unwrap().to_owned()
}

/// `ssh-keygen` finds the key's own public half and fingerprint in its private one.
#[track_caller]
fn assert_consistent(key: &SshKey) {
    assert_eq!(shell("ssh-keygen -y -P '' -f input", key.private.expose()).trim_end(), key.public);
    assert_eq!(fingerprint(&key.public), key.fingerprint);
}

#[test]
fn every_form_gives_the_key_that_was_made() {
    for form in FORMS.iter() {
        let key = import(&form.text, form.passphrase).unwrap_or_else(|error| panic!("{}: {error}", form.name));
        assert_eq!((key.kind.as_str(), &key.fingerprint), (form.kind, &fingerprint(&form.public)), "{}", form.name);
        assert_consistent(&key);
    }
}

#[test]
fn a_missing_and_a_wrong_passphrase_are_told_apart() {
    for form in FORMS.iter().filter(|form| form.passphrase.is_some()) {
        for (passphrase, says) in [
            (None, "is protected"),
            (Some(""), "is protected"),
            (Some("zwolf"), "is wrong"),
            (Some("zwölf\0"), "is wrong"),
            (Some(&"long".repeat(500)), "is wrong"),
        ] {
            let error = import(&form.text, passphrase).unwrap_err();
            assert_eq!(error.code, Code::KeyPassphraseNeeded, "{}: {error}", form.name);
            assert!(error.message.contains(says), "{}: {error}", form.name);
        }
    }
}

#[test]
fn a_passphrase_that_is_not_needed_is_ignored() {
    for form in FORMS.iter().filter(|form| form.passphrase.is_none()) {
        assert!(import(&form.text, Some("habit")).is_ok(), "{}", form.name);
    }
}

#[test]
fn a_key_survives_being_pasted() {
    for form in FORMS.iter().filter(|form| ["Ed25519", "RSA 2048"].contains(&form.kind)) {
        let text = &form.text;
        let expected = import(text, form.passphrase).unwrap().public;
        for (how, pasted) in [
            ("CRLF and a BOM", format!("\u{feff}{}", text.replace('\n', "\r\n"))),
            ("indented, with stray spaces", format!("\t{}", text.replace('\n', " \u{a0}\n\n\t"))),
            ("in a message", format!("BEGIN here - my key:\n```\n{text}```\n-- END of mail")),
            ("on one line", text.replace('\n', " ")),
            ("wrapped anew", text.replace("/", "/\n")),
            ("from JSON", serde_json::to_string(&text.replace('\n', "\r\n")).unwrap()),
            ("with smart dashes", text.replace("--", "—")),
            ("after its public half", format!("{}{text}", form.public)),
        ] {
            let public = import(&pasted, form.passphrase).map(|key| key.public);
            assert_eq!(public.as_ref(), Ok(&expected), "{}, {how}", form.name);
        }
    }
}

#[test]
fn every_cipher_of_ssh_keygen_is_read() {
    for cipher in shell("ssh -Q cipher", "").lines() {
        let text = ssh_keygen(&format!("-t ed25519 -N $P -a 1 -Z {cipher}"));
        assert_eq!(import(&text, Some(PASSPHRASE)).map(|key| key.kind), Ok("Ed25519".into()), "{cipher}");
    }
}

#[test]
fn a_key_is_found_after_its_curves_parameters() {
    let text = shell("openssl ecparam -name prime256v1 -genkey", "");
    assert!(text.starts_with("-----BEGIN EC PARAMETERS"));
    assert_eq!(import(&text, None).unwrap().kind, "ECDSA P-256");
}

/// Half of all P-521 keys have a secret number shorter than the curve's size.
#[test]
fn a_short_secret_number_is_read_and_written() {
    for format in ["RFC4716", "PEM"].repeat(10) {
        assert_consistent(&import(&ssh_keygen(&format!("-t ecdsa -b 521 -m {format}")), None).unwrap());
    }
}

#[test]
fn an_rsa_keys_size_is_counted_in_bits() {
    assert_eq!(import(&ssh_keygen("-t rsa -b 1030"), None).unwrap().kind, "RSA 1030");
}

#[test]
fn a_key_keeps_its_comment_and_otherwise_gets_ours() {
    for (options, comment) in [("", " ada@laptop"), ("-C ''", " from Lectern"), ("-m PEM", " from Lectern")] {
        let public = import(&ssh_keygen(&format!("-t ecdsa {options}")), None).unwrap().public;
        assert!(public.ends_with(comment), "{public}");
    }
}

#[test]
fn a_generated_key_is_new_and_has_one_public_line() {
    let key = SshKey::generate(" Ada's\r\nlaptop\0").unwrap();
    assert_eq!(key.kind, "Ed25519");
    assert!(key.public.starts_with("ssh-ed25519 ") && key.public.ends_with(" Ada's laptop"), "{}", key.public);
    assert_consistent(&key);
    assert_ne!(SshKey::generate("").unwrap().fingerprint, key.fingerprint);
}
