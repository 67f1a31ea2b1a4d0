use lectern_types::Format::Plain;
use lectern_types::{Unsendable, mask, masks_in};

use crate::samples::{drawn, github_token};
use crate::{read, refused};

/// The lines of a key block.
pub fn key(label: &str) -> [String; 5] {
    let edge = |word| format!("-----{word} {label} KEY-----");
    [edge("BEGIN"), format!("MIIE{}", drawn(60)), format!("{}+/{}", drawn(30), drawn(32)), "q7Lw==".into(), edge("END")]
}

fn aws_id() -> String {
    format!("AK{}{}", "IA", drawn(16).to_uppercase())
}

#[track_caller]
fn assert_masked(before: &str, secret: &str, after: &str, kind: &str) {
    assert_eq!(read(Plain, format!("{before}{secret}{after}\n")), format!("{before}{}{after}\n", mask(kind)));
}

#[test]
fn tokens_are_masked_and_named() {
    for (start, length, kind) in [
        ("ghp_", 36, "GitHub token"),
        ("github_pat_", 82, "GitHub token"),
        ("glpat-", 20, "GitLab token"),
        ("AIza", 35, "Google API key"),
        ("AQ.Ab8", 47, "Google API key"),
        ("MTE4NzY1NDMyMTA5ODc2NTQz.GhT4xq.", 38, "Discord token"),
        ("OTg3NjU0MzIxMDk4NzY1NDMy.YhT4xq.", 27, "Discord token"),
        ("glrt-", 20, "GitLab token"),
        ("ya29.", 60, "Google OAuth secret"),
        ("sk-or-v1-", 64, "OpenRouter key"),
        ("gsk_", 52, "Groq key"),
        ("xai-", 80, "xAI key"),
        ("pplx-", 48, "Perplexity key"),
        ("r8_", 37, "Replicate token"),
        ("whsec_", 32, "Stripe key"),
        ("dckr_pat_", 27, "Docker token"),
        ("dop_v1_", 64, "DigitalOcean token"),
        ("sb_secret_", 31, "Supabase key"),
        ("KGAT_", 32, "Kaggle key"),
        ("GOCSPX-", 28, "Google OAuth secret"),
        ("sk-", 48, "OpenAI key"),
        ("sk-proj-", 150, "OpenAI key"),
        ("sk-ant-api03-", 95, "Anthropic key"),
        ("hf_", 34, "Hugging Face token"),
        ("xoxb-1234567-7654321-", 24, "Slack token"),
        ("sk_live_", 24, "Stripe key"),
        ("npm_", 36, "npm token"),
        ("pypi-AgEI", 120, "PyPI token"),
        ("eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.", 43, "JSON web token"),
    ] {
        for (before, after) in [("", ""), ("TOKEN = \"", "\""), ("ключ: ", "."), ("\"a\\n", "\\n\""), ("?t%3D", "&a")]
        {
            assert_masked(before, &format!("{start}{}", drawn(length)), after, kind);
        }
    }
    assert_masked("id = ", &aws_id(), "", "AWS key id");
    assert_masked("https://hooks.slack.com/services/T01/B02/", &drawn(24), "", "Slack webhook");
    assert_masked("https://discord.com/api/webhooks/42/", &drawn(68), "", "Discord webhook");
    assert_masked("bot123456789:", &format!("AA{}", drawn(33)), "", "Telegram token");
    assert_masked("", &format!("SG.{}.{}", drawn(22), drawn(43)), "", "SendGrid key");
    assert_masked("", &format!("lsv2_pt_{}_{}", drawn(32), drawn(10)), "", "LangSmith key");
    assert_masked("AccountKey=", &format!("{}==", drawn(86)), ";", "Azure key");
    assert_masked("", &format!("AGE-SECRET-KEY-1{}", drawn(58).to_uppercase()), "", "age key");
}

#[test]
fn an_aws_secret_is_known_by_its_name_or_by_the_id_before_it() {
    let secret = format!("{}/{}", drawn(19), drawn(20));
    assert_masked("aws_secret_access_key = ", &secret, "", "AWS secret key");
    assert_masked("\"SecretAccessKey\": \"", &secret, "\",", "AWS secret key");
    let both = format!("{},{}\n", mask("AWS key id"), mask("AWS secret key"));
    assert_eq!(read(Plain, format!("{},{secret}", aws_id())), both);
}

#[test]
fn a_password_in_a_url_is_masked() {
    assert_masked("postgres://ada:", "hunter2", "@db.example.org/labs", "password");
    assert_masked("redis://:", "p@ss-w0rd", "@10.0.0.1:6379", "password");
    assert_masked("https://ada:", &github_token(), "@github.com/a/b", "GitHub token");
}

#[test]
fn a_random_value_is_masked_where_its_name_says_that_it_is_secret() {
    assert_masked("WEATHER_API_KEY = '", &"9f1ceb02d0ae598e".repeat(2), "'", "secret");
    assert_masked("const clientSecret: string = \"", &drawn(30), "\";", "secret");
    assert_masked("Authorization: Bearer ", &drawn(40), "", "secret");
}

#[test]
fn the_keys_that_student_projects_hold_are_masked() {
    let hex = "9f1ceb02d0ae598e".repeat(2);
    let django = format!("{}-insecure-xs!g2n1nhd=k#*j#c85@puch7s)0^m4mp205co02p^1n5mc(_+", "django");
    assert_masked("SECRET_KEY = '", &django, "'", "secret");
    assert_masked("{\"username\":\"ada\",\"key\":\"", &hex, "\"}", "Kaggle key");
    assert_masked("wandb.login(key=\"", &hex, "\")", "secret");
    assert_masked("AZURE_OPENAI_KEY = \"", &hex, "\"", "secret");
    assert_masked("PRIVATE_KEY = \"", &format!("0x{hex}{hex}"), "\"", "secret");
    assert_masked("https://example.org/weather?q=Oslo&appid=", &hex, "", "secret");
    assert_masked("\"Authorization\": \"Basic ", &drawn(40), "\"", "secret");
    assert_masked("client = \"", &format!("UjP8{}{}~{}", "Q~", drawn(16), drawn(17)), "\"", "Azure secret");
}

