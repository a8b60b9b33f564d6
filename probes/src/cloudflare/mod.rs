//! Drivers for Cloudflare, through the Workers in `workers/` that the user deploys.

mod dynamic_workers;
mod sandbox;

use serde::Deserialize;

use crate::transport::{Endpoint, Protocol, Rejection};
use crate::{DriverInfo, Error, ErrorKind, Output, Result, Settings};

const WORKERS_DOMAIN: &str = ".workers.dev";

/// An exception in a Worker has no code, only its words.
const PLATFORM_ERRORS: [(&str, ErrorKind); 7] = [
    ("too many containers per second", ErrorKind::RateLimited),
    ("maximum number of running container instances", ErrorKind::Quota),
    ("no container instance", ErrorKind::NoCapacity),
    ("no container application assigned", ErrorKind::Setup),
    ("no application that matches", ErrorKind::Setup),
    ("no such image", ErrorKind::Setup),
    // The Worker's own words.
    ("deployed without its container", ErrorKind::Setup),
];

/// The targets of this module.
pub fn drivers() -> Vec<DriverInfo> {
    vec![sandbox::INFO, dynamic_workers::INFO]
}

fn worker(settings: &Settings, url_variable: &str, secret_variable: &str) -> Result<Endpoint> {
    Ok(Endpoint::configured(settings, url_variable, &settings.required(url_variable)?, Protocol::Http)?
        .bearer(&settings.secret(secret_variable)?)?
        .classify(refusal))
}

/// Our Workers' errors have a code. Anything else comes from Cloudflare's edge.
fn refusal(rejection: &Rejection) -> Error {
    let kind = match rejection.json["error"]["code"].as_str() {
        Some("not_configured" | "unknown_route") => ErrorKind::Setup,
        Some("platform_error") => {
            match PLATFORM_ERRORS.into_iter().find(|(words, _)| rejection.says(words)) {
                Some((_, kind)) => kind,
                None => return rejection.usual(),
            }
        }
        // The Workers never answer 404, so none is deployed at this URL.
        _ if rejection.status == 404 => ErrorKind::Setup,
        // The account's daily allowance of requests.
        None if rejection.says("error code: 1027") => ErrorKind::Quota,
        _ => return rejection.usual(),
    };
    rejection.error(kind)
}

#[derive(Deserialize)]
struct Ran {
    exit_code: i32,
    stdout: String,
    stderr: String,
}

impl From<Ran> for Output {
    fn from(Ran { exit_code, stdout, stderr }: Ran) -> Self {
        Self { exit_code, stdout, stderr }
    }
}
