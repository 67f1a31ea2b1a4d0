//! Downloading a calendar, under a pull's host policy and limits. Its address is a secret, so errors name only its host.

use std::net::SocketAddr;
use std::time::Duration;

use lectern_git::{Host, allowed_addresses_of};
use lectern_types::{Cancel, Code, Error, Limits, Result, Secret, grouped};
use reqwest::header::{ACCEPT, LOCATION};
use reqwest::redirect::Policy;
use reqwest::{Client, Response, Url};
use tokio::time::timeout;

use crate::network::{root_cause, until_cancelled};

/// In bytes.
const LONGEST_ADDRESS: usize = 16_000;
const MOST_REDIRECTS: usize = 5;
/// How many times the limit on silence a whole download may take. A calendar is small, and a sync waits for it.
const WHOLE_TIME: u32 = 10;
const CHECK_CONNECTION: &str = "Check your connection, and the VPN if the server needs one, then try again.";
const COPY_AGAIN: &str = "Copy the feed's address from your LMS's calendar page, and add it again.";

/// It can be neither printed nor serialised.
#[derive(Clone, PartialEq)]
pub struct FeedAddress(Url);

impl FeedAddress {
    /// `webcal` stands for HTTPS.
    pub fn parse(typed: &Secret) -> Result<Self> {
        let invalid = |message: &str| Error::new(Code::InvalidUrl, message).hint(COPY_AGAIN);
        if typed.expose().len() > LONGEST_ADDRESS {
            return Err(invalid(&format!("The address is over the limit of {} bytes.", grouped(LONGEST_ADDRESS))));
        }
        let (scheme, rest) = typed.expose().trim().split_once("://").unwrap_or_default();
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "https" | "webcal" | "webcals" => "https",
            "http" => "http",
            _ => return Err(invalid("A calendar's address begins with https://, http:// or webcal://.")),
        };
        let url = Url::parse(&format!("{scheme}://{rest}"));
        url.map(Self).map_err(|cause| invalid(&format!("The calendar's address is not valid: {cause}.")))
    }

    /// `host[:port]`.
    pub fn host(&self) -> String {
        host_of(&self.0)
    }

    pub fn secret(&self) -> Secret {
        self.0.as_str().into()
    }

    /// The pieces of it that may be its token, as they are spelled there and as they are meant.
    pub fn tokens(&self) -> Vec<Secret> {
        const SHORTEST: usize = 16;
        let spelled = self.0.path().split('/').chain(self.0.query().unwrap_or_default().split(['&', '=']));
        let meant = self.0.query_pairs().map(|(_, value)| value.into_owned());
        let all = spelled.chain(self.0.password()).map(|piece| piece.trim_end_matches(".ics").to_owned()).chain(meant);
        all.filter(|piece| piece.len() >= SHORTEST).map(Secret::from).collect()
    }

    /// `largest` is in bytes. The limit on a pull's download holds too.
    pub fn download(&self, trusted: &[Host], limits: Limits, largest: usize, cancel: &Cancel) -> Result<Vec<u8>> {
        let download = Download {
            host: self.host(),
            trusted,
            stall: Duration::from_secs(limits.stall_seconds.into()),
            largest: largest.min((limits.received_mib as usize).saturating_mul(1 << 20)),
        };
        let whole = download.stall * WHOLE_TIME;
        let work = async { timeout(whole, download.run(self.0.clone())).await.map_err(|_| download.too_slow(whole))? };
        until_cancelled(work, cancel, |cause| download.failed(cause))
    }
}

struct Download<'a> {
    host: String,
    trusted: &'a [Host],
    stall: Duration,
    largest: usize,
}

