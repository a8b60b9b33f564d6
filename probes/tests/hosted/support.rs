use std::time::Duration;

use chrono::Utc;
use sanderling_probes::{ErrorKind, Installation, Mode, Plan, Report, Sandbox, Spec, Suite, Tag, Target};
use sanderling_standins::frame::{Provider, StandIn};

use crate::subject::{Subject, one_start, probe, wrong_verdict};

pub const LIFETIME: Duration = Duration::from_secs(420);

/// A stand-in with a layer in front of its routes: `async |request: Request, next: Next| -> Response`.
macro_rules! tampered {
    ($provider:expr, $layer:expr) => {
        sanderling_standins::frame::Provider {
            routes: || ($provider.routes)().layer(axum::middleware::from_fn($layer)),
            ..$provider
        }
    };
}

/// A stand-in that gives this answer to every request whose path ends so.
macro_rules! answering {
    ($provider:expr, $path_end:expr, $status:expr, $body:expr) => {
        tampered!($provider, async |request: axum::extract::Request, next: axum::middleware::Next| {
            match request.uri().path().ends_with($path_end) {
                true => sanderling_standins::frame::typed_reply($status, "application/json", $body),
                false => next.run(request).await,
            }
        })
    };
}

pub async fn start(provider: Provider) -> (StandIn, Target) {
    let standin = StandIn::start(provider).await.unwrap();
    let target = Subject::new(provider.id).target_with(standin.env());
    (standin, target)
}

pub fn blank(target: &Target, installation: &Installation) -> Sandbox {
    let spec = Spec::new(Tag::new(installation, Utc::now() + LIFETIME), LIFETIME);
    Sandbox::new(spec, target.driver.placement())
}

pub async fn create(target: &Target) -> Sandbox {
    let mut sandbox = blank(target, &Installation::random());
    target.driver.prepare().await.unwrap();
    target.driver.create(&mut sandbox).await.unwrap();
    sandbox
}

pub fn one_lifecycle() -> Plan {
    let mut plan = Plan::new(Suite::Lifecycle, Mode::Sequential, 1);
    plan.patience = one_start().patience;
    plan
}

/// Takes one sample, which must fail in this way or with `None` succeed, and leave nothing behind.
pub async fn expect(standin: &StandIn, target: &Target, plan: &Plan, kind: Option<ErrorKind>) -> Report {
    let report = probe(target, plan).await;
    assert_eq!(wrong_verdict(&report, kind.as_slice()), None, "{}", target.name);
    assert_eq!((report.unconfirmed, standin.leftovers()), (0, vec![]), "{}", target.name);
    report
}

pub async fn start_gives(provider: Provider, kind: Option<ErrorKind>) -> Report {
    let (standin, target) = start(provider).await;
    expect(&standin, &target, &one_start(), kind).await
}