#[test]
fn a_key_block_in_base64_is_masked_and_a_certificate_is_not() {
    let encoded = |label| format!("LS0tLS1CRUdJTi{label}{}==", drawn(200));
    for label in ["BSU0EgUFJJVkFURSBLRVk", "BFQyBQUklWQVRFIEtFW", "BQUklWQVRFIEtFW", "BPUEVOU1NIIFBSSVZBVEUgS0VZ"] {
        assert_masked("client-key-data: ", &encoded(label), "", "private key");
    }
    assert_eq!(masks_in(&read(Plain, format!("tls.crt: {}", encoded("BDRVJUSUZJQ0FURS0t")))), 0);
}

#[test]
fn code_hashes_and_placeholders_are_left_alone() {
    let opening = &key("RSA PRIVATE")[0];
    for line in [
        "COMMIT = \"9fceb02d0ae598e95dc970b74767f19372d61af8\"",
        "id = \"123e4567-e89b-12d3-a456-426614174000\"",
        &format!("\"integrity\": \"sha512-{}==\"", drawn(86)),
        &format!("data = \"{}{}{}\"", drawn(20), aws_id(), drawn(20)),
        &format!("task-{}", drawn(40)),
        &format!("ghp{}{}", '_', "x".repeat(36)),
        &format!("AK{}IOSFODNN7EXAMPLE", "IA"),
        "class=\"sk-toggleable-label-arrow-with-a-long-name\"",
        "api_key = \"your-api-key-goes-here-1a2b3c\"",
        "token = request.headers.authorization_token_v2",
        "next_token = logits_2d_fp16_v2_top5_k",
        "require github.com/acme/token v0.0.0-20210101120000-1a2b3c4d5e6f",
        "address constant token = 0x6B175474E89094C44Da98b954EedeAC495271d0F;",
        r#"PASSWORD = "^(?=.*[0-9])(?=.*[!@#$%^&*])[a-z0-9!@#$%^&*]{8,128}$""#,
        "cache_key = \"9fceb02d0ae598e95dc970b74767f19372d61af8\"",
        "secret = derive_x25519_sha256_v2_key(seed)",
        "postgres://user:password@localhost postgres://postgres:postgres@db",
        "https://${USER}:${PASS}@host https://u:$TOKEN@host mysql://%s:%s@%s redis://u:<password>@host",
        "http://localhost:8080?mail=ada@example.org ssh://git@host:22/a",
        &format!("if pem.startswith(\"{opening}\"): return load_rsa_private_key_from_PEM_text(pem)"),
        &format!("A key:\n{opening}\n...\n{}", key("RSA PRIVATE")[4]),
        &format!("A key:\n{}", key("PUBLIC").join("\n")),
    ] {
        assert_eq!(read(Plain, line), format!("{line}\n"));
    }
}

#[test]
fn a_key_in_yaml_keeps_its_lines_and_their_indentation() {
    let lines = key("RSA PRIVATE");
    assert_eq!(
        read(Plain, format!("key: |\n  {}\nport: 22\n", lines.join("\n  "))),
        format!("key: |\n  {}\n  {}\n  …\n  …\n  {}\nport: 22\n", lines[0], mask("private key"), lines[4])
    );
}

#[test]
fn a_key_is_masked_however_it_is_written_out() {
    for label in ["PRIVATE", "EC PRIVATE", "OPENSSH PRIVATE", "ENCRYPTED PRIVATE"] {
        for joint in ["\\n", "\\r\\n", "\\\\n", " ", "", "\n# ", "\n// ", "\\n\" +\n    \"", "\",\n  \""] {
            let source = format!("key = \"{}\"\nnext\n", key(label).join(joint));
            for source in [source.replace("+/", "+\\/"), source] {
                let text = read(Plain, &source);
                assert!(
                    !text.contains(&drawn(6)) && !text.contains("q7Lw") && text.ends_with("-----\"\nnext\n"),
                    "{text}"
                );
                assert_eq!((masks_in(&text), text.lines().count()), (1, source.lines().count()));
            }
        }
    }
}

#[test]
fn a_key_with_headers_or_no_end_is_masked_and_what_follows_stays() {
    let [opening, first, second, ..] = key("RSA PRIVATE");
    let headers = "Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0123456789ABCDEF0123456789ABCDEF\n";
    let after = "\nSee https://example.org/courses/distributed/systems/labs for more.\n";
    assert_eq!(
        read(Plain, format!("Mine:\n{opening}\n{headers}\n{first}\n{second}{after}")),
        format!("Mine:\n{opening}\n{headers}\n{}\n…{after}", mask("private key"))
    );
}

#[test]
fn each_of_very_many_keys_is_masked() {
    let cut_short = format!("{}\n{}\n", &key("PRIVATE")[0][5..], drawn(64));
    assert_eq!(masks_in(&read(Plain, cut_short.repeat(10_000))), 10_000);
}

#[test]
fn a_file_that_is_a_key_is_not_sent_at_all() {
    assert_eq!(refused(Plain, format!("\n{}", key("OPENSSH PRIVATE").join("\n"))), Unsendable::PrivateKey);
    assert_eq!(refused(Plain, "PuTTY-User-Key-File-3: ssh-ed25519\n"), Unsendable::PrivateKey);
}
