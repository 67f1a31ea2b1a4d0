//! libgit2's process-wide options.

use std::sync::Once;

use git2::{ConfigLevel, opts};

use crate::{allowance, ssh};

/// Each fetch enforces its own timeout. This one only ends a thread that a fetch has left behind on a dead socket.
const SOCKET_TIMEOUT_MS: i32 = 5 * 60 * 1000;

/// Sets the options, once. Every way into this crate calls it before it touches libgit2.
pub(crate) fn configure() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| set_options().expect("the bundled libgit2 knows these options"));
}

#[expect(unsafe_code, reason = "libgit2 keeps these options in unsynchronised globals")]
fn set_options() -> Result<(), git2::Error> {
    // Objects are hashed as they arrive, and zlib's checksum guards them on disk.
    opts::strict_hash_verification(false);
    allowance::install();

    // SAFETY: no other thread is inside libgit2. Only this crate calls it, always after `configure`, which holds
    // every other caller back until this function has returned.
    unsafe {
        // The user's `insteadOf` would rewrite an address after the host policy has approved it.
        for level in [ConfigLevel::System, ConfigLevel::XDG, ConfigLevel::Global, ConfigLevel::ProgramData] {
            opts::set_search_path(level, "")?;
        }
        // Git distrusts another user's repository because it would run that user's hooks. libgit2 runs none, and a
        // folder on a memory stick or a shared drive often has another owner.
        opts::set_verify_owner_validation(false)?;
        git2::transport::register(ssh::SCHEME, ssh::transport)?;
        opts::set_server_connect_timeout_in_milliseconds(SOCKET_TIMEOUT_MS)?;
        opts::set_server_timeout_in_milliseconds(SOCKET_TIMEOUT_MS)
    }
}
