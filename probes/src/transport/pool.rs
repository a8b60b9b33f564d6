//! The clients behind an endpoint: protocol, proxy, trust and connections.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use reqwest::{Certificate, Client, ClientBuilder, NoProxy, Proxy, redirect};
use sanderling_catalog::document::decode;
use url::Url;

use crate::{Error, Redactor, Result, Settings};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const IDLE_TIMEOUT: Duration = Duration::from_secs(90);

/// What a driver speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// HTTP/2 where TLS negotiates it, and otherwise HTTP/1.1.
    Http,
    /// The same, and WebSockets over HTTP/1.1.
    HttpAndWebSocket,
    /// HTTP/2 only, even without TLS.
    Grpc,
}

/// One client with its own connections. Each request in flight holds a reference to it.
pub(super) type Lane = Arc<Client>;

pub(super) struct Pool {
    pub redactor: Redactor,
    pub trace: bool,
    /// Built beforehand, like the lanes, because loading the system's certificates takes milliseconds.
    pub for_sockets: Option<Lane>,
    lanes: RwLock<Vec<Lane>>,
    recipe: Recipe,
}

impl Pool {
    pub fn new(settings: &Settings, base: &Url, protocol: Protocol) -> Result<Self> {
        let encrypted = base.scheme() == "https";
        // As in OpenSSL, a file takes the place of the system's own bundle.
        let system_roots = first_set(settings, &["SSL_CERT_FILE"]).is_none()
            || first_set(settings, &["SSL_CERT_DIR"]).is_some();
        let (proxies, roots) = (proxies(settings, encrypted)?, roots(settings)?);
        let recipe = Recipe { protocol, encrypted, proxies, roots, system_roots };
        let for_sockets =
            (protocol == Protocol::HttpAndWebSocket).then(|| recipe.build(ClientBuilder::http1_only));
        Ok(Self {
            redactor: settings.redactor.clone(),
            trace: settings.trace_http,
            for_sockets: for_sockets.transpose()?,
            lanes: RwLock::new(vec![recipe.lane()?]),
            recipe,
        })
    }

    /// The lane with the fewest requests in flight.
    pub fn least_busy(&self) -> Lane {
        let lanes = self.lanes.read().unwrap_or_else(PoisonError::into_inner);
        lanes.iter().min_by_key(|lane| Arc::strong_count(lane)).unwrap_or(&lanes[0]).clone()
    }

    /// The first `count` lanes, made if need be.
    pub fn lanes(&self, count: usize) -> Result<Vec<Lane>> {
        let mut lanes = self.lanes.write().unwrap_or_else(PoisonError::into_inner);
        while lanes.len() < count {
            lanes.push(self.recipe.lane()?);
        }
        Ok(lanes[..count].to_vec())
    }

    pub fn reset(&self) -> Result<()> {
        let fresh = vec![self.recipe.lane()?];
        *self.lanes.write().unwrap_or_else(PoisonError::into_inner) = fresh;
        Ok(())
    }
}

struct Recipe {
    protocol: Protocol,
    encrypted: bool,
    proxies: Vec<Proxy>,
    roots: Vec<Certificate>,
    system_roots: bool,
}

impl Recipe {
    fn lane(&self) -> Result<Lane> {
        self.build(
            |client| if self.protocol == Protocol::Grpc { client.http2_prior_knowledge() } else { client },
        )
    }

    fn build(&self, version: impl Fn(ClientBuilder) -> ClientBuilder) -> Result<Lane> {
        install_tls();
        let builder = || {
            let plain = version(Client::builder())
                .user_agent(concat!("sanderling/", env!("CARGO_PKG_VERSION")))
                .redirect(redirect::Policy::none())
                .connect_timeout(CONNECT_TIMEOUT)
                .pool_idle_timeout(IDLE_TIMEOUT)
                .no_proxy();
            self.proxies.iter().cloned().fold(plain, ClientBuilder::proxy)
        };
        let named_roots_only = || builder().tls_certs_only(self.roots.clone()).build();
        let client = match self.system_roots.then(|| builder().tls_certs_merge(self.roots.clone()).build()) {
            None => named_roots_only(),
            // Plain HTTP must work on a machine that has no certificates.
            Some(Err(_)) if !self.encrypted => named_roots_only(),
            Some(built) => built,
        };
        client.map(Arc::new).map_err(|error| {
            let cause = causes(&error);
            Error::setup(format!(
                "TLS cannot be set up; install ca-certificates or set SSL_CERT_FILE: {cause}"
            ))
        })
    }
}

