//! Bounds the memory that libgit2 may take while a server lists its branches and tags.
//!
//! libgit2 keeps that list whole, calls nobody back meanwhile, and has no limit for it. What it does offer is a
//! replaceable allocator, and it treats a refused allocation as an ordinary error.

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_void};
use std::ptr;
use std::sync::Once;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Allowance {
    Unlimited,
    Left(usize),
    Spent,
}

thread_local! {
    static ALLOWANCE: Cell<Allowance> = const { Cell::new(Allowance::Unlimited) };
}

/// Runs `work`, in which libgit2 may allocate this many bytes on this thread. `None` if it asked for more.
pub(super) fn within<T>(bytes: usize, work: impl FnOnce() -> T) -> Option<T> {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(install);
    ALLOWANCE.set(Allowance::Left(bytes));
    let outcome = work();
    (ALLOWANCE.replace(Allowance::Unlimited) != Allowance::Spent).then_some(outcome)
}

fn grants(bytes: usize) -> bool {
    match ALLOWANCE.get() {
        Allowance::Unlimited => true,
        Allowance::Spent => false,
        Allowance::Left(left) => {
            ALLOWANCE.set(left.checked_sub(bytes).map_or(Allowance::Spent, Allowance::Left));
            bytes <= left
        }
    }
}

/// libgit2's `git_allocator`. The further arguments are the caller's file and line.
#[repr(C)]
struct Allocator {
    allocate: unsafe extern "C" fn(usize, *const c_char, c_int) -> *mut c_void,
    resize: unsafe extern "C" fn(*mut c_void, usize, *const c_char, c_int) -> *mut c_void,
    free: unsafe extern "C" fn(*mut c_void),
}

#[expect(unsafe_code, reason = "git2 does not wrap this option")]
fn install() {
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
