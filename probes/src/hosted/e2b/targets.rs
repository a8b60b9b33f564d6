//! The three targets that speak E2B's API. Each reads only its own variables.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use secrecy::SecretString;

use super::{BASE_TEMPLATE, Dialect, E2B_DOMAINS, E2b};
use crate::options;
use crate::transport::{Endpoint, Protocol, Rejection};
use crate::{DriverInfo, Error, ErrorKind, Result, Settings, Size, Variable, common};

const NOVITA_DOMAIN: &str = "us-phx-1.sandbox.novita.ai";
/// Novita's older platform names its fields and ids otherwise, so it would ignore an egress block.
const OLDER_NOVITA_DOMAINS: [&str; 4] = [
    "sandbox.novita.ai",
    "us-01.sandbox.novita.ai",
    "us-ga-01.sandbox.novita.ai",
    "us-ga-1.sandbox.novita.ai",
];

pub const E2B: DriverInfo = DriverInfo {
    target: "e2b",
    offering: "e2b",
    runtime: None,
    variables: &[
        Variable::required("E2B_API_KEY"),
        Variable::optional("E2B_DOMAIN").address(&[E2B_DOMAINS[0]]),
        Variable::optional("E2B_API_URL").address(&["https://api.e2b.app"]),
        Variable::optional("E2B_SANDBOX_URL").route(&[".e2b.app"]),
    ],
    paid: true,
    jobs: crate::JobSupport::SizedByImageOrAsked,
    verified: common::CHECKED_AGAINST_SDK,
    build: |settings| Ok(Arc::new(e2b(settings)?)),
};

pub const NOVITA: DriverInfo = DriverInfo {
    target: "novita",
    offering: "novita",
    runtime: None,
    variables: &[
        Variable::required("NOVITA_API_KEY"),
        Variable::optional("NOVITA_DOMAIN").address(&[NOVITA_DOMAIN]),
        Variable::optional("NOVITA_API_URL").address(&["https://api.us-phx-1.sandbox.novita.ai"]),
        Variable::optional("NOVITA_SANDBOX_URL").route(&[".us-phx-1.sandbox.novita.ai"]),
    ],
    paid: true,
    jobs: crate::JobSupport::SizedByImage,
    verified: common::CHECKED_AGAINST_SDK,
    build: |settings| Ok(Arc::new(novita(settings)?)),
};

pub const CUBESANDBOX: DriverInfo = DriverInfo {
    target: "cubesandbox",
    offering: "cubesandbox",
    runtime: None,
    variables: &[
        Variable::required("CUBE_API_URL").address(&[]),
        Variable::optional("CUBE_TEMPLATE_ID"),
        Variable::optional("CUBE_API_KEY"),
        Variable::optional("CUBE_PROXY_NODE_IP"),
        Variable::optional("CUBE_PROXY_PORT_HTTP"),
    ],
    // Nobody sends a bill, but its sandboxes take up a cluster and need the same limits.
    paid: true,
    jobs: crate::JobSupport::Unsized,
    verified: "Tested against a stand-in that the project's own SDK also accepts; never run against a real cluster.",
    build: |settings| Ok(Arc::new(cubesandbox(settings)?)),
};

fn domain(settings: &Settings) -> Result<String> {
    Ok(settings.optional("E2B_DOMAIN")?.unwrap_or_else(|| E2B_DOMAINS[0].into()))
}

/// E2B's own control plane.
pub fn api(settings: &Settings) -> Result<Endpoint> {
    let default_url = format!("https://api.{}", domain(settings)?);
    control_plane(settings, "E2B_API_URL", &default_url, Some(&settings.secret("E2B_API_KEY")?))
}

fn e2b(settings: &Settings) -> Result<E2b> {
    let mut placement = options::placement(&settings.options, &[])?;
    options::refuse_region(&placement, "E2B_DOMAIN selects the cluster")?;
    placement.image.get_or_insert_with(|| BASE_TEMPLATE.into());
    let (domain, api) = (domain(settings)?, api(settings)?);
    let shared_daemon = shared_daemon(settings, "E2B_SANDBOX_URL", &api)?;
    let dialect = Dialect::E2b { cpu_count: placement.size.vcpu.map(options::whole).transpose()? };
    Ok(E2b { dialect, api, domain: Some(domain), shared_daemon, placement })
}

