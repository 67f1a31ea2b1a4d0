//! Running a download from a blocking thread.

use std::time::Duration;

use lectern_types::{Cancel, Error, Result};

/// `failed` words the error if the work cannot even be started.
pub(crate) fn until_cancelled<T>(
    work: impl Future<Output = Result<T>>,
    cancel: &Cancel,
    failed: impl FnOnce(&dyn std::error::Error) -> Error,
) -> Result<T> {
    let cancelled = async {
        loop {
            cancel.check()?;
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(|cause| failed(&cause))?;
    let result = runtime.block_on(async {
        tokio::select! { done = work => done, stopped = cancelled => stopped }
    });
    // Dropping the runtime would wait for a DNS look-up that hangs.
    runtime.shutdown_background();
    result
}

pub(crate) fn root_cause(cause: &dyn std::error::Error) -> &dyn std::error::Error {
    std::iter::successors(Some(cause), |cause| cause.source()).last().unwrap_or(cause)
}
