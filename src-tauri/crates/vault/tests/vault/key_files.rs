//! Keys made by the programs that students make theirs with.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use lectern_types::{Result, Secret};
use lectern_vault::SshKey;
use tempfile::TempDir;

pub const PASSPHRASE: &str = "zwölf";

/// Runs `script` in an empty folder, with [`PASSPHRASE`] in `$P`, and returns what it printed.
pub fn shell(script: &str, input: &str) -> String {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("input"), input).unwrap();
    let mut command = Command::new("sh");
    command.args(["-ec", &format!("chmod 600 input; {script}")]).current_dir(&folder).env("P", PASSPHRASE);
    let output = command.stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn ssh_keygen(options: &str) -> String {
    shell(&format!("ssh-keygen -q -N '' -C ada@laptop {options} -f key; cat key"), "")
}

pub fn import(text: &str, passphrase: Option<&str>) -> Result<SshKey> {
    SshKey::import(&text.into(), passphrase.map(Secret::from).as_ref(), "from Lectern")
}

/// One key in one of the ways to write it.
pub struct Form {
    pub name: String,
    pub kind: &'static str,
    pub text: String,
    pub passphrase: Option<&'static str>,
    /// The key's `authorized_keys` line, by the program that made it.
    pub public: String,
}

/// Each turns the key in `input` into another form.
const OPENSSH: [&str; 2] = ["cat input", "ssh-keygen -p -N $P -a 2 -f input >&2; cat input"];
const PEM: [&str; 6] = [
    "ssh-keygen -p -N '' -m PEM -f input >&2; cat input",
    "ssh-keygen -p -N $P -m PEM -f input >&2; cat input",
    "ssh-keygen -p -N '' -m PKCS8 -f input >&2; cat input",
    "ssh-keygen -p -N $P -m PKCS8 -f input >&2; cat input",
    "ssh-keygen -p -N '' -m PEM -f input >&2; openssl pkey -in input -traditional -des3 -passout env:P",
    "ssh-keygen -p -N '' -m PEM -f input >&2; openssl pkcs8 -in input -topk8 -v1 PBE-SHA1-3DES -passout env:P",
];

pub static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let mut forms = Vec::new();
    let mut add = |kind, key: &str, public: &str, scripts: &[&str]| {
        forms.extend(scripts.iter().map(|script| Form {
            name: format!("{kind} by `{script}`"),
            kind,
            text: shell(script, key),
            passphrase: (script.contains("$P") || script.contains("env:P")).then_some(PASSPHRASE),
            public: public.to_owned(),
        }));
    };
    for (kind, options) in [
        ("Ed25519", "-t ed25519"),
        ("RSA 2048", "-t rsa -b 2048"),
        ("ECDSA P-256", "-t ecdsa -b 256"),
        ("ECDSA P-384", "-t ecdsa -b 384"),
        ("ECDSA P-521", "-t ecdsa -b 521"),
    ] {
        let key = ssh_keygen(options);
        let public = shell("ssh-keygen -y -f input", &key);
        add(kind, &key, &public, &OPENSSH);
        if kind != "Ed25519" {
            add(kind, &key, &public, &PEM);
        }
    }

    // Older versions of `ssh-keygen` neither write nor read Ed25519 as PKCS#8, so its line is put together here.
    let key = shell("openssl genpkey -algorithm ed25519", "");
    let blob = r"printf '\0\0\0\013ssh-ed25519\0\0\0\040'; openssl pkey -in input -pubout -outform DER | tail -c 32";
    let public = format!("ssh-ed25519 {}\n", shell(&format!("({blob}) | openssl base64 -A"), &key));
    add("Ed25519", &key, &public, &["openssl pkey -in input", "openssl pkey -in input -aes256 -passout env:P"]);
    forms
});
