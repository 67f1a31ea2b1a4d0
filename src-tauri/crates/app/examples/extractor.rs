//! The child process that reads documents, for tests that are not themselves one of Lectern's programs.

fn main() -> std::process::ExitCode {
    lectern_app::serve_extraction().unwrap_or(std::process::ExitCode::FAILURE)
}
