//! Accepts a bounded number of connections, and hangs up on clients that stall.

use std::{io, net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use rustix::process::{Resource, getrlimit};
use tokio::{
    net::{TcpListener, TcpSocket, TcpStream},
    task::JoinSet,
    time::timeout,
};

use crate::app::App;

const MOST_CONNECTIONS: u16 = 1024;
/// The most that one connection buffers of a request's line and headers.
const LARGEST_HEAD: usize = 128 << 10;
/// How long one of the last connections may take over its headers.
const CROWDED_PATIENCE: Duration = Duration::from_secs(2);
/// How long requests in flight may take once the service is stopping.
const DRAIN_FOR: Duration = Duration::from_secs(10);

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(MOST_CONNECTIONS.into())
}

/// Serves until `app.shutdown` is cancelled and the requests in flight are answered.
pub async fn serve(app: &Arc<App>, mut listener: TcpListener, router: Router, patience: Duration) {
    // The other half of the descriptors is for probes and the store.
    let spare = getrlimit(Resource::Nofile).current.map_or(u64::MAX, |descriptors| descriptors / 2);
    let most = spare.min(MOST_CONNECTIONS.into()) as usize;
    let mut open = JoinSet::new();
    loop {
        tokio::select! {
            biased;
            () = app.shutdown.cancelled() => break,
            Some(_) = open.join_next() => {}
            // Unlike the listener's own `accept`, this waits out errors.
            (stream, _) = axum::serve::Listener::accept(&mut listener), if open.len() < most => {
                tune(&stream, patience);
                let protocol = protocol(patience, open.len() >= most * 3 / 4);
                open.spawn(converse(Arc::clone(app), stream, protocol, router.clone()));
            }
        }
    }
    drop(listener);
    if timeout(DRAIN_FOR, async { while open.join_next().await.is_some() {} }).await.is_err() {
        tracing::warn!(connections = open.len(), "hanging up on requests that did not finish");
    }
}

/// The last places serve one prompt request each, so that idle clients cannot lock out a health check.
fn protocol(patience: Duration, is_crowded: bool) -> http1::Builder {
    let patience = if is_crowded { patience.min(CROWDED_PATIENCE) } else { patience };
    let mut protocol = http1::Builder::new();
    protocol.timer(TokioTimer::new()).header_read_timeout(patience);
    protocol.keep_alive(!is_crowded).max_buf_size(LARGEST_HEAD);
    protocol
}

/// An option fails only on a connection that is already dead.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn tune(stream: &TcpStream, patience: Duration) {
    let _ = stream.set_nodelay(true);
    // Ends a connection whose client has stopped reading, and so frees its response.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(stream).set_tcp_user_timeout(Some(patience));
}

async fn converse(app: Arc<App>, stream: TcpStream, protocol: http1::Builder, router: Router) {
    let _counted = app.metrics.open_connection();
    let mut connection =
        pin!(protocol.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)));
    // A child, so that connections do not contend for one token's lock.
    if app.shutdown.child_token().run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
