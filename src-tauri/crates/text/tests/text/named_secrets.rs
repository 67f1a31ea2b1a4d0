//! Keys and passwords that only their name or their place gives away.

use lectern_text::masked;
use lectern_types::Format::Plain;
use lectern_types::{mask, masks_in};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::read;
use crate::samples::drawn;

/// In each form, `§` stands for the value. It must be masked, and nothing else.
#[track_caller]
fn assert_masked(forms: &[&str], value: &str, kind: &str) {
    let outcomes = forms.iter().map(|form| (read(Plain, form.replace('§', value)), form.replace('§', &mask(kind))));
    let wrong: Vec<_> = outcomes.filter(|(text, right)| text.trim_end() != right).map(|(text, _)| text).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn assert_unchanged(texts: &[&str]) {
    let changed: Vec<_> = texts.iter().filter(|text| read(Plain, text).trim_end() != **text).collect();
    assert!(changed.is_empty(), "{changed:#?}");
}

#[test]
fn a_key_is_masked_as_a_fallback() {
    let forms = [
        r#"const secret = process.env.JWT_SECRET || "§";"#,
        "const apiKey = import.meta.env.VITE_WEATHER ?? '§';",
        r#"KEY = os.environ.get("SECRET_KEY") or "§""#,
        r#"SECRET_KEY = config("SECRET_KEY", default="§")"#,
        r#"token = os.getenv("BOT", "§")"#,
        r#"os.environ.setdefault("API_KEY", "§")"#,
        "$key = getenv('API_KEY') ?: '§';",
        r#"let key = env::var("API_KEY").unwrap_or("§".into());"#,
        r#"os.getenv("TMDB_KEY", "§")"#,
        r#"ENV.fetch("API_KEY") { "§" }"#,
        r#"Sys.getenv("API_KEY", unset = "§")"#,
        r#"api_key: str = Field(default="§")"#,
        "variable \"api_key\" {\n  default = \"§\"\n}",
        "API_TOKEN=${API_TOKEN:-§}",
        r#"@Value("${jwt.secret:§}")"#,
        "const s =\n  process.env.JWT_SECRET ||\n  \"§\";",
    ];
    assert_masked(&forms, &drawn(40), "secret");
}

#[test]
fn a_key_is_masked_in_each_languages_assignment() {
    let forms = [
        "const WEATHER_API_KEY =\n  \"§\";",
        "API_KEY = (\n    \"§\"\n)",
        "API_KEY = \\\n    '§'",
        "api_key: >-\n  §",
        r#"api_key <- "§""#,
        r#"const char apiKey[41] PROGMEM = "§";"#,
        r#"#define API_KEY "§""#,
        r#"app.secret_key = b"§""#,
        r#"var apiKey string = "§""#,
        r#"const API_KEY: &'static str = "§";"#,
        r#"val apiKey: String? = "§""#,
        r#"Dim apiKey As String = "§""#,
        r#"public string ApiKey { get; set; } = @"§";"#,
        r#"var jwtKey = []byte("§")"#,
        "'api_key' => '§',",
        r#"client.setApiKey("§");"#,
        r#"API_KEY_2 = "§""#,
        "api_key = “§”",
        r#"std::string api_key{"§"};"#,
        r#"char auth[] = "§";"#,
        r#"buildConfigField "String", "API_KEY", "\"§\"""#,
        "My API key is §.",
    ];
    assert_masked(&forms, &drawn(40), "secret");
}

#[test]
fn a_key_is_masked_in_pairs_and_under_everyday_names() {
    let forms = [
        r#"<add key="ApiKey" value="§" />"#,
        "env:\n  - name: API_TOKEN\n    value: \"§\"",
        "env:\n  - name: API_TOKEN\n    value: §",
        r#"{"name": "API_KEY", "value": "§"}"#,
        "<key>API_KEY</key>\n<string>§</string>",
        r#"<string name="maps_key">§</string>"#,
        r#"<meta-data android:name="com.maps.API_KEY" android:value="§"/>"#,
        "weather.api.key=§",
        "\"Jwt\": {\n  \"Key\": \"§\"\n}",
        r#"const TMDB_KEY = "§";"#,
        "https://api.weather.test/v1?key=§&q=Oslo",
    ];
    assert_masked(&forms, &drawn(40), "secret");
    assert_masked(&[r#"const key = "§";"#, r#"TMDB_KEY: "§""#], &"9f1ceb02d0ae598e".repeat(2), "secret");
}

#[test]
fn nearly_every_drawn_key_is_masked_whatever_its_alphabet() {
    let mut runner = TestRunner::new_with_rng(Config::default(), TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    for alphabet in ["[a-z0-9]{25}", "[A-Z0-9]{16}", "[A-Z]{32}", "[a-zA-Z]{24}", "[0-9a-f]{32}", "[a-zA-Z0-9_-]{32}"] {
        let line = |_| format!("api_key = \"{}\"\n", alphabet.new_tree(&mut runner).unwrap().current());
        let masks = masks_in(&read(Plain, (0..500).map(line).collect::<String>()));
        assert!(masks >= 490, "{masks} of 500 of {alphabet}");
    }
}

#[test]
fn a_chosen_password_is_masked_in_code_configuration_and_addresses() {
    let forms = [
        r#"password = "§""#,
        r#"conn = connect(user="ada", password="§")"#,
        r#"private static final String DB_PASS = "§";"#,
        r#"const char* pass = "§";"#,
        "auth: { user: 'ada', pass: '§' }",
        "password_confirmation: '§'",
        r#"if (password == "§") {"#,
        r#"dataSource.setPassword("§");"#,
        "define('DB_PASSWORD', '§');",
        r#"pw = os.getenv("DB_PASSWORD", "§")"#,
        "spring.datasource.password=§",
        "db:\n  url: jdbc:sqlserver://db;encrypt=true;\n  password: §",
        "spring.datasource.password=${DB_PASSWORD:§}",
        "environment:\n  POSTGRES_PASSWORD: §",
        "environment:\n  - MYSQL_ROOT_PASSWORD=§ # local",
        "datasource:\n  username: ada\n  password: §\n  port: 5432",
        "docker run -e POSTGRES_PASSWORD=§ postgres",
        r#"psycopg2.connect("host=db user=ada password=§")"#,
        r#""Default": "Server=db;User Id=sa;Password=§;Encrypt=false""#,
        "jdbc:mysql://db/labs?user=ada&password=§&ssl=true",
        "mongodb+srv://ada:§@db.course.test/labs",
        "<password>§</password>",
        r#""Password=§;User ID=sa""#,
        "spring.datasource.password = §",
        "ENV MYSQL_ROOT_PASSWORD §",
        "redis-server --requirepass §",
        r#"<property name="hibernate.connection.password" value="§"/>"#,
        r#"DriverManager.getConnection(url, "root", "§");"#,
        "$db = new mysqli('localhost', 'root', '§', 'labs');",
        r#"server.login("ada@uni.test", "§")"#,
        r#"WiFi.begin("Home", "§");"#,
        "CREATE USER ada IDENTIFIED BY '§';",
        "mysql -u root -p§ labs",
        "curl -s -u ada:§ https://api.course.test",
        "mysql -h db --user=root -p§ labs",
        r#"sqlcmd -S localhost -U sa -P § -Q "SELECT 1""#,
        r#"test: ["CMD", "/opt/bin/sqlcmd", "-U", "sa", "-P", "§"]"#,
        "docker login -u ada -p §",
        "mongosh --host db -u ada -p '§'",
        "redis-cli -h cache -a § ping",
        "port 6379\nrequirepass §",
        "ALTER USER ada WITH ENCRYPTED PASSWORD '§';",
        "[mail]\nfrom = ada@uni.test\n; the relay (campus)\npassword = §",
        "[smtp]\n\tpassword = §",
        "host = db\npassword = §",
        "- `password`: `§`",
        "Set `DB_PASSWORD` to `§`.",
        "| Setting | Value |\n|---|---|\n| **Admin password** | `§` |",
        "| Role | E-mail | Password |\n|:--|---|---|\n| Rôle | ada@uni.test | § |\n| Guest | | none |",
    ];
    for password in ["Fjellvann77", "tr0mso-nord", "Bergen2003Password", "sunshine", "Nord!lys_9"] {
        assert_masked(&forms, password, "password");
    }
    let in_prose = ["Hi,\npassword: §\nfails (why?)", "My password is §.", "Login(user=ada, password=§)"];
    assert_masked(&in_prose, "Fjellvann77", "password");
    assert_masked(&[r#"strcmp(password, "§")"#, "**Password:** §"], "Fjellvann77", "password");
    for generated in ["%21Fjell77", "-x7Fjell", "Fj{7l|9"] {
        assert_masked(&["amqp://ada:§@queue", "password = '§'"], generated, "password");
    }
    assert_masked(&[r#"jwt.sign({ id: user.id }, "§")"#, "jwt.verify(token, '§')"], "fjellvann", "secret");
    assert_masked(&["[db]\nuser = ada\npassword = §", "password: §"], "20031104", "password");
    assert_masked(&["pass: '§',", "spring.mail.password=§"], "qzkv wjxh bfmy dgpc", "password");
    assert_masked(&[r#"WIFI_PASSWORD = "§""#], "my dog has fleas", "password");
    assert_masked(&[r#"app.secret_key = "§""#, "JWT_SECRET=§", r#"{ secret: "§" }"#], "fjell-2003", "secret");
}

#[test]
fn a_passphrase_is_masked() {
    let forms = [r#"password = "§""#, r#"{"password": "§"}"#, "[db]\npassword = §", "db:\n  user: ada\n  password: §"];
    assert_masked(&forms, "purple otter eats 9 waffles", "password");
    assert_masked(&forms, "correct horse battery staple", "password");
    for phrase in ["My dog has fleas", "purple-otter-waffle", "PurpleOtter"] {
        assert_masked(&[r#"password = "§""#, "export DB_PASSWORD='§'"], phrase, "password");
    }
}

#[test]
fn a_secret_is_masked_in_markdown() {
    assert_masked(&["`password` = §", "- **Password**: §", "| password | § |"], "Fjellvann77", "password");
    assert_masked(&["`API_KEY`: §", "| `API_KEY` | `§` |", "| API key | § |"], &drawn(40), "secret");
}

#[test]
fn code_about_passwords_is_left_alone() {
    assert_unchanged(&[
        "password = input(\"Password: \")\nif password == stored_password:\n    password = os.environ[\"PASSWORD\"]",
        "class Login(Model):\n    email: str\n    password: SecretStr",
        "def save(first, second):\n    password = second\n    self.password = value2",
        "const body = {\n  email: typed,\n  password: entered\n};",
        "self.db.password = given",
        "connect(user=name, password=given2)",
        "newPassword: values.password2",
        r#"sql = "SELECT * FROM users WHERE password='" + given + "' AND id=1";"#,
        r#"print("Password:"+p1+"\n"); cout<<"password="<<p2<<"\n";"#,
        r#"type={shown ? "password" : "text"}"#,
        r#"fields = ["username", "password", "birthday"]"#,
        r#"<label for="password">Adgang</label>"#,
        r#"{"password": "Contraseña", "forgotPassword": "Oublié", "confirmPassword": "Bestätigen"}"#,
        r#"errors.password = "Must have 8 characters""#,
        "'password' => 'required|min:8',",
        r#"const RESET_PASSWORD = "auth/resetPassword", PASSWORD = "password1";"#,
        r#""minipass": "^7.1.2", "generate-password": "1.7.0""#,
        r#"secret = "banana"; secret = 4711; render_pass = "shadow2""#,
        "POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}\nDB_PASSWORD=$DB_PW\nPASSWORD_FILE=/run/secrets/db",
        "password: ${{ secrets.REGISTRY_PASSWORD }}",
        "SECRET_KEY: ${SECRET_KEY:?Variable not set} ${PASSWORD:+has-one2}",
        "user_pass = '%s:%s' % (user, given)",
        "MYSQL_ALLOW_EMPTY_PASSWORD=yes",
        "Use --password instead. The password is base64, and the password is required.",
        "You can pass `spec=True`, and a `password` or `salt`. Never pass :data:`~app.current` on.",
        r#"sign(payload, JWT_SECRET, "2day"); paths = ["/etc/passwd", "urn:btih:be08"]"#,
        "| Column | Type |\n|---|---|\n| password | varchar(255) |\n| `password` | `string` |\n| password | Credential |",
        "| Method | Password | Level2 |\n|---|---|---|\n| SSH | Supported | x |",
        "INSERT INTO users (`name`, `password`, `address1`) VALUES (?, ?, ?);",
        "Args:\n    host: where the server runs\n    password: sent with each request",
        r#"{ password: "must be at least 8 characters" }; password = "Please try again""#,
        "[HttpPost]\nvoid Save() {\n  var it = new Login {\n    Password = typed\n  };",
        "typed = input()\npassword = typed",
        r#"sqlcmd -U sa -P "$$SA_PASSWORD"; sqlcmd -P $DB_PW; docker run --name mongo -p 27017:27017 mongo"#,
        "type VerifyingKey = MlDsa44Ed25519PublicKey;",
        "resource adminSecret 'Microsoft.KeyVault/vaults/secrets@2022-07-01' = {",
    ]);
}

#[test]
fn an_alphabet_a_placeholder_or_a_digest_is_no_secret() {
    assert_unchanged(&[
        r#"chars_for_password = "abcdefghijklmnopqrstuvwxyz0123456789!@#$%^&*""#,
        r#"TOKEN = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789""#,
        r#"key = "qwertyuiopasdfghjklzxcvbnm""#,
        r#"password = "<your password>"; password = "changeme"; password = "********"; password = "my_db_password""#,
        r#"API_KEY = "PASTE_YOUR_KEY_9x8y7z6w5v4u3t""#,
        r#"password = "5f4dcc3b5aa765d61d8327deb882cf99""#,
        r#"password: "$2b$10$N9qo8uLOickgx2ZMRZoMyeIjZAgcfl7p92ldGxad68LJZdL17lhWy""#,
        r#"secret = "sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=""#,
        r#"{"key": "9f1ceb02d0ae598e9f1ceb02d0ae598e"} <Row key="123e4567-e89b-12d3-a456-426614174000" />"#,
        r#"{"key": "Linux-node-958aff96db2d75d67787d1e634ae70b659de937b"}"#,
        r#"let key = "000102030405060708090a0b0c0d0e0f";"#,
        "PublicKeyToken=b77a5c561934e089",
        &format!("publicKey = \"{}\"", drawn(44)),
    ]);
}

#[test]
fn a_wrapped_key_is_masked_on_all_its_lines_and_the_next_setting_stays() {
    let (key, kind) = (format!("sk-{}-{}", "proj", drawn(156)), mask("OpenAI key"));
    let opening = "client = OpenAI(base_url=url, key=\"";
    for cut in [10, 70] {
        let (first, second, last) = (&key[..cut], &key[cut..160], &key[160..]);
        let text = masked(format!("{opening}{first}\n  {second}\n  {last}\")\nprint(client)\n"));
        assert_eq!(text, format!("{opening}{kind}\n  …\n  …\")\nprint(client)\n"));
    }
    for next in ["MODEL=gpt", "Then run it", "12", "Authentication"] {
        assert_eq!(masked(format!("{key}\n{next}\n")), format!("{kind}\n{next}\n"));
    }
    assert_eq!(masks_in(&masked(format!("{key}\n{key}\n"))), 2);
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: prop::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_mix_of_names_and_forms_keeps_its_lines(
        text in r#"(password|db_pass|api_key|secret|[=:;,(>&] ?|["'“”\\]|\n|\n  |å|密|value|Fjell77|Zk3Vb9Qw7Lm2Xc8Rt5Yn1Pd4Hs6Jf0Ga3|://|@|\||`|\n\|-\|\n){0,40}"#,
    ) {
        prop_assert_eq!(masked(text.clone()).matches('\n').count(), text.matches('\n').count());
    }
}
