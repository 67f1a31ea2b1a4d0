//! What students give in place of a usable private key.

use lectern_types::Code;
use ssh_key::private::SkEd25519;
use ssh_key::public::{self, Ed25519PublicKey};
use ssh_key::{LineEnding, PrivateKey};

use crate::key_files::{FORMS, PASSPHRASE, import, shell, ssh_keygen};

#[track_caller]
fn assert_refused(text: &str, passphrase: Option<&str>, says: &str) {
    let error = import(text, passphrase).unwrap_err();
    assert_eq!(error.code, Code::InvalidKey, "{error}\n{text}");
    assert!(error.message.contains(says) && !error.hint.is_empty(), "{error:?}\n{text}");
    let said = format!("{error:?}");
    assert!(!text.split_whitespace().any(|word| word.len() > 20 && said.contains(word)), "{said}");
}

#[test]
fn a_public_key_is_named_in_each_of_its_forms() {
    let key = ssh_keygen("-t rsa -b 2048");
    for export in ["-y", "-e", "-e -m PEM", "-e -m PKCS8"] {
        assert_refused(&shell(&format!("ssh-keygen {export} -f input"), &key), None, "public key");
    }
    for form in FORMS.iter() {
        assert_refused(&format!("no-pty {}", form.public), None, "public key");
    }
}

#[test]
fn a_certificate_is_named() {
    let ssh = "ssh-keygen -y -f input > key.pub; ssh-keygen -q -s input -I ada key.pub; cat key-cert.pub";
    assert_refused(&shell(ssh, &ssh_keygen("-t ed25519")), None, "certificate");
    let x509 = "openssl req -x509 -key input -subj /CN=ada";
    assert_refused(&shell(x509, &ssh_keygen("-t ecdsa -m PEM")), None, "certificate");
}

#[test]
fn a_hardware_key_is_refused() {
    // `ssh-keygen` makes these only with the device plugged in.
    let pair = SkEd25519::new(public::SkEd25519::new(Ed25519PublicKey([7; 32]), "ssh:"), 1, [9; 64]).unwrap();
    let text = PrivateKey::from(pair).to_openssh(LineEnding::LF).unwrap();
    assert!(shell("ssh-keygen -l -f input", &text).contains("ED25519-SK"));
    assert_refused(&text, None, "hardware");
    assert!(import(&text, None).unwrap_err().hint.contains("Generate a new key"));
}

#[test]
fn a_key_that_no_server_takes_is_refused() {
    let dsa = shell("openssl dsaparam -genkey -noout 1024", "");
    assert_refused(&dsa, None, "DSA");
    assert_refused(&shell("openssl dsa -in input -aes128 -passout env:P", &dsa), None, "DSA");
    assert_refused(&shell("openssl genrsa 768", ""), None, "fewer than 1024 bits");
    for other in ["openssl ecparam -name secp256k1 -genkey", "openssl genpkey -algorithm x25519"] {
        assert_refused(&shell(other, ""), None, "is not Ed25519, RSA, or ECDSA");
    }
}

#[test]
fn an_obsolete_cipher_is_not_blamed_on_the_passphrase() {
    let key = ssh_keygen("-t ecdsa -m PEM");
    for encrypt in ["pkcs8 -topk8 -v1 PBE-MD5-DES", "ec -des"] {
        let script = format!("openssl {encrypt} -in input -passout env:P -provider legacy -provider default");
        assert_refused(&shell(&script, &key), Some(PASSPHRASE), "too old");
    }
}

#[test]
fn a_key_with_a_part_missing_is_incomplete() {
    for form in FORMS.iter() {
        let lines: Vec<_> = form.text.lines().collect();
        let last = lines.len() - 1;
        assert_refused(&lines[1..].join("\n"), form.passphrase, "incomplete");
        assert_refused(&lines[..last].join("\n"), form.passphrase, "incomplete");
        assert_refused(&form.text[..form.text.len() / 2], form.passphrase, "incomplete");
        // That form states no length, so a lost line looks just like a wrong passphrase.
        if !form.text.contains("DEK-Info") {
            assert_refused(&[&lines[..last - 1], &lines[last..]].concat().join("\n"), form.passphrase, "incomplete");
        }
    }
}

#[test]
fn other_text_is_named_where_it_can_be() {
    let block = |dashes: &str, label: &str| format!("{dashes}BEGIN {label}{dashes}\nAAAA\n{dashes}END {label}{dashes}");
    for (text, says) in [
        ("PuTTY-User-Key-File-3: ssh-ed25519\r\nEncryption: none\r\nPublic-Lines: 2\r\nAAAA".into(), "PuTTY"),
        ("\u{feff}PuTTY-User-Key-File-2: ssh-rsa".into(), "PuTTY"),
        (format!(" ghp_{}\n", "x".repeat(36)), "access token"),
        (format!("github_pat_{}", "x".repeat(82)), "access token"),
        (format!("glpat-{}", "x".repeat(20)), "access token"),
        (block("-----", "PGP PRIVATE KEY BLOCK"), "PGP"),
        (block(" ---- ", "SSH2 ENCRYPTED PRIVATE KEY"), "format"),
        (block("-----", "OPENSSH PRIVATE KEY"), "incomplete"),
        (" \r\n".into(), "empty"),
        ("/home/ada/.ssh/id_ed25519".into(), "not an SSH private key"),
        ("-BEGIN é".into(), "not an SSH private key"),
    ] {
        assert_refused(&text, None, says);
    }
}
