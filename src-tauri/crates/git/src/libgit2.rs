//! libgit2's process-wide options.

use std::ffi::c_int;
use std::sync::{Mutex, Once, PoisonError};

use git2::{ConfigLevel, opts};
use lectern_types::Limits;

use crate::limits::Limit;
use crate::ssh;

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

/// While it lives, libgit2 refuses to inflate or to build from a delta any object that is too large, before it sets
/// memory aside for it.
///
/// The option is one for the whole process, and binds readers too. So it is the highest that a running download
/// allows and never below the default limit; a download is held to its own limit once it has arrived.
pub(crate) struct ObjectCeiling(u64);

impl ObjectCeiling {
    pub fn hold(limits: &Limits) -> Self {
        let bytes = Limit::FileSize.most(limits).max(Limit::FileSize.most(&Limits::default()));
        change_ceilings(|held| held.push(bytes));
        Self(bytes)
    }
}

impl Drop for ObjectCeiling {
    fn drop(&mut self) {
        change_ceilings(|held| {
            if let Some(at) = held.iter().position(|&bytes| bytes == self.0) {
                held.swap_remove(at);
            }
        });
    }
}

#[expect(unsafe_code, reason = "git2 does not wrap this option")]
fn change_ceilings(change: impl FnOnce(&mut Vec<u64>)) {
    static HELD: Mutex<Vec<u64>> = Mutex::new(Vec::new());
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    change(&mut held);
    let bytes = held.iter().max().and_then(|&bytes| usize::try_from(bytes).ok()).unwrap_or(usize::MAX);
    // SAFETY: the option takes one `size_t`, which it stores in an aligned word. Writers hold the lock above, and a
    // thread inside libgit2 only compares a size with it, for which the old value and the new are both sound.
    unsafe { libgit2_sys::git_libgit2_opts(libgit2_sys::GIT_OPT_SET_PACK_MAX_OBJECT_SIZE as c_int, bytes) };
}