fn novita(settings: &Settings) -> Result<E2b> {
    let mut placement = options::placement(&settings.options, &[])?;
    options::refuse_region(&placement, "NOVITA_DOMAIN selects the cluster")?;
    match placement.image {
        Some(_) => options::check_size_is_stated(placement.size)?,
        None if placement.size == Size::default() => placement.image = Some(BASE_TEMPLATE.into()),
        None => return Err(Error::setup("the template sets the size, so give an `image` of that size")),
    }
    let domain = settings.optional("NOVITA_DOMAIN")?.unwrap_or_else(|| NOVITA_DOMAIN.into());
    if OLDER_NOVITA_DOMAINS.contains(&domain.to_lowercase().as_str()) {
        return Err(Error::setup(format!(
            "NOVITA_DOMAIN names Novita's older platform, whose API differs; unset it to probe {NOVITA_DOMAIN}"
        )));
    }
    let key = settings.secret("NOVITA_API_KEY")?;
    let api = control_plane(settings, "NOVITA_API_URL", &format!("https://api.{domain}"), Some(&key))?;
    let shared_daemon = shared_daemon(settings, "NOVITA_SANDBOX_URL", &api)?;
    Ok(E2b { dialect: Dialect::Novita, api, domain: Some(domain), shared_daemon, placement })
}

fn cubesandbox(settings: &Settings) -> Result<E2b> {
    let mut placement = options::placement(&settings.options, &[])?;
    options::refuse_region(&placement, "CUBE_API_URL selects the cluster")?;
    if placement.size != Size::default() {
        return Err(Error::setup("this target takes no size: the template sets it"));
    }
    let url = settings.required("CUBE_API_URL")?;
    if placement.image.is_none() {
        placement.image = Some(settings.required("CUBE_TEMPLATE_ID")?);
    }
    let key = settings.optional_secret("CUBE_API_KEY")?;
    let api = control_plane(settings, "CUBE_API_URL", &url, key.as_ref())?.classify(cube_refusal);
    let proxy =
        cube_proxy(settings)?.map(|proxy| api.at(&format!("http://{proxy}"))).transpose().map_err(|_| {
            Error::setup(
                "CUBE_PROXY_NODE_IP is reached without TLS, so it cannot go with an https:// CUBE_API_URL; \
             unset it, and let DNS resolve the sandboxes' hosts",
            )
        })?;
    // The SDK sends the key to every sandbox's host. Those are under `cube.app` by default, which public DNS
    // would resolve, so here it goes only to a proxy that the user named.
    let shared_daemon = proxy.map(|proxy| with_key(proxy, key.as_ref())).transpose()?;
    Ok(E2b { dialect: Dialect::Cube, api, domain: None, shared_daemon, placement })
}

/// Where the sandboxes are reached when no DNS resolves their hosts.
fn cube_proxy(settings: &Settings) -> Result<Option<SocketAddr>> {
    let Some(ip) = settings.optional("CUBE_PROXY_NODE_IP")? else { return Ok(None) };
    let ip: IpAddr = ip.parse().map_err(|_| Error::setup("CUBE_PROXY_NODE_IP must be an IP address"))?;
    let port = settings.optional("CUBE_PROXY_PORT_HTTP")?.map_or(Ok(80), |port| port.parse());
    let port = port.map_err(|_| Error::setup("CUBE_PROXY_PORT_HTTP must be a port number"))?;
    Ok(Some(SocketAddr::new(ip, port)))
}

fn control_plane(
    settings: &Settings,
    variable: &str,
    default_url: &str,
    key: Option<&SecretString>,
) -> Result<Endpoint> {
    with_key(Endpoint::configured(settings, variable, default_url, Protocol::Http)?.classify(refusal), key)
}

fn with_key(endpoint: Endpoint, key: Option<&SecretString>) -> Result<Endpoint> {
    match key {
        Some(key) => endpoint.secret_header("x-api-key", "", key),
        None => Ok(endpoint),
    }
}

fn shared_daemon(settings: &Settings, variable: &str, api: &Endpoint) -> Result<Option<Endpoint>> {
    let endpoint = settings.optional(variable)?.map(|url| api.at(&url)).transpose();
    endpoint.map_err(|_| Error::setup(format!("{variable} must be a URL, and https:// if the API's is")))
}

fn refusal(rejection: &Rejection) -> Error {
    match (rejection.status, rejection.json["error_code"].as_str()) {
        (
            _,
            Some("sandbox_capacity_unavailable" | "sandbox_placement_timeout" | "sandbox_no_compatible_node"),
        ) => rejection.error(ErrorKind::NoCapacity),
        (502, _) if rejection.says("was not found") => rejection.error(ErrorKind::NotFound),
        (502, _) if rejection.says("port is not open") => rejection.error(ErrorKind::NotReady),
        (405 | 501, _) => rejection.error(ErrorKind::Unsupported),
        _ => common::by_wording(rejection),
    }
}

/// CubeSandbox passes on most of its scheduler's errors as a 500.
fn cube_refusal(rejection: &Rejection) -> Error {
    match rejection.status {
        500 if rejection.says("no more resource") => rejection.error(ErrorKind::NoCapacity),
        500 if rejection.says("template not found") => rejection.error(ErrorKind::Setup),
        _ => refusal(rejection),
    }
}
