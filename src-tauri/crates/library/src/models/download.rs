//! Fetching a model's files. One that was cut short goes on from where it stopped.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use lectern_search::MODEL_FILES;
use lectern_types::{Cancel, Code, Error, Result};
use reqwest::header::RANGE;
use reqwest::{Client, StatusCode};

use crate::network::{root_cause, until_cancelled};

const STALL: Duration = Duration::from_secs(60);

/// Each file is downloaded to `.part` and renamed when complete. `progress` follows the last file, by far the largest.
pub(super) fn files(base: &str, folder: &Path, cancel: &Cancel, progress: &dyn Fn(usize, usize)) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, cause))?;
    let all = async {
        let client = Client::builder()
            .connect_timeout(STALL)
            .read_timeout(STALL)
            .build()
            .map_err(|cause| failed(base, &cause))?;
        for name in MODEL_FILES.iter().filter(|name| !folder.join(name).is_file()) {
            let progress = if MODEL_FILES.last() == Some(name) { progress } else { &|_, _| {} };
            file(&client, &format!("{base}/{name}"), &folder.join(name), progress).await?;
        }
        Ok(())
    };
    until_cancelled(all, cancel, |cause| failed(base, cause))
}

async fn file(client: &Client, url: &str, path: &Path, progress: &dyn Fn(usize, usize)) -> Result<()> {
    let part = path.with_extension("part");
    let unwritable = |cause| Error::io("write", &part, cause);
    let mut file = File::options().create(true).append(true).open(&part).map_err(unwritable)?;
    let mut done = file.metadata().map_err(unwritable)?.len() as usize;
    let request = if done > 0 { client.get(url).header(RANGE, format!("bytes={done}-")) } else { client.get(url) };
    let mut response = request.send().await.map_err(|cause| failed(url, &cause))?;
    match response.status() {
        StatusCode::PARTIAL_CONTENT => {}
        StatusCode::OK => {
            file = File::create(&part).map_err(unwritable)?;
            done = 0;
        }
        status => {
            if status == StatusCode::RANGE_NOT_SATISFIABLE {
                _ = fs::remove_file(&part);
            }
            return Err(failed(url, &std::io::Error::other(format!("the server answered {status}"))));
        }
    }
    let total = response.content_length().map_or(0, |rest| done + rest as usize);
    while let Some(chunk) = response.chunk().await.map_err(|cause| failed(url, &cause))? {
        file.write_all(&chunk).map_err(unwritable)?;
        done += chunk.len();
        progress(done, total);
    }
    file.sync_all().and_then(|()| fs::rename(&part, path)).map_err(unwritable)
}

fn failed(url: &str, cause: &dyn std::error::Error) -> Error {
    let host = reqwest::Url::parse(url).ok().and_then(|url| url.host_str().map(str::to_owned));
    let root = root_cause(cause);
    let message = format!("Could not download the search model from {}: {root}.", host.as_deref().unwrap_or(url));
    Error::new(Code::Network, message)
        .hint("Check the connection and try again; the download goes on from where it stopped.")
}
