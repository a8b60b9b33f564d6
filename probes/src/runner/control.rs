//! What the caller of a run has a say in.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;

use crate::Sample;

/// How the caller watches and stops a run.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Control {
    /// Once cancelled, no create is sent. Those in flight settle, and teardown runs to its end.
    pub stop: CancellationToken,
    /// Called for each sample, outside its timed span.
    pub on_sample: Option<OnSample>,
    /// Awaited before whatever a busy CPU would slow: a burst, and each timed step of a sandbox on this host.
    pub make_way: Option<MakeWay>,
    /// For how long the caller has had work on the CPU. What falls in a local start counts as its stall.
    pub busy_time: Option<Arc<dyn Fn() -> Duration + Send + Sync>>,
}

pub type OnSample = Arc<dyn Fn(&Sample) + Send + Sync>;
pub type MakeWay = Arc<dyn Fn() -> BoxFuture<'static, Way> + Send + Sync>;

/// The caller keeps its long work off the CPU until this is dropped.
pub type Way = Arc<dyn Send + Sync>;

impl Control {
    pub fn new(stop: CancellationToken) -> Self {
        Self { stop, ..Self::default() }
    }

    pub(super) async fn way(&self) -> Option<Way> {
        self.stop.run_until_cancelled(self.make_way.as_ref()?()).await
    }
}
