//! Bounds the memory that libgit2 may take.
//!
//! libgit2 keeps a server's list of branches whole, and builds an object from a delta in one block. It has no limit for
//! the first, and its limit for the second would also refuse a large file that it only streams to the disk. What it does
//! offer is a replaceable allocator, and it treats a refused allocation as an ordinary error.

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_void};
use std::ptr;

use lectern_types::Limits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Allowance {
    /// The most bytes in one allocation.
    Each(usize),
    /// The most bytes in all allocations together.
    Total(usize),
}

thread_local! {
    /// Outside [`within`], the default keeps a reader from loading a huge commit or tree.
    static ALLOWANCE: Cell<Allowance> = const { Cell::new(Allowance::Each((Limits::FILE_MIB as usize) << 20)) };
    static REFUSED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, in which libgit2 has this allowance on this thread. `None` if it asked for more.
pub(crate) fn within<T>(allowance: Allowance, work: impl FnOnce() -> T) -> Option<T> {
    let usual = ALLOWANCE.replace(allowance);
    REFUSED.set(false);
    let outcome = work();
    ALLOWANCE.set(usual);
    (!REFUSED.get()).then_some(outcome)
}

fn grants(bytes: usize) -> bool {
    let most = match ALLOWANCE.get() {
        Allowance::Each(most) => most,
        Allowance::Total(left) => {
            ALLOWANCE.set(Allowance::Total(left.saturating_sub(bytes)));
            left
        }
    };
    if bytes > most {
        REFUSED.set(true);
    }
    bytes <= most
}

/// libgit2's `git_allocator`. The further arguments are the caller's file and line.
#[repr(C)]
struct Allocator {
    allocate: unsafe extern "C" fn(usize, *const c_char, c_int) -> *mut c_void,
    resize: unsafe extern "C" fn(*mut c_void, usize, *const c_char, c_int) -> *mut c_void,
    free: unsafe extern "C" fn(*mut c_void),
}

#[expect(unsafe_code, reason = "git2 does not wrap this option")]
pub(crate) fn install() {
    unsafe extern "C" fn allocate(bytes: usize, _: *const c_char, _: c_int) -> *mut c_void {
        // SAFETY: `malloc` takes any size.
        if grants(bytes) { unsafe { libc::malloc(bytes) } } else { ptr::null_mut() }
    }
    unsafe extern "C" fn resize(block: *mut c_void, bytes: usize, _: *const c_char, _: c_int) -> *mut c_void {
        // SAFETY: libgit2 passes null or a block from `malloc`, and knows that it is still there after a failure.
        if grants(bytes) { unsafe { libc::realloc(block, bytes) } } else { ptr::null_mut() }
    }
    let allocator = Allocator { allocate, resize, free: libc::free };
    // SAFETY: libgit2 copies the three aligned words. Its own allocator is `malloc`, `realloc` and `free` too, so a
    // thread that is inside it meanwhile may see any mix of the old and the new, and either may free the other's blocks.
    unsafe { libgit2_sys::git_libgit2_opts(libgit2_sys::GIT_OPT_SET_ALLOCATOR as c_int, &raw const allocator) };
}