/// Every reqwest client needs this first, even one that never speaks TLS.
pub fn install_tls() {
    // Fails only if a provider is installed already.
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but it builds without CMake")]
    let _ = rustls::crypto::ring::default_provider().install_default();
}

/// The first of these variables that is set, in lower or upper case, with its name.
fn first_set<'a>(settings: &'a Settings, names: &[&str]) -> Option<(&'a str, &'a str)> {
    let mut spellings = names.iter().flat_map(|name| [name.to_lowercase(), (*name).to_owned()]);
    spellings.find_map(|wanted| {
        let mut variables = settings.variables.iter().map(|(name, value)| (name, value.trim()));
        variables.find(|(name, value)| *name == wanted && !value.is_empty())
    })
}

fn proxies(settings: &Settings, encrypted: bool) -> Result<Vec<Proxy>> {
    let exceptions = first_set(settings, &["NO_PROXY"]).map(|(_, list)| list);
    if exceptions.is_some_and(|list| list.split(',').any(|entry| entry.trim() == "*")) {
        return Ok(Vec::new());
    }
    let mut proxies = Vec::new();
    // An encrypted control plane never leads to a plain endpoint, so its HTTP_PROXY does not matter.
    for variable in if encrypted { &["HTTPS_PROXY"][..] } else { &["HTTPS_PROXY", "HTTP_PROXY"] } {
        let Some((name, value)) = first_set(settings, &[variable, "ALL_PROXY"]) else { continue };
        let unusable = || Error::setup(format!("{name} must be the URL of an HTTP or HTTPS proxy"));
        let with_scheme = if value.contains("://") { value.to_owned() } else { format!("http://{value}") };
        let url = Url::parse(&with_scheme).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(unusable)?;
        settings.redactor.register(url.password().unwrap_or_default());
        let proxy = if *variable == "HTTPS_PROXY" { Proxy::https(url) } else { Proxy::http(url) };
        proxies.push(proxy.map_err(|_| unusable())?.no_proxy(exceptions.and_then(NoProxy::from_string)));
    }
    Ok(proxies)
}

fn roots(settings: &Settings) -> Result<Vec<Certificate>> {
    let mut roots = Vec::new();
    for variable in ["SSL_CERT_FILE", "SANDERLING_CA_FILE"] {
        let Some((name, path)) = first_set(settings, &[variable]) else { continue };
        let bytes = std::fs::read(path).map_err(|error| Error::setup(format!("{name}: {path}: {error}")))?;
        let text = decode(&bytes).map_err(|problem| Error::setup(format!("{name}: {path}: {problem}")))?;
        // Pasted certificates are indented, and joined files keep each one's byte-order mark.
        let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
        let pem = lines.collect::<Vec<_>>().join("\n");
        match Certificate::from_pem_bundle(pem.as_bytes()) {
            Ok(bundle) if !bundle.is_empty() => roots.extend(bundle),
            _ => return Err(Error::setup(format!("{name}: {path} holds no PEM certificate"))),
        }
    }
    Ok(roots)
}

/// What lies under an error. The outermost message is left out, because reqwest puts the URL there.
pub(super) fn causes(error: &reqwest::Error) -> String {
    let chain = std::iter::successors(std::error::Error::source(error), |cause| cause.source());
    let mut messages: Vec<String> = chain.map(ToString::to_string).collect();
    messages.dedup();
    messages.join(": ")
}