impl Download<'_> {
    async fn run(&self, mut url: Url) -> Result<Vec<u8>> {
        for _ in 0..=MOST_REDIRECTS {
            let response = self.get(&url).await?;
            let location = response.headers().get(LOCATION).filter(|_| response.status().is_redirection());
            let Some(next) = location.and_then(|location| url.join(location.to_str().ok()?).ok()) else {
                return self.body(response).await;
            };
            if next.host() != url.host() || ![url.scheme(), "https"].contains(&next.scheme()) {
                let message = format!("{} sent the request on to another server, or to plain HTTP.", self.host);
                return Err(Error::new(Code::HostNotAllowed, message)
                    .hint(format!("That is often a login page. {COPY_AGAIN} On public Wi-Fi, sign in first.")));
            }
            url = next;
        }
        Err(Error::new(Code::Network, format!("{} redirects the request in a circle.", self.host)).hint(COPY_AGAIN))
    }

    /// Connects to the very addresses that the policy has approved, and so through no proxy.
    async fn get(&self, url: &Url) -> Result<Response> {
        let (asked, trusted) = (url.clone(), self.trusted.to_vec());
        let check = tokio::task::spawn_blocking(move || allowed_addresses_of(&asked, &trusted));
        let checked = timeout(self.stall, check).await.map_err(|_| self.too_slow(self.stall))?;
        let addresses = checked.map_err(|cause| self.failed(&cause))??;
        let addresses: Vec<SocketAddr> = addresses.into_iter().map(|address| (address, 0).into()).collect();
        let client = Client::builder()
            .no_proxy()
            .redirect(Policy::none())
            .resolve_to_addrs(url.host_str().unwrap_or_default(), &addresses)
            .connect_timeout(self.stall)
            .read_timeout(self.stall)
            // Canvas refuses a client that gives no name.
            .user_agent(concat!("Lectern/", env!("CARGO_PKG_VERSION")))
            .build();
        let request = client.map_err(|cause| self.explained(cause))?.get(url.clone());
        request.header(ACCEPT, "text/calendar, */*;q=0.5").send().await.map_err(|cause| self.explained(cause))
    }

    async fn body(&self, mut response: Response) -> Result<Vec<u8>> {
        if !response.status().is_success() {
            return Err(self.refused(response.status().as_u16()));
        }
        let too_large = || {
            let message = format!("The calendar is over the limit of {} MiB.", self.largest >> 20);
            Error::new(Code::TooLarge, message).hint("Check the address, or export one term of it as a file.")
        };
        let check = |size: u64| if size > self.largest as u64 { Err(too_large()) } else { Ok(()) };
        check(response.content_length().unwrap_or(0))?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|cause| self.explained(cause))? {
            check((bytes.len() + chunk.len()) as u64)?;
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    }

    fn refused(&self, status: u16) -> Error {
        let (code, what, hint) = match status {
            401 | 403 => (Code::AuthFailed, "refused the calendar's address", COPY_AGAIN),
            400 | 404 | 410 => (Code::NotFound, "has no calendar at that address", COPY_AGAIN),
            408 | 504 => (Code::Timeout, "took too long to answer", CHECK_CONNECTION),
            429 => (Code::Network, "is getting too many requests", "Wait a few minutes and try again."),
            _ => (Code::Network, "answered with an error", "The server may be down. Try again in a few minutes."),
        };
        Error::new(code, format!("{} {what} (HTTP {status}).", self.host)).hint(hint)
    }

    fn explained(&self, cause: reqwest::Error) -> Error {
        if cause.is_timeout() { self.too_slow(self.stall) } else { self.failed(&cause.without_url()) }
    }

    fn failed(&self, cause: &dyn std::error::Error) -> Error {
        let (host, cause) = (&self.host, root_cause(cause).to_string());
        let cause = cause.split(" (os error").next().unwrap_or_default();
        if cause.to_lowercase().contains("certificate") {
            return Error::new(Code::Certificate, format!("The certificate of {host} could not be verified."))
                .hint("Check this computer's date. On public Wi-Fi, sign in to the network first.");
        }
        Error::new(Code::Network, format!("The connection to {host} failed: {cause}.")).hint(CHECK_CONNECTION)
    }

    fn too_slow(&self, limit: Duration) -> Error {
        let message = format!("{} did not send the calendar within the limit of {} s.", self.host, limit.as_secs());
        Error::new(Code::Timeout, message).hint(CHECK_CONNECTION)
    }
}

fn host_of(url: &Url) -> String {
    let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
    format!("{}{port}", url.host_str().unwrap_or_default())
}
