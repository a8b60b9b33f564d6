//! Starts and stops a stand-in.

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use axum::body::{Body, to_bytes};
use axum::extract::{ConnectInfo, DefaultBodyLimit, Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::tls::{TlsListener, throw_away_identity};
use super::{Logged, Plane, Provider, World, fault, typed_reply};

const LARGEST_REQUEST: usize = 64 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Serve HTTPS under a throw-away authority: see [`StandIn::ca_file`].
    pub tls: bool,
    /// Answer a probe's first challenge without starting a process, and no other command.
    pub instant: bool,
    /// Keep the request log.
    pub log: bool,
    /// The most items on one page of a list. Small, so that a client that reads one page is caught.
    pub page_size: usize,
    /// A command that runs for longer is killed.
    pub longest_exec: Option<std::time::Duration>,
    /// Whatever a command leaves running is killed when it ends.
    pub ends_background: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            tls: false,
            instant: false,
            log: true,
            page_size: 2,
            longest_exec: None,
            ends_background: false,
        }
    }
}

/// A running stand-in. It dereferences to its [`World`]. Dropping it ends its processes and removes its files.
pub struct StandIn {
    world: World,
    ca_file: Option<PathBuf>,
    _stop: DropGuard,
    _scratch: TempDir,
}

impl StandIn {
    pub async fn start(provider: Provider) -> io::Result<Self> {
        Self::start_with(provider, Options::default()).await
    }

    pub async fn start_with(provider: Provider, options: Options) -> io::Result<Self> {
        let scratch = tempfile::Builder::new().prefix("standin-").tempdir()?;
        let (mut acceptor, mut ca_file) = (None, None);
        if options.tls {
            let (identity, authority) = throw_away_identity().map_err(io::Error::other)?;
            let path = scratch.path().join("ca.pem");
            std::fs::write(&path, authority)?;
            (acceptor, ca_file) = (Some(identity), Some(path));
        }

        let (control, sandbox, elsewhere) = (listen()?, listen()?, listen()?);
        let scheme = if options.tls { "https" } else { "http" };
        let url =
            |listener: &TcpListener| listener.local_addr().map(|address| format!("{scheme}://{address}"));
        let urls = [url(&control)?, url(&sandbox)?, url(&elsewhere)?];
        let world = World::new(provider, options, urls, scratch.path().canonicalize()?);

        let stop = CancellationToken::new();
        for (plane, listener) in
            [(Plane::Control, control), (Plane::Sandbox, sandbox), (Plane::Elsewhere, elsewhere)]
        {
            tokio::spawn(serve(listener, acceptor.clone(), router(&world, plane), stop.clone()));
        }
        Ok(Self { world, ca_file, _stop: stop.drop_guard(), _scratch: scratch })
    }

    /// The PEM file that a client must trust, when serving TLS.
    pub fn ca_file(&self) -> Option<&Path> {
        self.ca_file.as_deref()
    }

    /// The variables that point a client at this stand-in, with `SSL_CERT_FILE` when serving TLS.
    pub fn env(&self) -> BTreeMap<String, String> {
        let trust = self.ca_file().map(|path| ("SSL_CERT_FILE", path.display().to_string()));
        let variables = (self.world.provider().env)(&self.world).into_iter().chain(trust);
        variables.map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

impl Deref for StandIn {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        for sandbox in self.world.sandboxes() {
            self.world.destroy(&sandbox.id).ok();
        }
    }
}

fn listen() -> io::Result<TcpListener> {
    let socket = TcpSocket::new_v4()?;
    socket.bind((Ipv4Addr::LOCALHOST, 0).into())?;
    // A burst opens all its connections at once.
    socket.listen(4096)
}

async fn serve(listener: TcpListener, tls: Option<TlsAcceptor>, router: Router, stop: CancellationToken) {
    let service = router.into_make_service_with_connect_info::<SocketAddr>();
    let no_delay = |stream: &TcpStream| drop(stream.set_nodelay(true));
    let stopped = stop.cancelled_owned();
    let served = match tls {
        Some(acceptor) => {
            let listener = TlsListener::new(listener, acceptor).tap_io(move |tls| no_delay(tls.get_ref().0));
            axum::serve(listener, service).with_graceful_shutdown(stopped).await
        }
        None => {
            let listener = listener.tap_io(move |tcp| no_delay(tcp));
            axum::serve(listener, service).with_graceful_shutdown(stopped).await
        }
    };
    if let Err(error) = served {
        eprintln!("the stand-in stopped serving: {error}");
    }
}

fn router(world: &World, plane: Plane) -> Router {
    let routes = if plane == Plane::Elsewhere { Router::new() } else { (world.provider().routes)() };
    let log = get(async |State(world): State<World>| Json(world.log()))
        .delete(async |State(world): State<World>| world.clear_log());
    let state = get(async |State(world): State<World>| Json(summary(&world)));
    routes
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(from_fn_with_state((world.clone(), plane), intercept))
        .route("/_standin/log", log)
        .route("/_standin/state", state)
        .with_state(world.clone())
}

fn summary(world: &World) -> Value {
    json!({
        "leftovers": world.leftovers(),
        "foreign_disturbed": world.foreign_disturbed(),
        "secrets": world.secrets(),
    })
}

async fn intercept(
    State((world, plane)): State<(World, Plane)>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let (mut parts, body) = request.into_parts();
    let Ok(body) = to_bytes(body, LARGEST_REQUEST).await else {
        return typed_reply(400, "text/plain", "unreadable request body");
    };
    let op = (world.provider().operation)(&parts.method, parts.uri.path());
    world.record(|| Logged::request(op, plane, peer.port(), &parts, body.clone()));
    parts.extensions.insert(op);
    parts.extensions.insert(plane);
    let is_socket = parts.headers.contains_key("sec-websocket-version");
    let request = Request::from_parts(parts, Body::from(body));

    world.wait_for(op).await;
    match world.take_fault(op, |fault| !(is_socket && fault.spoils_the_body())) {
        Some(fault) => fault::apply(fault, &world, request, next).await,
        None => next.run(request).await,
    }
}
